"""The test of whether random answers follow a law."""
