"""A web browser as the panel and the input. `site.py` describes what the two sides say to each other."""
