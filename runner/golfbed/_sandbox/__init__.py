"""Runs processes confined and within limits. It knows no language."""
