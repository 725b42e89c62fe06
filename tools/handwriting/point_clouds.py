"""The $P point-cloud recogniser of Vatavu, Anthony and Wobbrock (2012), as the benchmark's baseline."""

from collections.abc import Sequence
from itertools import cycle, islice, pairwise

from tools.handwriting import styles
from tools.handwriting.hand import Stroke, drawn

POINTS = 32
TEMPLATES_OF_A_DIGIT = 10

Cloud = list[complex]


def templates() -> list[tuple[str, Cloud]]:
    return [
        (digit, cloud_of(drawn(outline, 0, 0, 100)))
        for digit, outlines in styles.DIGITS.items()
        for outline in islice(cycle(dict.fromkeys(outlines)), TEMPLATES_OF_A_DIGIT)
    ]


def nearest(strokes: Sequence[Stroke], known: list[tuple[str, Cloud]]) -> str:
    cloud = cloud_of(strokes)
    return min(known, key=lambda template: _match(cloud, template[1]))[0]


def cloud_of(strokes: Sequence[Stroke]) -> Cloud:
    """Returns evenly spaced points, scaled to a unit square and centred."""
    moves = [(complex(*start), complex(*end)) for stroke in strokes for start, end in pairwise(stroke)]
    spacing = sum(abs(end - start) for start, end in moves) / (POINTS - 1)
    cloud: Cloud = []
    travelled = 0.0
    for start, end in moves:
        length = abs(end - start)
        while length and len(cloud) < POINTS - 1 and len(cloud) * spacing <= travelled + length:
            cloud.append(start + (end - start) * (len(cloud) * spacing - travelled) / length)
        travelled += length
    cloud.append(moves[-1][1])
    xs, ys = [point.real for point in cloud], [point.imag for point in cloud]
    size, centre = max(max(xs) - min(xs), max(ys) - min(ys)), sum(cloud) / POINTS
    return [(point - centre) / size for point in cloud]


def _match(one: Cloud, other: Cloud) -> float:
    starts = range(0, POINTS, int(POINTS**0.5))
    return min(min(_distance(one, other, start), _distance(other, one, start)) for start in starts)


def _distance(one: Cloud, other: Cloud, start: int) -> float:
    """Pairs each point in turn with the nearest that is left. Early pairs weigh more."""
    left, total = list(other), 0.0
    for place, point in enumerate(one[start:] + one[:start]):
        distances = [abs(point - other) for other in left]
        least = min(distances)
        del left[distances.index(least)]
        total += (1 - place / POINTS) * least
    return total
