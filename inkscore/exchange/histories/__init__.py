"""Plays from and to other apps: BG Stats and BoardGameGeek."""
