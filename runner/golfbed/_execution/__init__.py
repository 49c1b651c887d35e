"""Runs solutions outside the judge, within limits."""
