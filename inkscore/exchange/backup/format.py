"""What the reader and the writer of a backup agree on. Whatever one writes, the other reads."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from inkscore.exchange.reading import MAX_BACKUP, MEGABYTE
from inkscore.games.errors import Refused
from inkscore.wording import formatted, phrase
from inkscore.wording.formats import number

VERSION = 3
MAX_CONTAINERS, MAX_VALUES, MAX_LISTED = 1_000_000, 4_000_000, 10_000
MAX_PERSONS = 100_000
MAX_PARSED = 50 * MEGABYTE
"""With the counts above, it limits the JSON that is parsed at once."""

_TIMES_IN_ALL = 5  # how many times those counts a whole backup may hold
_GAME_LINE = re.compile(rb'\n\{"id":(?=[^\n]*"rounds":)[^\n]*\}')
_MOST_GAME_LINES = 100_000

ANY_LENGTH = MAX_BACKUP
"""For what the rules set no limit to: a team's members, and so its id and the name that it goes by."""

ANY_COUNT, HIGHEST_COUNT = 2**53, 2**31 - 1
"""Play adds to edits and game numbers, so it could pass any limit. One above the highest is brought down."""

SETTINGS = {"theme": ("light", "dark")}
"""The settings that travel, with their values. Others belong to one device, or let phones in."""


def _extent(content: bytes) -> Counter[str]:
    """Counts the parts of JSON before it is read, as it can take thirty times its length in memory."""
    containers = content.count(b"[") + content.count(b"{")
    return Counter(size=len(content), containers=containers, values=content.count(b","))


def _exceeds(extent: Counter[str], size: int = MAX_PARSED, times: int = 1) -> bool:
    return (
        extent["size"] > size
        or extent["containers"] > MAX_CONTAINERS * times
        or extent["values"] > MAX_VALUES * times
    )


def is_too_large(content: bytes) -> bool:
    """Says whether there is more JSON than is parsed at once."""
    return _exceeds(_extent(content))


def in_parts(content: bytes) -> tuple[bytes, list[slice]]:
    """Splits a backup into parts that can each be parsed at once, or refuses it.

    Returns the JSON, and the places of the games that were taken out of it. Their indexes stand in for them.
    """
    games: list[slice] = []
    rest = _without_games(content, games)
    _check(_extent(rest))
    _check(_extent(content), MAX_BACKUP, _TIMES_IN_ALL)
    return rest, games


def within_limits(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Passes on the pieces of a backup, and refuses it as soon as `in_parts` would. None may cut a game."""
    whole, rest, games = Counter[str](), Counter[str](), list[slice]()
    for piece in pieces:
        rest.update(_extent(_without_games(piece, games)))
        _check(rest)
        whole.update(_extent(piece))
        _check(whole, MAX_BACKUP, _TIMES_IN_ALL)
        yield piece


def _without_games(content: bytes, games: list[slice]) -> bytes:
    """Takes out each game that has a line to itself, and adds its place to `games`."""

    def take_out(line: re.Match[bytes]) -> bytes:
        _check(_extent(line[0]))
        games.append(slice(*line.span()))
        return b"\n%d" % (len(games) - 1)

    room = _MOST_GAME_LINES - len(games)
    return _GAME_LINE.sub(take_out, content, room) if room else content


def _check(extent: Counter[str], size: int = MAX_PARSED, times: int = 1) -> None:
    if _exceeds(extent, size, times):
        raise Refused(
            phrase(
                "A backup holds at most {size} MB, {lists} lists and {values} values.",
                size=size // MEGABYTE,
                lists=formatted(number, MAX_CONTAINERS * times),
                values=formatted(number, MAX_VALUES * times),
            )
        )
