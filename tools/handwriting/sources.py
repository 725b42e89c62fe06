"""Converts the collections that training uses, from the files that their makers publish."""

import re
import zipfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from tools.handwriting.samples import Sample, write_samples

_LONGEST_WORD = 5


def collect(sources: Path, folder: Path) -> None:
    """docs/design/handwriting.md lists the files that `sources` must hold."""
    folder.mkdir(parents=True, exist_ok=True)
    collections = {
        "pendigits-tra": _pendigits(sources / "pendigits-train", "tra"),
        "pendigits-tes": _pendigits(sources / "pendigits-test", "tes"),
        "junk-omniglot": _omniglot(sources / "strokes_background_small1.zip"),
        "junk-armrest": _armrest([sources / "if-commands.txt", sources / "jabberwocky.txt"]),
    }
    for name, samples in collections.items():
        write_samples(folder, name, map(_normalised, samples))


def _pendigits(path: Path, part: str) -> Iterator[Sample]:
    for segment in path.read_text().split(".SEGMENT")[1:]:
        digit, writer = re.search(r"\.COMMENT (\d) +(\d+)", segment).groups()
        strokes = [
            [(float(x), -float(y)) for x, y in map(str.split, stroke.strip().splitlines())]
            for stroke in re.findall(r"\.PEN_DOWN(.*?)\.PEN_UP", segment, re.DOTALL)
        ]
        yield Sample(digit, f"pendigits-{part}-{writer}", strokes)


def _omniglot(path: Path) -> Iterator[Sample]:
    with zipfile.ZipFile(path) as archive:
        for name in sorted(archive.namelist()):
            if found := re.fullmatch(r"strokes_\w+/(\w+)/character(\d+)/\d+_(\d+)\.txt", name):
                alphabet, number, writer = found[1], int(found[2]), found[3]
                text = chr(ord("a") + number - 1) if alphabet == "Latin" else f"{alphabet}-{number}"
                strokes = [
                    [(float(x), -float(y)) for x, y, _ in (point.split(",") for point in stroke.split())]
                    for stroke in archive.read(name).decode().removeprefix("START").split("BREAK")
                ]
                yield Sample(text, f"omniglot-{alphabet}-{writer}", strokes)


def _armrest(paths: list[Path]) -> Iterator[Sample]:
    for line in (line for path in paths for line in path.read_text().splitlines()):
        text, ink = line.split("\t")
        if len(text) <= _LONGEST_WORD:
            strokes = [
                [(float(x), float(y)) for x, y, _ in map(str.split, stroke.split(","))]
                for stroke in ink.split(";")
            ]
            yield Sample(text, "armrest-1", strokes)


def _normalised(sample: Sample) -> Sample:
    """At the origin and 100 high, in whole numbers, with no point twice in a row."""
    xs, ys = zip(*(point for stroke in sample.strokes for point in stroke), strict=True)
    left, top, height = min(xs), min(ys), max(ys) - min(ys) or 1
    scale = 100 / height
    strokes = (
        [(round((x - left) * scale), round((y - top) * scale)) for x, y in stroke]
        for stroke in sample.strokes
    )
    return sample._replace(strokes=[[point for point, _ in groupby(stroke)] for stroke in strokes if stroke])
