"""What can be done to the records. Each command reads them, and returns one Change or raises Refused."""
