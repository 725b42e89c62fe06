"""Commands on ink that the reader could not read for sure. It counts for nothing until someone says."""

from inkscore.games.commands.scoring import keep
from inkscore.games.people import name_of
from inkscore.games.records import Change, Records
from inkscore.games.sheet import moves
from inkscore.games.sheet.cells import row_in_words
from inkscore.games.sheet.model import Game, Spot, UnsureInk


def leave_ink(records: Records, game: Game, spot: Spot, ink: UnsureInk, now: int) -> Change:
    """A figure that is in the cell already goes on counting."""
    return keep(records, moves.set_ink(game, spot, ink), _in_words(records, game, spot), now, spot)


def rub_out(records: Records, game: Game, spots: list[Spot], now: int) -> Change:
    label = f"rubbing out {_in_words(records, game, spots[0]) if len(spots) == 1 else 'the unsure ink'}"
    for spot in spots:
        game = moves.set_ink(game, spot, None)
    return keep(records, game, label, now, spots[0])


def _in_words(records: Records, game: Game, spot: Spot) -> str:
    return f"{name_of(records.people(), game.sides[spot.seat])}’s ink in {row_in_words(game, spot.row)}"
