"""The backup file, which holds everything."""
