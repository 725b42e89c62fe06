"""Bringing in records that were edited elsewhere. A record is its id, and counts once."""
