"""The live page of `golfbed serve`. See docs/serve.md."""
