"""A reMarkable under AppLoad."""
