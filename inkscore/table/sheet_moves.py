"""A player enters their own score."""

import re

from inkscore.exchange.csv_cells import is_number, whole_number
from inkscore.games.entry import MAX_PARTS, Entry
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_SCORE, Game, Rivalry
from inkscore.games.names import figure
from inkscore.games.records import Change, Place
from inkscore.games.sheet import set_score
from inkscore.games.totals import open_row
from inkscore.screens.base import State
from inkscore.screens.sheet.cursor import cursor_at, open_seats, rows_shown
from inkscore.screens.sheet.editing import Editor
from inkscore.screens.winner import Winner
from inkscore.table.views import Fields


def open_rows(game: Game, seat: int) -> list[int]:
    """The open round, or every named row. None once the game is over or the player is out."""
    index = open_row(game)
    if index is None:
        return [row for row, each in enumerate(game.rows) if each.kind == "round"]
    return [index] if index < rows_shown(game) and seat in open_seats(game, index) else []


def cell_stamp(game: Game, row: int, seat: int) -> str:
    """Names the cell and what it holds. Other players' scores leave it as it is."""
    return (
        f"{game.id}.{game.started}.{cursor_at(game, row, seat).where}={figure(game.rows[row].scores[seat])}"
    )


def read_score(typed: str, minus: bool) -> Entry:
    """A number or a sum. `minus` is the key beside the field, as many phones' number pads have none."""
    text = re.sub(r"\s*[-−–—]\s*", "-", re.sub(r"\s*\+\s*", "+", typed.strip()))
    parts = re.split(r"(?<=\d)(?=[+-])", text)
    if not all(map(is_number, parts)):
        raise Refused("Type a whole number, like 40, −5 or 12+7.")
    numbers = [whole_number(part, "") for part in parts]
    if minus:
        numbers[0] = -abs(numbers[0])
    if len(numbers) > MAX_PARTS:
        raise Refused(f"A sum has {MAX_PARTS} parts at most.")
    if any(abs(number) > MAX_SCORE for number in (*numbers, sum(numbers))):
        raise Refused("A figure has six digits at most.")
    return Entry("".join(f"{number:+}" for number in numbers).removeprefix("+"))


def play(state: State, rivalry: Rivalry, player_id: str, fields: Fields) -> State:
    game = state.records.game(rivalry.game_id)
    seat = [player.id for player in game.players].index(player_id)
    cell = fields.stamp.rpartition("=")[0]
    rows = [row for row in open_rows(game, seat) if cell_stamp(game, row, seat).rpartition("=")[0] == cell]
    rows = [row for row in rows if fields.move == f"score {row}"] or rows  # two named rows may share a name
    if not rows:
        raise Refused("That round is no longer open, so the score was not entered.")
    row = rows[0]
    _keep_clear_of_the_organiser(state, game, row, seat)
    if fields.stamp != cell_stamp(game, row, seat):
        now = figure(game.rows[row].scores[seat]) or "blank"
        raise Refused(f"Your score has just been changed to {now}. Enter yours again to replace it.")
    entry = read_score(fields.figure, fields.sign == "minus")
    name, where = rivalry.name_of(game.players[seat]), cursor_at(game, row, seat).where
    label = f"{name}’s {figure(entry.value)} in {where}, from their phone"
    scored = set_score(game, row, seat, entry.value, entry.kept_sum)
    return state.then(Change(rivalry.id, label, (scored,), place=Place(game.id, row, seat)))


def _keep_clear_of_the_organiser(state: State, game: Game, row: int, seat: int) -> None:
    for screen in state.stack:
        if isinstance(screen, Winner) and screen.game_id == game.id:
            raise Refused("The organiser is finishing this game, so the score was not entered.")
        if isinstance(screen, Editor) and screen.game(state).id == game.id and (cursor := screen.cursor):
            begun = screen.typing or (cursor.entry is not None and cursor.entry.text != "")
            if begun and (cursor.row, cursor.seat) == (row, seat):
                raise Refused("The organiser is writing your score on the reader. Tell them yours.")
