"""The network's examples: the features of every group that the recogniser would try, with the right class."""

from pathlib import Path

import numpy as np

from inkscore.handwriting.features import features_of
from inkscore.handwriting.grouping import groups_of
from inkscore.handwriting.joins import pieces_of
from inkscore.handwriting.network import CLASSES
from inkscore.handwriting.traces import Trace, traces_of
from tools.handwriting.figures import LIGATURE, Figure, figure
from tools.handwriting.glyphs import Glyphs

# Features are kept as bytes, in these steps, as a million examples must fit in memory.
FEATURE_STEPS = 64


def examples(folder: Path, figures: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    glyphs = Glyphs(folder, rng)
    features, classes = [], []
    for _ in range(figures):
        for row, character in _examples_in(figure(glyphs, rng), rng):
            features.append(np.minimum(np.array(row) * FEATURE_STEPS + 0.5, 255).astype(np.uint8))
            classes.append(CLASSES.index(character))
    return np.array(features), np.array(classes, np.uint8)


def _examples_in(written: Figure, rng: np.random.Generator):
    strokes = [
        list(zip(stroke.real.tolist(), stroke.imag.tolist(), strict=True)) for stroke in written.strokes
    ]
    traces = traces_of(strokes)
    joined = [LIGATURE in owners for owners in written.owners]
    shares = [np.bincount(owners[owners >= 0], minlength=len(written.text)) for owners in written.owners]
    for group, character in _classes(written.text, traces, shares, exact=True):
        # Most wrong groups are plainly wrong, so half of them are enough.
        if character != "?" or len(group) == 1 or "?" in written.text or rng.random() < 0.5:
            yield features_of(traces, group), character
    if any(joined) or rng.random() < (0.6 if "?" in written.text else 0.05):
        pieces, shares = _cut(written, traces)
        for group, character in _classes(written.text, pieces, shares, exact=False):
            if pieces[group[0]].starts_at_cut or pieces[group[-1]].ends_at_cut:
                yield features_of(pieces, group), character


def _cut(written: Figure, traces: list[Trace]) -> tuple[list[Trace], list[np.ndarray]]:
    """Cuts the traces as the recogniser would, and counts each piece's points by their owners."""
    ys = np.concatenate(written.strokes).imag
    pieces, shares = [], []
    for trace, stroke, owners in zip(traces, written.strokes, written.owners, strict=True):
        points = (stroke - 1j * ys.min()) / (np.ptp(ys) or 1)
        start = 0
        for piece in pieces_of(trace):
            end = (
                start + np.abs(points[start:] - piece.points[-1]).argmin()
                if piece.ends_at_cut
                else len(points)
            )
            own = owners[start:end]
            pieces.append(piece)
            shares.append(np.bincount(own[own >= 0], minlength=len(written.text)))
            start = end
    return pieces, shares


def _classes(text: str, traces: list[Trace], shares: list[np.ndarray], *, exact: bool):
    """Yields each group with its class. Of cut pieces, most of a character and little else is enough."""
    whole = np.maximum(sum(shares), 1)
    for group in groups_of(traces):
        parts = sum(shares[index] for index in group) / whole
        best = parts.argmax()
        fault = 1 - parts[best] + parts.sum() - parts[best]
        if fault < (1e-6 if exact else 0.2):
            yield group, text[best]
        elif exact or fault > 0.3:
            yield group, "?"
