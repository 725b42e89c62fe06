"""Random doodles of one stroke, for measuring. Training does not see them."""

from cmath import rect
from itertools import pairwise
from math import sin, tau
from random import Random

from tools.handwriting.samples import Sample


def squiggles(count: int, seed: int) -> list[Sample]:
    dice, kinds = Random(seed), (_wandering, _looping, _zigzag, _rounded)
    return [_sample(kinds[index % len(kinds)](dice)) for index in range(count)]


def _sample(points: list[complex]) -> Sample:
    left, top = min(point.real for point in points), min(point.imag for point in points)
    scale = 100 / (max(point.imag for point in points) - top)
    return Sample(
        "", "dice", [[((point.real - left) * scale, (point.imag - top) * scale) for point in points]]
    )


def _wandering(dice: Random) -> list[complex]:
    points, heading, bend = [0j], dice.uniform(0, tau), 0.0
    for _ in range(dice.randint(30, 120)):
        bend = 0.8 * bend + dice.gauss(0, 0.25)
        heading += bend
        points.append(points[-1] + rect(1, heading))
    return points


def _looping(dice: Random) -> list[complex]:
    waves = [(axis * dice.uniform(0.3, 1), dice.uniform(0.5, 4), dice.random()) for axis in (1, 1, 1j, 1j)]
    return [
        sum(reach * sin(tau * (cycles * step / 80 + phase)) for reach, cycles, phase in waves)
        for step in range(80)
    ]


def _zigzag(dice: Random) -> list[complex]:
    return [complex(dice.uniform(0, 90), dice.uniform(0, 60)) for _ in range(dice.randint(5, 12))]


def _rounded(dice: Random) -> list[complex]:
    points = _zigzag(dice)
    for _ in range(3):
        points = [start + (end - start) * part for start, end in pairwise(points) for part in (0.25, 0.75)]
    return points
