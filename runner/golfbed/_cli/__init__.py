"""The `golfbed` command."""
