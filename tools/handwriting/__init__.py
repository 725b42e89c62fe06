"""Trains and measures the recogniser in inkscore/handwriting."""
