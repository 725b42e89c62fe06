"""The database, and undo."""
