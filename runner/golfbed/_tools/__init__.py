"""What the commands do with a judge."""
