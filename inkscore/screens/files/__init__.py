"""Export, backup and import on screen."""
