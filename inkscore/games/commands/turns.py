"""What follows a score by itself when a game is played turn by turn."""

from inkscore.games.commands.finishing import clear_winner, doubt_about, record
from inkscore.games.commands.scoring import close_round
from inkscore.games.records import Change, Records
from inkscore.games.sheet.cells import blank_seats
from inkscore.games.sheet.endings import is_over
from inkscore.games.sheet.model import Game
from inkscore.games.sheet.moves import can_finalize
from inkscore.games.sheet.order import unsure_spots


def after_turn(records: Records, game: Game, now: int) -> Change | None:
    """Records a game that has ended with a clear winner, or else closes a round that is full.

    Unsure ink holds both up, until someone has said on the reader what it is.
    """
    if not game.rules.by_turns or unsure_spots(game):
        return None
    if is_over(game):
        winner = None if doubt_about(game) else clear_winner(game)
        return record(records, game, (winner,), now) if winner else None
    if can_finalize(game) and not blank_seats(game, len(game.rows) - 1):
        return close_round(records, game, now)
    return None
