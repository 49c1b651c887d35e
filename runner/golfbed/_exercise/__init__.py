"""Workspaces and their exercises, read from files."""
