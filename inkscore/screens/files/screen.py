"""Export, backup and import for a reader, which has no terminal. Files pass through one folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from inkscore.games.model import Rivalry
from inkscore.ink.canvas import Canvas, paragraph_height
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.base import Screen, State
from inkscore.screens.dialogs import CANCEL, closing, draw_dialog
from inkscore.screens.files.importing import choose_file
from inkscore.screens.files.work import back_up, export, folder_in_words
from inkscore.screens.widgets import Button, cut_footer, draw_button, draw_footer, draw_header

if TYPE_CHECKING:
    from inkscore.exchange.exporting import Format

Choice = tuple[Button, str]


def _draw_choices(canvas: Canvas, choices: Sequence[Choice], boxes: Sequence[Box]) -> None:
    """Each button with what it is for beside it."""
    page = canvas.page
    for (button, purpose), box in zip(choices, boxes, strict=False):
        place, beside = box.cut_left(page.unit(32), 2 * page.gap)
        draw_button(canvas, button, place.centred(h=page.button))
        canvas.paragraph(purpose, beside, page.body)


@dataclass(frozen=True)
class Files(Screen):
    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        footer, body = cut_footer(canvas, draw_header(canvas, "Files", "Backup and import"))
        canvas.rule_under(body.cut_top(page.heavy)[0], heavy=True)
        can_back_up = back_up if state.records.shelf() else None
        choices = (
            (
                Button("files:backup", "Back up", can_back_up, why_not="There is nothing to back up yet."),
                "Saves every rivalry and chouette in one new file.",
            ),
            (
                Button("files:import", "Import", choose_file),
                "Adds a .csv sheet, a .chouette log or a .json backup. Nothing here is replaced.",
            ),
        )
        rows = body.stack(page.unit(22))[:2]
        _draw_choices(canvas, choices, rows)
        for row in rows:
            canvas.rule_under(row)
        below = body.cut_top(2 * rows[0].h, 2 * page.gap)[1]
        for text, bold in (
            ("Backups and exports go to this folder, and imports come from it:", False),
            (folder_in_words(state), True),
            ("Reach a reader’s folder from a computer, over USB. To export a game, use its menu.", False),
        ):
            place, below = below.cut_top(
                min(below.h // 2, paragraph_height(text, body.w, page.body, bold)), page.gap
            )
            canvas.paragraph(text, place, page.body, bold, None if bold else page.theme.muted)
        draw_footer(canvas, footer, state.notice)
        return Scene("files", page.theme.paper, (canvas.done(),))


@dataclass(frozen=True)
class Export(Screen):
    """For a rivalry, the game given or else its latest with a score. For a chouette, the evening."""

    is_dialog = True

    record_id: str
    game_id: str | None = None

    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        record = next(each for each in state.records.shelf() if each.id == self.record_id)
        purposes: dict[Format, tuple[str, str]] = {
            "png": ("Picture", "To share"),
            "pdf": ("PDF", "To print"),
            "text": ("Text", "For a chat message"),
            "csv": ("CSV", "For a spreadsheet"),
        }
        if isinstance(record, Rivalry):
            purposes["json"] = "Backup", "All its games, for another inkscore"
        else:
            purposes["chouette"] = "Log", "Every action, for another inkscore"
        choices = [
            (Button(f"export:{form}", label, closing(export(record, self.game_id, form))), purpose)
            for form, (label, purpose) in purposes.items()
        ]
        step = page.button + page.gap
        body = draw_dialog(canvas, "Export", state.notice, step * len(choices) + page.button)
        boxes = body.stack(page.button, page.gap)
        _draw_choices(canvas, choices, boxes)
        draw_button(canvas, CANCEL, boxes[-1].cut_right(page.unit(32))[0])
        return Scene("export", page.theme.paper, (canvas.done(),))
