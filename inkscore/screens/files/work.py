"""The slow actions behind the file screens. The code for each format is imported when it is first used."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from inkscore.games.chouette.session import Session
from inkscore.games.errors import Refused
from inkscore.games.model import Rivalry
from inkscore.games.names import tidy
from inkscore.ink.canvas import Canvas
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.base import Action, Request, Screen, State
from inkscore.screens.dialogs import draw_dialog, message

if TYPE_CHECKING:
    from inkscore.exchange.exporting import Format


@dataclass(frozen=True)
class Working(Screen):
    is_dialog = True

    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        draw_dialog(canvas, "One moment", "Keep the reader on.", 0)
        return Scene("working", page.theme.paper, (canvas.done(),))


def slowly(work: Action, failure: str) -> Action:
    """Says that work is under way, does it, and explains a refusal under the title `failure`."""

    def do_it(state: State) -> State:
        try:
            return work(state.pop())
        except Refused as problem:
            return state.swap(message(failure, str(problem)))

    return lambda state: state.push(Working()).then(Request.DRAW, do_it)


def folder_in_words(state: State) -> str:
    return tidy(str(state.services.files()))


def _saving(make: Callable[[State], tuple[str, str, bytes]]) -> Action:
    """`make` gives the file's name, ending and content."""

    def save(state: State) -> State:
        from inkscore.exchange.folder import save_new
        from inkscore.exchange.reading import blaming

        folder = state.services.files()
        with blaming(folder):
            path = save_new(folder, *make(state))
        return state.push(message("Saved", f"{path.name}\nin {folder_in_words(state)}"))

    return slowly(save, "Nothing was saved")


def _day(seconds: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(seconds))


def _whole_backup(state: State) -> tuple[str, str, bytes]:
    from inkscore.exchange.backup import backup_of, write_backup

    return f"inkscore backup {_day(state.now)}", ".json", write_backup(backup_of(state.records))


back_up = _saving(_whole_backup)


def export(record: Rivalry | Session, game_id: str | None, form: "Format") -> Action:
    def make(state: State) -> tuple[str, str, bytes]:
        from inkscore.exchange import exporting
        from inkscore.exchange.backup import backup_of, write_backup

        records, suffix = state.records, exporting.SUFFIXES[form]
        if isinstance(record, Session):
            return f"{record.name} {_day(record.started)}", suffix, exporting.export_session(record, form)
        if form == "json":
            return (
                f"{record.name} backup {_day(state.now)}",
                suffix,
                write_backup(backup_of(records, [record])),
            )
        game = records.game(game_id) if game_id else exporting.game_to_export(records, record)
        return f"{record.name} game {game.number}", suffix, exporting.export_game(record, game, form)

    return _saving(make)
