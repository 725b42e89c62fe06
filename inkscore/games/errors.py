class Refused(Exception):
    """Something that the rules or a file format forbid. The message is one line in a player's words."""
