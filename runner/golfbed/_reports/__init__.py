"""Shows results. Nothing here runs a solution."""
