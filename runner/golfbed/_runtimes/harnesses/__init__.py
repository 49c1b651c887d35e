"""Files that are copied beside a solution. Each stands alone; docs/harnesses.md has the protocol."""
