"""The dialog that records who won. It proposes a lone leader, and never chooses in a tie."""

from dataclasses import dataclass

from inkscore.games.endings import front_runners
from inkscore.games.names import figure, listed
from inkscore.games.totals import eliminated, totals
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box, parts_of
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens import finishing
from inkscore.screens.base import Screen, State
from inkscore.screens.dialogs import CANCEL, dialog_width, draw_dialog
from inkscore.screens.widgets import Button, draw_buttons


@dataclass(frozen=True)
class Winner(Screen):
    is_dialog = True

    game_id: str
    drop: bool = False  # the open round is left out
    token: str = ""
    chosen: tuple[str, ...] | None = None  # None until the user chooses; empty for no winner
    sharing: bool = False

    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        stored = state.records.game(self.game_id)
        game = finishing.to_record(state, stored, self.drop)
        names, ahead = state.records.rivalry(game.rivalry_id).names_in(game), front_runners(game)
        chosen, sharing, out = self.chosen, self.sharing, eliminated(game)
        if chosen is None and not sharing:
            if stored.finished is not None and not self.token:
                chosen, sharing = game.winners, len(game.winners) > 1
            elif len(ahead) == 1:
                chosen = (game.players[ahead[0]].id,)

        text = (
            f"{names[ahead[0]]} leads."
            if len(ahead) == 1
            else f"{listed(names[seat] for seat in ahead)} are tied."
        )
        text = (
            "Choose everyone who shares the win."
            if sharing
            else text
            if 0 < len(ahead) < 4
            else "It is a tie."
        )
        across = parts_of(len(names), 4 if page.landscape else 6)
        down, step = parts_of(len(names), across), page.button + page.gap
        title = f"Who won game {game.number}?"
        body = draw_dialog(
            canvas, title, state.notice or text, (down + 2) * step + page.gap, dialog_width(page)
        )
        grid, rest = body.cut_top(down * step - page.gap, page.gap * 3 // 2)
        for seat, (player, box) in enumerate(
            zip(game.players, grid.grid(across, down, page.gap), strict=False)
        ):
            picked = player.id in (chosen or ())
            others = tuple(each for each in chosen or () if each != player.id)
            after = (others if picked else (*others, player.id)) if sharing else (player.id,)
            _draw_player(
                canvas,
                box,
                names[seat] + " (out)" * (seat in out),
                figure(totals(game)[seat]),
                seat in ahead,
                picked,
            )
            canvas.control(
                f"winner:{seat + 1}", names[seat], box, self.setting(chosen=after or None, sharing=sharing)
            )

        tied = tuple(game.players[seat].id for seat in ahead)
        share = self.setting(
            sharing=not sharing, chosen=None if sharing else tied if len(tied) > 1 else chosen or None
        )
        nobody = self.setting(sharing=False, chosen=())
        choices = (
            Button("winner:shared", "Shared win", share, "chosen" if sharing else "plain"),
            Button("winner:none", "No winner", nobody, "chosen" if chosen == () else "plain"),
        )
        draw_buttons(canvas, choices, rest.cut_top(page.button)[0], pill=False)

        def confirm(state: State) -> State:
            winners = tuple(player.id for player in game.players if player.id in (chosen or ()))
            return finishing.record(state.pop(), stored, winners, self.token, self.drop)

        ready = chosen is not None and (len(chosen) > 1 or not sharing)
        why_not = "Choose two or more." if sharing else "Choose a winner first."
        done = Button(
            "confirm", "Record", confirm if ready else None, "main", keys=("enter",), why_not=why_not
        )
        draw_buttons(canvas, (CANCEL, done), rest.cut_bottom(page.button + page.gap // 2)[0])
        return Scene("finish", page.theme.paper, (canvas.done(),))


def _draw_player(canvas: Canvas, box: Box, name: str, total: str, leads: bool, picked: bool) -> None:
    page = canvas.page
    tone = page.theme.paper if picked else None
    if picked:
        canvas.slab(box, page.radius)
    else:
        canvas.frame(box, page.radius, page.line)
    mark, line = box.inset(page.gap, 0).cut_left(page.body, page.gap // 2)
    if picked or leads:
        canvas.icon("tick" if picked else "diamond", mark, page.body, tone)
    size = max(page.least_figure, page.unit(4.8))
    number, line = line.cut_right(width_of(total, size, True), page.gap)
    canvas.figure(total, number, size, True, tone)
    canvas.text(name, line, size, picked, tone, least=page.small)
