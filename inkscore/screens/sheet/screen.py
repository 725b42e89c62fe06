"""The scoresheet."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from inkscore.games.endings import front_runners, is_over
from inkscore.games.model import Game, Rivalry
from inkscore.games.names import counted, figure, listed
from inkscore.games.records import Step
from inkscore.games.totals import eliminated, has_score, leaders, round_number, totals
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment, Scene
from inkscore.screens import finishing, links
from inkscore.screens.base import State
from inkscore.screens.scoreboard import Board, Standing
from inkscore.screens.sheet import chrome, keypad
from inkscore.screens.sheet.cursor import cursor_at, first_blank, open_seats, rows_shown
from inkscore.screens.sheet.editing import Editor, main_key
from inkscore.screens.sheet.layout import ROOM_DIGITS
from inkscore.screens.sheet.rows import armed_cell, armed_figure
from inkscore.screens.sheet.table import Viewpoint, table

T = TypeVar("T")


def _remembering_last(function: Callable[..., T]) -> Callable[..., T]:
    """Like a cache of one, but it compares and never hashes: an unchanged game is found equal at once."""
    last: list[Any] = [None, None]

    def remembering(*arguments: Any) -> T:
        if arguments != last[0]:
            last[:] = arguments, function(*arguments)
        result: T = last[1]
        return result

    return remembering


_table = _remembering_last(table)


@dataclass(frozen=True)
class Sheet(Editor):
    def view(self, state: State, page: Page) -> Scene:
        records, cursor = state.records, self.cursor
        rivalry = records.rivalry(self.rivalry_id)
        game = records.game(self.game_id or rivalry.game_id)
        settled = cursor.shown(game) if cursor else game
        entry = cursor and cursor.entry_in(game)
        shown = entry.shown if entry else ""
        scene, box, size = _around_the_figure(
            page,
            rivalry,
            game,
            settled,
            _last_game(state, settled),
            records.tally(rivalry.id),
            (self.top, self.left, cursor and cursor.row, cursor and cursor.seat),
            max(len(shown), ROOM_DIGITS),
            f"{entry.spelt_out} = {shown}" if entry and entry.is_sum else "",
            state.notice,
            records.next_undo(rivalry.id) is not None,
            records.next_redo(rivalry.id) is not None,
        )
        if box is None:
            return scene
        armed = armed_figure(page, box, size, shown)
        return Scene(scene.name, scene.paper, (*scene.fragments, armed), scene.chapter)

    def travelled(self, state: State, step: Step) -> State:
        records, place = state.records, step.place
        current = records.rivalry(self.rivalry_id).game_id
        game_id = place.game_id if place else self.game_id
        if game_id is None or game_id == current or not records.has(game_id):
            game_id, state = None, state.home()
        elif self.game_id is None:
            state = links.standings(state.home(Sheet(self.rivalry_id)), records.game(current))
        else:
            state = state.pop()
        game = records.game(game_id or current)
        cursor = first_blank(game)
        if place and place.game_id == game.id and place.row < rows_shown(game):
            reachable = place.seat in open_seats(game, place.row)
            cursor = cursor_at(game, place.row, place.seat) if reachable else cursor
        kept = self.top if place and game_id == self.game_id else None
        return state.push(Sheet(self.rivalry_id, game_id, cursor, kept, self.left))

    def board(self, state: State) -> Board:
        rivalry, game = state.records.rivalry(self.rivalry_id), self.game(state)
        game = self.cursor.shown(game) if self.cursor else game
        ahead, out, scores = leaders(game), eliminated(game), totals(game)
        standings = tuple(
            Standing(name, figure(scores[seat]) or "–", seat in ahead, seat in out)
            for seat, name in enumerate(rivalry.names_in(game))
        )
        rounds = round_number(game, len(game.rows))
        progress = f"round {rounds}" if game.finished is None else counted(rounds, "round")
        return Board(
            rivalry.name, f"Game {game.number}" + f" · {progress}" * (not game.rules.row_names), standings
        )


@_remembering_last
def _around_the_figure(
    page: Page,
    rivalry: Rivalry,
    game: Game,
    settled: Game,
    last: Game | None,
    tally: Mapping[str, int],
    place: tuple[int | None, int, int | None, int | None],
    digits: int,
    typed_sum: str,
    notice: str,
    can_undo: bool,
    can_redo: bool,
) -> tuple[Scene, Box | None, int]:
    """All of the scene that a digit leaves as it is, and the figure's box and size.

    Subtotals show the `settled` game.
    """
    if settled.winners != game.winners:  # the tally too waits for the figure to settle
        tally = Counter(tally) + Counter(settled.winners) - Counter(game.winners)
    wins, at = tuple(tally.get(player.id, 0) for player in game.players), Viewpoint(*place)
    body = _table(page, rivalry, settled, wins, at)
    if digits > body.grid.most_digits:
        body = _table(page, rivalry, settled, wins, at._replace(digits=digits))
    hint, armed = _hint(rivalry, settled, last), at.seat is not None
    if at.seat is not None and body.names_shortened and not hint:
        hint = rivalry.name_of(game.players[at.seat])
    finished, paging = game.finished is not None, (body.earlier, body.later, body.left)
    fragments: tuple[Fragment, ...] = (
        chrome.header(page, rivalry.id, rivalry.name, game.number, game.rules, finished, can_undo),
        *body.fragments,
        chrome.strip(page, rivalry.id, (notice, hint, typed_sum), armed, can_redo, paging),
        keypad.small_keys(page, armed),
        keypad.big_key(page, main_key(game, body.over)),
    )
    box = None
    if body.armed and at.seat is not None:
        label = figure(game.rows[body.armed.row].scores[at.seat])
        control, box = armed_cell(page, body.grid, body.armed, at.seat - body.left, label, digits)
        fragments += (control,)
    return Scene("sheet", page.theme.paper, fragments, (game.id, len(game.rows))), box, body.grid.figure_size


def open_sheet(state: State, rivalry_id: str) -> State:
    """The game in progress, ready for its next score."""
    return state.home(Sheet(rivalry_id, arming=True))


def _last_game(state: State, game: Game) -> Game | None:
    """The game before this one, while this one's sheet is empty."""
    if (
        game.finished is not None
        or len(game.rows) > max(1, len(game.rules.row_names))
        or has_score(game.rows)
    ):
        return None
    return next(iter(state.records.finished_games(game.rivalry_id, 0, 1)), None)


def _hint(rivalry: Rivalry, game: Game, last: Game | None) -> str:
    if last:
        return finishing.outcome(rivalry, last, f"game {last.number}")
    if game.finished is None:
        return "The game is over." if is_over(game) else ""
    ahead = [game.players[seat] for seat in front_runners(game)]
    words = [finishing.outcome(rivalry, game)]
    if game.rules.ending != "none" and not is_over(game):
        words.append("stopped short of its ending")
    if game.winners and not any(player.id in game.winners for player in ahead):
        words.append(f"best total: {listed(map(rivalry.name_of, ahead))}")
    return " · ".join(filter(None, (*words, game.note)))
