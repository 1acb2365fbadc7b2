"""How many of the functions that tree-sitter finds in real code the token outline has too."""
