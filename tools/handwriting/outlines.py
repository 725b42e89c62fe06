"""Turns a drawn outline into strokes. A glyph is a list of strokes, each an array of complex points."""

from functools import cache

import numpy as np

from tools.handwriting.curves import arcs_of, spline, traced

Glyph = list[np.ndarray]


def drawn(outline: str, rng: np.random.Generator, shake: float = 0.3) -> Glyph:
    """Draws an outline from styles.py, with each of its points moved by about `shake`."""
    glyph = []
    for points, curve in _parsed(outline):
        glyph.append(curve @ (points + rng.normal(0, shake, (len(points), 2)) @ [1, 1j]))
    return glyph


def curve_through(points: np.ndarray) -> np.ndarray:
    return _spline_matrix(len(points)) @ points


def unit_high(glyph: Glyph) -> Glyph:
    """Moves a glyph to the origin and makes it one high, unless that would make it more than 2.5 wide."""
    points = np.concatenate(glyph)
    corner = complex(points.real.min(), points.imag.min())
    height = max(points.imag.max() - corner.imag, (points.real.max() - corner.real) / 2.5, 1e-6)
    return [(stroke - corner) / height for stroke in glyph]


@cache
def _parsed(outline: str) -> list[tuple[np.ndarray, np.ndarray]]:
    """Returns each stroke's points, and the matrix that makes its curve from them."""
    strokes = []
    for arcs in arcs_of(outline):
        points = np.array([point for arc in arcs for point in arc])
        choices = iter(np.eye(len(points)))
        strokes.append((points, np.array(traced([[next(choices) for _ in arc] for arc in arcs]))))
    return strokes


@cache
def _spline_matrix(count: int) -> np.ndarray:
    return np.array(spline(np.eye(count)))
