"""Panels and inputs behind two small protocols. Imports nothing of the app."""
