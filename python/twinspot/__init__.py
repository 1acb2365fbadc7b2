"""Find duplicated code."""
