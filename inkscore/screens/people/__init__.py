"""Everyone who has played, and each one's page."""
