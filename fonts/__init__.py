"""IBM Plex Sans, unmodified, under the licence in OFL.txt."""
