"""The rules of a scoresheet."""
