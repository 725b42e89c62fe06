"""Builds the zip for a reader. `tools/bundle` is the command."""
