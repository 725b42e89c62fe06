"""Names cut down to fit a column, and still told apart."""

from collections import Counter
from collections.abc import Callable, Sequence

Fits = Callable[[int, str], bool]
"""Whether a text fits in the place of the name at that position."""


def _shared_length(one: str, other: str) -> int:
    differing = (at for at, (mine, theirs) in enumerate(zip(one, other, strict=False)) if mine != theirs)
    return next(differing, min(len(one), len(other)))


def _telling_parts(name: str, rivals: list[str]) -> list[str]:
    """Lists what sets it apart from its closest rival, the clearest first.

    That is how a first name ends, or how a later word starts. A word that starts like the rival's is
    given whole, or else up to the letter that differs, or else as that letter alone.
    """
    at = max(_shared_length(name, rival) for rival in rivals)
    start = name.rfind(" ", 0, at + 1) + 1
    word = name[start:].partition(" ")[0]
    if word.isdecimal():
        return [word]
    if not start:
        return [word[-1:]]
    told = word[: at - start + 1]
    return [told] if len(told) <= 2 else [word, told, told[-1]]


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split())


def short_names(names: Sequence[str], fits: Fits) -> list[str]:
    """Shortens Christina and Christopher to Chr…a and Chr…r.

    Names that would still read alike become their initials, or else their start and position.
    """

    def cut(at: int, *endings: str) -> str:
        starts = [names[at][:length].rstrip() for length in range(len(names[at]) - 1, 1, -1)]
        texts = (f"{start}…{ending}" for ending in endings for start in starts)
        return next((text for text in texts if fits(at, text)), f"{names[at][:1]}…{endings[-1]}")

    def label(at: int) -> str:
        name = names[at]
        if not name or fits(at, name):
            return name
        start = cut(at, "").removesuffix("…")
        rivals = [other for other in names if other != name and other.startswith(start)]
        return cut(at, *_telling_parts(name, rivals)) if rivals else f"{start}…"

    def alike(labels: list[str]) -> list[int]:
        meanings = Counter(text for text, _ in set(zip(labels, names, strict=True)))
        return [at for at, text in enumerate(labels) if meanings[text] > 1]

    labels = [label(at) for at in range(len(names))]
    if len(set(labels)) == len(labels):
        return labels
    for at in alike(labels):
        if len(initials := _initials(names[at])) > 2 and fits(at, initials):
            labels[at] = initials
    for at in alike(labels):
        labels[at] = cut(at, str(at + 1))
    return labels
