"""What sets a win apart from the rivalry's earlier games: a streak, a best score, or being the first."""

from collections.abc import Iterator
from itertools import takewhile, tee
from typing import NamedTuple

from inkscore.games.figures import Score
from inkscore.games.people import Side, credited, identity_of
from inkscore.games.records import Records
from inkscore.games.sheet.model import Game
from inkscore.games.sheet.presence import whole_totals


class Highlight(NamedTuple):
    streak: int  # wins in a row in the games that they played, with this one
    is_first_win: bool  # after at least one game without
    is_best: bool  # better than each of their earlier totals, of which there is at least one


def highlight(records: Records, game: Game, seat: int) -> Highlight:
    """Judges a win by the games before it that count.

    Each question looks back only until it is answered, so a long history is seldom gone through.
    """
    side, total = game.sides[seat], whole_totals(game)[seat]
    for_streak, for_first, for_best = tee(_earlier(records, game, side), 3)
    streak = 1 + sum(1 for _ in takewhile(lambda result: result[0], for_streak))
    is_first_win = _holds_throughout(not won for won, _ in for_first)
    is_best = total is not None and _holds_throughout(
        total < earlier if game.rules.lowest_wins else total > earlier
        for _, earlier in for_best
        if earlier is not None
    )
    return Highlight(streak, is_first_win, is_best)


def _holds_throughout(answers: Iterator[bool]) -> bool:
    """Like `all`, but false where there is nothing to compare with."""
    return next(answers, False) and all(answers)


def _earlier(records: Records, game: Game, side: Side) -> Iterator[tuple[bool, Score]]:
    """Yields whether the side won and its total, the latest game first. A person's teams count for them."""
    people = records.people()
    identity, is_theirs = identity_of(people, side), dict[Side, bool]()
    for summary in records.summaries(game.rivalry_id, before=game.number):
        for other, won, total in summary.seats_under(game.rules) if summary.counted else ():
            if other not in is_theirs:
                is_theirs[other] = identity in credited(people, [other])
            if is_theirs[other]:
                yield won, total
                break
