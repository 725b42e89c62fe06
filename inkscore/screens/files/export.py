"""The dialog that writes a game, a tally, an evening or a season to a file."""

from dataclasses import dataclass, replace

from inkscore.exchange.exporting import (
    SUFFIXES,
    Format,
    Pick,
    games_csv_of,
    making,
    pick,
    subject_of,
    title_of,
)
from inkscore.games.sheet.model import Rivalry
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import parts_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.files.work import NewFile, Steps, at_once, saving
from inkscore.ui.dialogs import CANCEL, closing, draw_dialog
from inkscore.ui.forms import choice
from inkscore.ui.routes import ToShare
from inkscore.ui.state import Action, Screen, State, going, showing
from inkscore.ui.widgets import Button, draw_buttons, draw_list_row
from inkscore.wording import Words, gettext, pgettext, phrase, pphrase
from inkscore.wording.formats import day_of

_FOR_EVERYTHING: dict[Format, tuple[Words, Words]] = {
    "png": (phrase("Picture"), phrase("To share")),
    "pdf": ("PDF", phrase("To print")),
    "text": (phrase("Text"), phrase("For a chat message")),
    "csv": ("CSV", phrase("For a spreadsheet")),
}


def _purposes(picked: Pick) -> dict[Format, tuple[Words, Words]]:
    """Lists the formats on offer, each with its label and what it is for."""
    purposes = dict(_FOR_EVERYTHING)
    if isinstance(picked.record, Rivalry):
        purposes["json"] = pphrase("noun", "Backup"), phrase("All its games")
        if picked.game is None:
            purposes["bgsplay"] = phrase("BG Stats"), phrase("All its finished games")
        elif picked.game.finished is not None:
            purposes["bgsplay"] = phrase("BG Stats"), phrase("This game, as a play")
    elif not picked.is_all:
        purposes["chouette"] = pphrase("noun", "Log"), phrase("Every action")
    return purposes


@dataclass(frozen=True)
class Export(Screen):
    """For a rivalry, the game given or else its latest with a score. For a chouette, the evening."""

    is_dialog = True

    record_id: str
    game_id: str | None = None
    is_all: bool = False  # the tally or the season instead

    def view(self, state: State, page: Page) -> Scene:
        canvas, records = Canvas(page), state.records
        picked = pick(records, self.record_id, self.game_id, self.is_all)
        is_rivalry, purposes = isinstance(picked.record, Rivalry), _purposes(picked)
        choices = [
            (Button(f"export:{form}", label, closing(self._export(form))), purpose)
            for form, (label, purpose) in purposes.items()
        ]
        if is_rivalry and self.is_all:
            every_game = Button("export:all", gettext("Every game"), closing(saving(self._every_game)))
            choices.append((every_game, gettext("As one CSV that imports back")))
        foot = [
            CANCEL,
            Button(
                "share",
                pgettext("verb", "Share"),
                closing(going(ToShare(self.record_id, self.game_id, self.is_all))),
            ),
        ]
        if not is_rivalry:
            scopes = [("export:evening", gettext("Evening")), ("export:season", gettext("Season"))]
        elif records.finished_count(self.record_id):
            scopes = [
                ("export:game", pgettext("export one game that was played", "Game")),
                ("export:tally", gettext("Tally")),
            ]
        else:
            scopes = []
        tabs = [
            choice(id, label, self.is_all == is_all, showing(replace(self, is_all=is_all)))
            for (id, label), is_all in zip(scopes, (False, True), strict=False)
        ]

        across = 2 if page.landscape else 1
        lines, step = parts_of(len(choices), across), page.button + page.gap
        height = page.button * lines + step * (1 + bool(tabs))
        body = draw_dialog(
            canvas, pgettext("verb", "Export"), state.notice or f"{title_of(records, picked)}.", height
        )
        if tabs:
            top, body = body.cut_top(page.button, page.gap)
            draw_buttons(canvas, tabs, top)
        bottom, body = body.cut_bottom(page.button, page.gap)
        cells = (cell for row in body.rows(lines) for cell in row.columns(across, 2 * page.gap))
        for (button, purpose), cell in zip(choices, cells, strict=False):
            draw_list_row(canvas, button, cell, purpose)
        draw_buttons(canvas, foot, bottom)
        return canvas.scene("export")

    def _every_game(self, state: State) -> Steps[NewFile]:
        rivalry = state.records.rivalry(self.record_id)
        return (yield from at_once((f"{rivalry.name} games", ".csv", games_csv_of(state.records, [rivalry]))))

    def _export(self, form: Format) -> Action:
        def make(state: State) -> Steps[NewFile]:
            if form == "json":
                from inkscore.exchange.backup.writing import backup_pieces

                rivalry = state.records.rivalry(self.record_id)
                return (
                    f"{rivalry.name} backup {day_of(state.now)}",
                    ".json",
                    backup_pieces(state.records, [rivalry]),
                )
            subject = subject_of(
                state.records, pick(state.records, self.record_id, self.game_id, self.is_all)
            )
            return subject.stem, SUFFIXES[form], (yield from making(subject, form))

        return saving(make)
