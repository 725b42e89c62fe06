"""Choosing a file from the folder, and importing it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from inkscore.games.model import Rules
from inkscore.games.names import tidy
from inkscore.ink.canvas import Canvas
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.base import Action, Screen, State, opening
from inkscore.screens.dialogs import Question, confirming, message
from inkscore.screens.files.work import folder_in_words, slowly
from inkscore.screens.number_entry import NumberEntry
from inkscore.screens.widgets import Button, cut_footer, draw_footer, draw_header, paging, turn_to

if TYPE_CHECKING:
    from pathlib import Path

    from inkscore.exchange.folder import Kind

_KINDS = {"sheet": "Scoresheet", "log": "Chouette", "backup": "Backup"}


def choose_file(state: State) -> State:
    from inkscore.exchange.folder import importable_files, kind_of
    from inkscore.exchange.reading import blaming

    folder = state.services.files()
    with blaming(folder):
        files = tuple((path, kind_of(path)) for path in importable_files(folder))
    if not files:
        text = f"Copy a .csv, .chouette or .json file into {folder_in_words(state)}, then try again."
        return state.push(message("Nothing to import", text))
    return state.push(FileList(files))


@dataclass(frozen=True)
class FileList(Screen):
    files: "tuple[tuple[Path, Kind], ...]"
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        footer, body = cut_footer(canvas, draw_header(canvas, "Import", "The newest file first"))
        rule, body = body.cut_top(page.heavy)
        canvas.rule_under(rule, heavy=True)
        shown = paging(len(self.files), self.first, body.stack(page.list_row), turn_to)
        for number, ((path, kind), box) in enumerate(shown.of(self.files), shown.first + 1):
            aside, place = box.cut_right(page.unit(26), page.gap)
            canvas.text(tidy(path.name), place, page.body, bold=True, least=page.small)
            canvas.text(_KINDS[kind], aside, page.small, tone=page.theme.muted, align="right")
            canvas.rule_under(box)
            canvas.control(f"file:{number}", tidy(path.name), box, _asking(path, kind))
        draw_footer(canvas, footer, state.notice, "Tap a file to import it.", shown.arrows)
        return Scene("import", page.theme.paper, (canvas.done(),))


def _asking(path: "Path", kind: "Kind") -> Action:
    title = f"Import {tidy(path.name)}?"
    if kind == "sheet":
        answers = (
            Button("import:highest", "Highest wins", _importing(path, Rules())),
            Button("import:lowest", "Lowest wins", _importing(path, Rules(lowest_wins=True))),
            Button("import:limit", "Out at a limit", _asking_limit(path)),
        )
        text = "It becomes a new rivalry, whose rules you can change later."
        return opening(Question(title, text, answers))
    text = "It becomes a new chouette." if kind == "log" else "Its games are added to those that are here."
    return confirming(title, text, "Import", _importing(path, Rules()))


def _asking_limit(path: "Path") -> Action:
    def accept(state: State, limit: int) -> State:
        from inkscore.exchange.importing import rules_to_limit

        return _importing(path, rules_to_limit(limit))(state)

    text = "A player is out at this total or more, and the lowest wins. Blanks become 0."
    return opening(NumberEntry("Limit", text, accept, signed=False))


def _importing(path: "Path", rules: Rules) -> Action:
    def work(state: State) -> State:
        from inkscore.exchange.importing import plan_import, read_file

        plan = plan_import(state.records, read_file(path, state.now, rules), state.now)
        return state.home(message("Import", plan.report)).then(*plan.changes)

    return slowly(work, "Nothing was imported")
