"""Turns runs into verdicts. Nothing here prints."""
