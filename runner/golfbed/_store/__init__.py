"""Solutions, their history, and what is remembered of them."""
