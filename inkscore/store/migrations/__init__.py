"""Saves of earlier formats. Nothing here imports today's model, so no change to it affects them."""
