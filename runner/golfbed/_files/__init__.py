"""Reading and writing files: text, YAML, JSON and the cache."""
