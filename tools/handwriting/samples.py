"""Collections of handwriting, as gzipped JSON Lines of text, writer and strokes."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Sample(NamedTuple):
    text: str
    writer: str
    strokes: list[list[tuple[float, float]]]


def samples_in(folder: Path, pattern: str) -> list[Sample]:
    paths = sorted(folder.glob(f"{pattern}.jsonl.gz"))
    if not paths:
        raise SystemExit(f"{folder} holds no {pattern}.jsonl.gz. See docs/design/handwriting.md.")
    samples = []
    for path in paths:
        with gzip.open(path) as lines:
            samples += [Sample(**json.loads(line)) for line in lines]
    return samples


def write_samples(folder: Path, name: str, samples: Iterable[Sample]) -> None:
    with gzip.open(folder / f"{name}.jsonl.gz", "wt") as lines:
        lines.writelines(json.dumps(sample._asdict()) + "\n" for sample in samples)
