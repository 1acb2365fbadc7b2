"""Config files: where they are found, how they are parsed, and what their keys mean."""
