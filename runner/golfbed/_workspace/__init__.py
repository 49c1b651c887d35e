"""Files to data: exercises, languages and the store of solutions."""
