"""The evening round by round, and one round action by action."""

from dataclasses import dataclass

from inkscore.games.chouette import words
from inkscore.games.chouette.money import points_in_words, signed_money
from inkscore.games.chouette.replay import evening_of, finished_round, round_steps
from inkscore.games.chouette.state import earnings
from inkscore.ink.canvas import Canvas
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.base import Screen, State, opening
from inkscore.screens.chouette.rows import Row, draw_long_list, draw_rows, squeezed
from inkscore.screens.widgets import Button, draw_header


@dataclass(frozen=True)
class History(Screen):
    session_id: str
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas, session = Canvas(page), state.records.session(self.session_id)
        evening = evening_of(session)
        count = evening.rounds_played + 1

        def row_at(index: int) -> Row:
            number = count - index
            show = Button(
                f"round:{number}",
                f"Round {number}",
                opening(RoundHistory(self.session_id, number)),
                icon="right",
            )
            played = finished_round(session, number)
            if played is None:
                return Row(
                    f"Round {number}",
                    "Not begun" if evening.round.phase == "waiting" else "In play",
                    buttons=(show,),
                )
            halves, cents = earnings(played)[played.box]
            box = f"Box: {played.box}" + f", with {played.partner}" * bool(played.partner)
            return Row(
                f"Round {number}",
                box,
                signed_money(cents, evening.settings.currency),
                points_in_words(halves),
                (show,),
            )

        area = draw_header(canvas, "History", session.name)
        draw_long_list(
            canvas, area, count, row_at, self.first, state.notice, "The figures are the box’s own."
        )
        return Scene("chouette-history", page.theme.paper, (canvas.done(),))


@dataclass(frozen=True)
class RoundHistory(Screen):
    session_id: str
    number: int
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas, session = Canvas(page), state.records.session(self.session_id)
        evening = evening_of(session)
        rows = []
        played = finished_round(session, self.number) or evening.round
        if played.phase != "waiting":
            notes = {played.box: "Box"} | {game.name: words.status(played, game) for game in played.games}
            won = earnings(played)
            for name, note in notes.items():
                halves, cents = won[name]
                note = squeezed(note, (played.box, name), page.small, page.area.w * 3 // 5)
                rows.append(
                    Row(name, note, signed_money(cents, evening.settings.currency), points_in_words(halves))
                )
        for before, move, _ in round_steps(session, self.number):
            sentence = words.describe(before, move) + f" · from {move.seat}’s phone" * bool(move.seat)
            rows.append(
                Row(squeezed(sentence, before.accounts, page.small, page.area.w * 3 // 2), bold=False)
            )
        area = draw_header(canvas, f"Round {self.number}", "What each player made, then every action")
        steps = [
            Button(
                id,
                label,
                self.setting(number=number, first=0) if 0 < number <= evening.rounds_played + 1 else None,
            )
            for id, label, number in (
                ("earlier", "Previous", self.number - 1),
                ("later", "Next", self.number + 1),
            )
        ]
        draw_rows(
            canvas, area, rows, self.first, state.notice, "" if rows else "Nothing has happened yet.", steps
        )
        return Scene("chouette-round", page.theme.paper, (canvas.done(),))
