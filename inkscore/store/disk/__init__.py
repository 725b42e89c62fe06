"""The files of the save, and the order in which they are written."""
