"""Measures the recogniser on writers that it was not trained on."""

import zlib
from pathlib import Path

from inkscore.handwriting.reading import Reading, read
from tools.handwriting.samples import Sample, samples_in
from tools.handwriting.squiggles import squiggles
from tools.handwriting.sums import MARKS, sums

HALVES = ("tuning", "report")
# A figure 6 mm high on a panel of 226 dpi, which is what a cell of a reMarkable holds.
PIXELS_HIGH = 53
SUMS = 400  # with each mark
LOOK_ALIKES = set("oOlIsSzZgqbBijGDQ")


def report(folder: Path, half: str, pixels_high: int) -> list[str]:
    def readings(pattern: str) -> list[tuple[Sample, Reading]]:
        samples = [one for one in samples_in(folder, pattern) if half_of(one.writer) == half]
        return [(one, read(in_pixels(one, pixels_high))) for one in samples]

    lines = []
    for kind in ("numbers", "digits"):
        found = readings(f"{kind}-*")
        lines += [f"{kind}, by {len({one.writer for one, _ in found})} writers", *_scores(found)]
    letters = [reading for one, reading in readings("junk-*") if one.text not in LOOK_ALIKES]
    doodles = [read(in_pixels(one, pixels_high)) for one in squiggles(2000, seed=HALVES.index(half))]
    digits = [one for one in samples_in(folder, "digits-*") if half_of(one.writer) == half]
    for mark in MARKS:
        found = [
            (one, read(in_pixels(one, pixels_high))) for one in sums(digits, mark, SUMS, HALVES.index(half))
        ]
        bare = sum(one.text.replace(mark, "") in reading.texts for one, reading in found)
        lines += [f"sums with {mark}", *_scores(found), _share("offered without the sign", bare, SUMS)]
    return [
        *lines,
        "letters, look-alikes aside",
        _share("sure", sum(reading.sure for reading in letters), len(letters)),
        "random squiggles of one stroke",
        _share("sure", sum(reading.sure for reading in doodles), len(doodles)),
    ]


def _scores(found: list[tuple[Sample, Reading]]) -> list[str]:
    sure = [pair for pair in found if pair[1].sure]
    return [
        _share("right", sum(_is_right(*pair) for pair in found), len(found)),
        _share("among the offers", sum(_text(one) in reading.texts for one, reading in found), len(found)),
        _share("sure", len(sure), len(found)),
        _share("wrong among those", sum(not _is_right(*pair) for pair in sure), len(sure)),
    ]


def half_of(writer: str) -> str:
    return HALVES[zlib.crc32(writer.encode()) % 2]


def in_pixels(sample: Sample, pixels_high: int) -> list[list[tuple[float, float]]]:
    scale = pixels_high / 100
    return [[(round(x * scale), round(y * scale)) for x, y in stroke] for stroke in sample.strokes]


def _text(sample: Sample) -> str:
    return sample.text.replace(",", ".")


def _is_right(sample: Sample, reading: Reading) -> bool:
    return reading.texts[:1] == (_text(sample),)


def _share(what: str, count: int, total: int) -> str:
    return f"  {what}: {count / max(total, 1):.2%} ({count} of {total})"
