"""A sheet's header, and the strip between its rounds and its keys."""

from collections.abc import Callable
from functools import lru_cache, partial

from inkscore.games.endings import rules_in_words
from inkscore.games.model import Game, Rules
from inkscore.ink.canvas import Canvas
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment
from inkscore.screens import corrections, finishing, links
from inkscore.screens.base import State
from inkscore.screens.sheet.editing import editor, leaving, press, scroll, stepping_out
from inkscore.screens.sheet.keypad import NO_CELL
from inkscore.screens.sheet.layout import areas
from inkscore.screens.undo import redo_button, undo_button
from inkscore.screens.widgets import BACK, Button, button_width, draw_footer, draw_header, page_arrows


def _on_game(id: str, label: str, action: Callable[[State, Game], State]) -> Button:
    return Button(id, label, stepping_out(lambda state: action(state, editor(state).game(state))))


@lru_cache(maxsize=4)
def header(
    page: Page, rivalry_id: str, name: str, number: int, rules: Rules, finished: bool, can_undo: bool
) -> Fragment:
    canvas = Canvas(page)
    chart = _on_game("chart", "Chart", links.chart)
    export = _on_game("export", "Export", links.export_game)
    if finished:
        buttons = [_on_game("winner", "Winner", finishing.choose_winner), chart]
        menu = [
            _on_game("results", "Results", finishing.show_results),
            _on_game("note", "Note", finishing.edit_note),
            export,
            _on_game("resume", "Resume", corrections.ask_to_resume),
            _on_game("delete", "Delete game", finishing.delete),
        ]
    else:
        buttons = [
            _on_game("standings", "Standings", links.standings),
            _on_game("finish", "Finish", finishing.begin),
            _on_game("table", "Table", lambda state, game: links.table(state, game.rivalry_id)),
        ]
        menu = [
            _on_game("scoreboard", "Scoreboard", links.scoreboard),
            chart,
            export,
            *(
                each._replace(action=each.action and stepping_out(each.action))
                for each in links.set_up(rivalry_id)
            ),
            _on_game("reset", "Reset game", finishing.reset),
        ]
    subtitle = f"Game {number}{' · finished' * finished} · {rules_in_words(rules)}"
    undo, back = undo_button(rivalry_id, can_undo), BACK._replace(action=leaving(State.pop))
    draw_header(canvas, name, subtitle, [undo, *buttons], menu, back)
    return canvas.done()


@lru_cache(maxsize=4)
def strip(
    page: Page,
    rivalry_id: str,
    words: tuple[str, str, str],
    armed: bool,
    can_redo: bool,
    paging: tuple[int | None, int | None, int],
) -> Fragment:
    """`words` are the notice, a hint and the sum in the armed cell. `paging` is where the arrows lead."""
    canvas, box = Canvas(page), areas(page).strip
    (notice, hint, typed_sum), (earlier, later, left) = words, paging
    buttons = [
        Button(
            "sum",
            "Sum",
            partial(press, "plus") if armed else None,
            why_not=NO_CELL,
        )
    ]
    if earlier is not None or later is not None:
        buttons[:0] = page_arrows(*(None if top is None else scroll(top, left) for top in (earlier, later)))
    if can_redo or notice.startswith("Undid"):
        # Beside "Undid" it is only greyed when typing ends redo, so that the words stay where they are.
        buttons.insert(0, redo_button(rivalry_id, can_redo))
    if notice or not typed_sum:
        draw_footer(canvas, box, notice, hint, buttons)
    else:
        draw_footer(canvas, box, "", "", buttons)
        box = box.cut_right(sum(button_width(page, each) + page.gap for each in buttons))[1]
        parts = typed_sum.split(" ")
        while len(parts) > 3 and width_of(" ".join(parts), page.body) > box.w:
            parts[:2] = ["…"]
        canvas.figure(" ".join(parts), box, page.body, tone=page.theme.solid, align="left", crisp=True)
    return canvas.done()
