"""A panel with no hardware: in a desktop window, or under a script."""
