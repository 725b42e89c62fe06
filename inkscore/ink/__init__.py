"""The e-ink toolkit: scenes, layout, painting and the refresh policy. Knows no game."""
