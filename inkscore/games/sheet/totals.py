"""What a sheet adds up to."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, NamedTuple

from inkscore.games.figures import Score
from inkscore.games.sheet.model import Game, Row, RowSpec, Rules

if TYPE_CHECKING:
    from inkscore.games.cards.play import CardState
    from inkscore.games.sheet.playing import Played
    from inkscore.games.sheet.questions import Asked

Totals = tuple[Score, ...]


class _Engine(NamedTuple):
    played: Callable[[Game], "Played"]
    row_questions: Callable[[Game, int], list["Asked"]]


@cache
def _engine() -> _Engine:
    """Imports it when a card first needs it, so that a plain sheet starts without it."""
    from inkscore.games.sheet import playing, questions

    return _Engine(playing.played, questions.row_questions)


def card_play(game: Game) -> "Played":
    """Returns what the game's card makes of it."""
    return _engine().played(game)


def card_questions(game: Game, index: int) -> list["Asked"]:
    return _engine().row_questions(game, index)


def missing_questions(game: Game, index: int) -> list["Asked"]:
    """Lists the card's questions that a row still waits for. A plain sheet has none."""
    return [asked for asked in card_questions(game, index) if asked.is_missing] if game.rules.card else []


def deciding_state(game: Game) -> "CardState":
    """Returns the card's state after the rows that decide the ending."""
    play, count = card_play(game), deciding_rows(game)
    return play.steps[count].before if count < len(play.steps) else play.state


def add(totals: Totals, scores: Sequence[Score]) -> Totals:
    return tuple(
        total if score is None else (total or 0) + score for total, score in zip(totals, scores, strict=True)
    )


def column_totals(rows: Sequence[Row], seats: int) -> Totals:
    """Adds up each column. One without a score stays blank."""
    if not rows:
        return (None,) * seats
    return tuple(
        sum(filter(None, column)) or (None if column.count(None) == len(column) else 0)
        for column in zip(*[row.scores for row in rows], strict=True)
    )


def has_score(rows: Iterable[Row]) -> bool:
    return any(map(attrgetter("is_entered"), rows))


def spec_of(rules: Rules, row: Row) -> RowSpec | None:
    return next((spec for spec in rules.rows if spec.id == row.spec_id), None) if row.spec_id else None


def is_computed(rules: Rules, row: Row) -> bool:
    spec = spec_of(rules, row)
    return spec is not None and spec.is_computed


class _Sums(NamedTuple):
    """A game's rows, added up."""

    game: Game
    counted: tuple[Row, ...]
    running: list[list[Score]]  # by seat, the total after no row, one row, two rows and so on


_recent: tuple[_Sums, ...] = ()


def _sums_of(game: Game) -> _Sums:
    """Adds a game up, unless it is one of the last two. One tap asks for totals dozens of times.

    `lru_cache` would not do, because hashing a long game takes about as long as adding it up.
    """
    global _recent
    recent = _recent  # Another thread may replace it meanwhile.
    for sums in recent:
        if sums.game is game or sums.game == game:
            return sums
    sums = _added_up(game)
    _recent = sums, *recent[:1]
    return sums


def _added_up(game: Game) -> _Sums:
    counted, running = _counted(game), []
    for seat in range(len(game.sides)):
        total: Score = None
        column = [total]
        for row in counted:
            if (score := row.scores[seat]) is not None:
                total = (total or 0) + score
            column.append(total)
        running.append(column)
    return _Sums(game, counted, running)


def _counted(game: Game) -> tuple[Row, ...]:
    rules = game.rules
    if rules.card and game.finished is not None and all(row.points for row in game.rows):
        return tuple(row._replace(scores=row.points) for row in game.rows)
    if rules.card:
        steps = zip(game.rows, card_play(game).steps, strict=True)
        return tuple(
            [
                row if row.scores == step.counted else Row._make((step.counted, *row[1:]))
                for row, step in steps
            ]
        )
    if not rules.exact and not any(spec.formula for spec in rules.rows):
        return game.rows
    from inkscore.games.sheet.simple_cards import with_busts, with_computed_rows

    return with_busts(game.rows, rules.goal) if rules.exact else with_computed_rows(game.rows, rules.rows)


def counted_rows(game: Game) -> tuple[Row, ...]:
    """Returns the rows with the points that count, so that each column adds up to its total.

    A count is multiplied, a bonus is filled in, a subtotal is blank and a bust is 0.
    """
    return _sums_of(game).counted


def totals_by_row(game: Game) -> list[list[Score]]:
    """Returns each seat's total after no row, one row, two rows and so on."""
    return _sums_of(game).running


def totals_through(game: Game, count: int) -> Totals:
    """Returns the totals of the first `count` rows."""
    return tuple(map(itemgetter(min(count, len(game.rows))), totals_by_row(game)))


def totals(game: Game) -> Totals:
    return totals_through(game, len(game.rows))


def round_number(game: Game, index: int) -> int:
    """Counts the rounds up to and including that row."""
    return [row.kind for row in game.rows[: index + 1]].count("round")


def open_row(game: Game) -> int | None:
    """Returns the index of the open round. A finished game has none, nor has one that is at named rows."""
    if game.finished is not None or game.rules.rows or (game.rows and game.rows[-1].kind == "closing"):
        return None
    return len(game.rows) - 1


def closed_rows(game: Game) -> int:
    index = open_row(game)
    return len(game.rows) if index is None else index


def deciding_rows(game: Game) -> int:
    """Counts the rows that decide the ending. The open round is one only when playing turn by turn."""
    return len(game.rows) if game.rules.by_turns else closed_rows(game)


def eliminated(game: Game) -> frozenset[int]:
    """Returns the seats at or above the limit, or that the card has put out."""
    if game.rules.card:
        return frozenset(seat for seat, hand in enumerate(deciding_state(game).out) if hand)
    if game.rules.ending != "limit":
        return frozenset()
    reached = enumerate(totals_through(game, deciding_rows(game)))
    return frozenset(seat for seat, total in reached if total is not None and total >= game.rules.goal)


def seats_in_play(game: Game) -> tuple[int, ...]:
    out = eliminated(game) if game.rules.play_on or game.rules.card else frozenset()
    return tuple(seat for seat in range(len(game.sides)) if seat not in out)
