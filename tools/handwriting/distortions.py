"""The ways in which one hand's glyph differs from another's, and what a pen adds by accident."""

from cmath import rect
from math import exp

import numpy as np

from tools.handwriting.outlines import Glyph, unit_high


def distorted(glyph: Glyph, rng: np.random.Generator) -> Glyph:
    glyph = unit_high(glyph)
    breaks = np.cumsum([len(stroke) for stroke in glyph])[:-1]
    points = _bent(_wandering(np.concatenate(glyph), rng), rng)
    strokes = np.split(points, breaks)
    if len(strokes) > 1:
        miss = rng.uniform(0, 0.06)
        strokes = [stroke + complex(*rng.normal(0, miss, 2)) for stroke in strokes]
    return unit_high(_with_slips([_with_ends(stroke, rng) for stroke in unit_high(strokes)], rng))


def _wandering(points: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Lets the hand's speed and heading drift along the way, so that loops open, close and change in size."""
    knots = int(rng.integers(3, 8))
    strength = rng.uniform(0, 1)
    drift = rng.normal(0, strength, (knots, 2)) @ [0.22, 0.13j]
    along = np.interp(np.linspace(0, knots - 1, len(points)), np.arange(knots), drift)
    moves = np.diff(points, prepend=points[0])
    return points[0] + np.cumsum(moves * np.exp(along))


def _bent(points: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Ripples, stretches, leans and turns the glyph."""
    x, y = points.real, points.imag
    a, b, c, d = rng.normal(0, 3, 4)
    ripple = rng.uniform(0, 0.07)
    x, y = (
        x + ripple * np.sin(a * x + b * y + rng.uniform(0, 6.3)),
        y + ripple * np.sin(c * x + d * y + rng.uniform(0, 6.3)),
    )
    x = x * exp(rng.normal(0, 0.22)) + rng.normal(0, 0.1) * y
    return (x + 1j * y) * rect(1, rng.normal(0, 0.08))


def _with_ends(stroke: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Makes the pen land late or early, and lift early or with a hook towards the next character."""
    spare = len(stroke) // 12
    if spare and rng.random() < 0.2:
        stroke = stroke[rng.integers(0, spare + 1) : len(stroke) - rng.integers(0, spare + 1)]
    if rng.random() < 0.04:
        stroke = stroke[::-1]
    if rng.random() < 0.2:
        stroke = np.append(stroke[0] + complex(*rng.normal(0, 0.06, 2)), stroke)
    if rng.random() < 0.15:
        stroke = np.append(stroke, stroke[-1] + complex(*rng.normal(0, 0.05, 2)))
    if rng.random() < 0.18:
        stroke = np.append(stroke, stroke[-1] + rect(rng.uniform(0.04, 0.26), rng.normal(-1.0, 0.55)))
    return stroke


def _with_slips(glyph: Glyph, rng: np.random.Generator) -> Glyph:
    """Makes the pen drag between strokes, skip within one, bounce, or go over one again."""
    first = glyph[0]
    slip = rng.random()
    if slip < 0.06 and len(glyph) > 1:
        glyph = [np.concatenate(glyph)]
    elif 0.06 < slip < 0.09 and len(first) > 8:
        skip = rng.integers(3, len(first) - 3)
        glyph = [first[: skip + rng.integers(0, 2)], first[skip:], *glyph[1:]]
    elif 0.09 < slip < 0.12:
        glyph = [first[:1] + complex(*rng.normal(0, 0.03, 2)), *glyph]
    elif 0.12 < slip < 0.13:
        glyph = [*glyph, glyph[-1][-1:] + complex(*rng.normal(0, 0.03, 2))]
    elif 0.13 < slip < 0.14:
        glyph = [*glyph, first[rng.integers(0, len(first) // 2 + 1) :] + complex(*rng.normal(0, 0.03, 2))]
    return glyph[::-1] if rng.random() < 0.06 else glyph
