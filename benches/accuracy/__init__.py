"""Recall and precision of `--similarity` on mutated copies of real functions."""
