"""The judge. It knows no language, no format and no wording."""
