"""Replays a command over the history of real projects, and samples what it said for labelling."""
