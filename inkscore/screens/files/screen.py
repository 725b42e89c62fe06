"""Backup and import for a reader, which has no terminal. Files pass through one folder."""

from dataclasses import dataclass

from inkscore.cards.owned import OWN_CARDS
from inkscore.games.records import of_kind
from inkscore.games.sheet.model import Rivalry
from inkscore.ink.canvas import Canvas, paragraph_height
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.files.importing import choose_file
from inkscore.screens.files.work import MANY_GAMES, NewFile, Steps, folder_in_words, saving
from inkscore.ui.header import draw_header
from inkscore.ui.state import Screen, State
from inkscore.ui.widgets import Button, cut_list, draw_footer, draw_list_row, draw_section
from inkscore.wording import gettext, ngettext, pgettext
from inkscore.wording.formats import day_of


@dataclass(frozen=True)
class Files(Screen):
    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        footer, body = cut_list(canvas, draw_header(canvas, gettext("Files"), gettext("Backup and import")))
        has_something = state.records.shelf_length() or state.records.setting(OWN_CARDS)
        back_up = Button(
            "files:backup",
            gettext("Back up"),
            saving(_whole_backup) if has_something else None,
            why_not=gettext("There is nothing to back up yet."),
            caption=gettext("Saves every rivalry and chouette in one new file."),
        )
        bring = Button(
            "files:import",
            pgettext("verb", "Import"),
            choose_file,
            caption=gettext("Adds a spreadsheet, plays from BG Stats or BoardGameGeek, a log or a backup."),
        )
        if state.services.download:
            # The browser's page lays a file chooser over the control with this id, and takes its taps.
            bring = bring._replace(id="upload", action=lambda state: state)
        every_game = Button(
            "files:all",
            gettext("Spreadsheet"),
            saving(_every_game) if state.records.outcomes() else None,
            why_not=gettext("No game has been finished yet."),
            caption=gettext("Saves every finished game as one CSV, which imports back."),
        )
        buttons = back_up, every_game, bring
        rows, below = body.cut_top(body.h * 11 // 20, page.gap)
        for button, box in zip(buttons, rows.rows(len(buttons)), strict=True):
            canvas.rule_under(box)
            arrow, words = box.cut_right(page.unit(6))
            canvas.icon("right", arrow, page.unit(5))
            draw_list_row(canvas, button, words, size=page.large)
        below = draw_section(canvas, below, gettext("Where files go")).cut_top(page.gap)[1]
        for text, bold in _whereabouts(state):
            place, below = below.cut_top(
                min(below.h // 2, paragraph_height(text, body.w, page.body, bold)), page.gap
            )
            canvas.paragraph(text, place, page.body, bold, None if bold else page.theme.muted)
        draw_footer(canvas, footer, state.notice)
        return canvas.scene("files")


def _whereabouts(state: State) -> list[tuple[str, bool]]:
    """Says where files go, in paragraphs that may be bold."""
    if state.services.download:
        return [
            (gettext("Backups and exports download to this device. To export a game, use its menu."), False)
        ]
    return [
        (gettext("Backups and exports go to this folder, and imports come from it:"), False),
        (folder_in_words(state), True),
        (
            gettext("Reach a reader’s folder from a computer, over USB. To export a game, use its menu."),
            False,
        ),
    ]


def _gathering(state: State) -> Steps[None]:
    games = sum(outcome.games for outcome in state.records.outcomes())
    if games > MANY_GAMES:
        yield ngettext("Gathering {count} game", "Gathering {count} games", games)


def _every_game(state: State) -> Steps[NewFile]:
    from inkscore.exchange.exporting import games_csv_of

    yield from _gathering(state)
    rivalries = of_kind(Rivalry, state.records.shelf())
    return f"inkscore games {day_of(state.now)}", ".csv", games_csv_of(state.records, rivalries)


def _whole_backup(state: State) -> Steps[NewFile]:
    from inkscore.exchange.backup.writing import backup_pieces

    yield from _gathering(state)
    return f"inkscore backup {day_of(state.now)}", ".json", backup_pieces(state.records)
