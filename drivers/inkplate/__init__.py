"""A Soldered Inkplate on a serial port."""
