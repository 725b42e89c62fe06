"""The scoresheet: what it is made of, where that goes, and what its keys do."""
