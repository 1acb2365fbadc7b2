"""How often a draft of a helper that a project has finds it, and how often a new one is answered."""
