"""How a game comes to be recorded, by hand or by its ending."""

from enum import Enum, auto

from inkscore.games.commands.scoring import discard, keep
from inkscore.games.records import Change, Records
from inkscore.games.sheet.cells import blank_seats, imbalance, is_partly_filled
from inkscore.games.sheet.endings import front_runners, is_over
from inkscore.games.sheet.model import Game
from inkscore.games.sheet.moves import can_finalize, drop_open_round, finish
from inkscore.games.sheet.totals import has_score


class Doubt(Enum):
    """Why a game should not be recorded without a question."""

    ROUND_AFTER_THE_END = auto()
    PARTLY_FILLED_ROUND = auto()
    UNFILLED_ROWS = auto()
    MONEY_OUT_OF_BALANCE = auto()


def unfilled_rows(game: Game) -> list[int]:
    """The named rows in which someone has no score."""
    return [index for index, row in enumerate(game.rows) if row.spec_id and blank_seats(game, index)]


def doubt_about(game: Game) -> Doubt | None:
    if not has_score(game.rows):
        return None
    if is_over(game):
        is_late = can_finalize(game) and (not game.rules.by_turns or is_over(drop_open_round(game)))
        return Doubt.ROUND_AFTER_THE_END if is_late else None
    if is_partly_filled(game):
        return Doubt.PARTLY_FILLED_ROUND
    if unfilled_rows(game):
        return Doubt.UNFILLED_ROWS
    return Doubt.MONEY_OUT_OF_BALANCE if imbalance(game) else None


def as_recorded(game: Game, now: int, drop: bool = False) -> Game:
    """The game as it would go into the standings, with its open round or without."""
    return finish(drop_open_round(game) if drop else game, game.winners, now)


def clear_winner(game: Game) -> str | None:
    """The one side that the figures name. They never say whether a lone column has won or lost."""
    ahead = front_runners(game)
    if len(game.sides) > 1 and len(ahead) == 1 and has_score(game.rows):
        return game.sides[ahead[0]].id
    return None


def record(records: Records, game: Game, winners: tuple[str, ...], now: int, drop: bool = False) -> Change:
    """Finishes a game, or changes the winner of one that is finished."""
    what = "the end" if game.finished is None else "the winner"
    done = as_recorded(game, now, drop)._replace(winners=winners)
    return keep(records, done, f"{what} of game {game.number}", now)


def reset(records: Records, game: Game) -> Change:
    return discard(records, game, f"resetting game {game.number}")
