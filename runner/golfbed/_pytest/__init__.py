"""Solutions as pytest items."""
