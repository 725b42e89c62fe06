"""Everyone ranked, at the end of a game. After a tie it first asks who won."""

from dataclasses import dataclass
from functools import partial

from inkscore.games.endings import Placing, front_runners, ranking, rules_in_words
from inkscore.games.model import Game
from inkscore.games.names import counted, figure, listed
from inkscore.games.records import Step
from inkscore.games.totals import round_number, totals
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens import finishing, links
from inkscore.screens.base import Screen, State
from inkscore.screens.scoreboard import Board, Standing
from inkscore.screens.undo import undo_buttons
from inkscore.screens.widgets import (
    Button,
    button_width,
    draw_button,
    draw_buttons,
    draw_footer,
    draw_header,
    paging,
    turn_to,
)


@dataclass(frozen=True)
class Results(Screen):
    rivalry_id: str
    game_id: str
    token: str = ""  # of the step that ended the game, which the choice of a winner joins
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        rivalry, stored = state.records.rivalry(self.rivalry_id), state.records.game(self.game_id)
        game, undecided = finishing.to_record(state, stored), stored.finished is None
        names, tied = rivalry.names_in(game), front_runners(game) if undecided else ()

        counts = not game.rules.row_names and game.rules.ending != "rounds"
        rounds = f" · {counted(round_number(game, len(game.rows)), 'round')}" * counts
        subtitle = f"Game {game.number}{rounds} · {rules_in_words(game.rules)}"
        sheet = Button("sheet", "Sheet", State.pop if undecided else partial(_correct, game))
        menu = [Button("chart", "Chart", partial(links.chart, game=stored))]
        menu.append(Button("export", "Export", partial(links.export_game, game=stored)))
        area = draw_header(canvas, rivalry.name, subtitle, [undo_buttons(state, rivalry.id)[0], sheet], menu)

        call_out, area = area.cut_top(page.unit(14 if page.landscape else 22), page.gap)
        if undecided:
            canvas.frame(call_out, page.radius, page.heavy)
            who = listed(names[seat] for seat in tied) if len(tied) == 2 else f"{len(tied)} players"
            words = (
                f"Who won? {who} are tied on {figure(totals(game)[tied[0]])}."
                if len(tied) > 1 and totals(game)[tied[0]] is not None
                else "Who won?"
            )
            size = page.large if width_of(words, page.large, True) < call_out.w * 3 // 2 else page.body
            canvas.paragraph(words, call_out.inset(page.margin, 0), size, True, align="centre")
        else:
            canvas.slab(call_out, page.radius)
            words, inside = finishing.outcome(rivalry, game), call_out.inset(page.margin, 0)
            canvas.text(words, inside, page.unit(10), True, page.theme.paper, "centre", page.body)

        actions, area = area.cut_bottom(page.list_row, page.gap)
        draw_buttons(canvas, self._actions(stored, tied), actions, pill=False)
        placings = ranking(game)
        footer, above = area.cut_bottom(page.button, page.gap // 2)
        area = area if area.h >= len(names) * page.button and not state.notice else above
        rows = paging(
            len(placings),
            self.first,
            area.stack(max(page.button, min(page.unit(17), area.h // len(names)))),
            turn_to,
        )
        room = max(width_of(figure(each.total), page.figure, True) for each in placings)
        for placing, box in rows.of(placings):
            choose = partial(self._decide, stored, (placing.seat,))
            pick = Button(f"winner:{placing.seat + 1}", f"{names[placing.seat]} won", choose, "main")
            _draw_placing(
                canvas, box, placing, names[placing.seat], room, pick if placing.seat in tied else None
            )
        draw_footer(canvas, footer, state.notice, buttons=rows.arrows)
        return Scene("results", page.theme.paper, (canvas.done(),), undecided)

    def _actions(self, game: Game, tied: tuple[int, ...]) -> tuple[Button, ...]:
        if game.finished is None:
            return (
                Button("winner:shared", "Shared win", partial(self._decide, game, tied)),
                Button(
                    "winner:other",
                    "Other result",
                    partial(finishing.choose_winner, game=game, token=self.token),
                ),
            )
        return (
            Button("new-game", "New game", partial(_set_up, self.rivalry_id)),
            Button(
                "again",
                "Play again",
                partial(links.sheet, rivalry_id=self.rivalry_id),
                "main",
                keys=("enter",),
            ),
        )

    def _decide(self, game: Game, seats: tuple[int, ...], state: State) -> State:
        return finishing.record(state, game, tuple(game.players[seat].id for seat in seats), self.token)

    def travelled(self, state: State, step: Step) -> State:
        state = links.sheet(state, self.rivalry_id)
        return state.screen.travelled(state, step)

    def board(self, state: State) -> Board:
        rivalry, game = state.records.rivalry(self.rivalry_id), state.records.game(self.game_id)
        names = rivalry.names_in(game)
        standings = (
            Standing(names[each.seat], figure(each.total) or "–", each.place == 1, each.out)
            for each in ranking(game)
        )
        return Board(rivalry.name, f"Game {game.number} · over", tuple(standings))


def _correct(game: Game, state: State) -> State:
    return links.game_sheet(state, game)


def _set_up(rivalry_id: str, state: State) -> State:
    from inkscore.screens.new_rivalry import NewRivalry

    return state.home(NewRivalry.like(state.records.rivalry(rivalry_id)))


def _draw_placing(
    canvas: Canvas, box: Box, placing: Placing, name: str, room: int, pick: Button | None
) -> None:
    page = canvas.page
    canvas.rule_under(box)
    place, line = box.cut_left(page.unit(9), page.gap)
    canvas.text(str(placing.place), place, page.large, tone=page.theme.muted, align="centre")
    total, line = line.cut_right(room + page.gap, page.margin)
    canvas.figure(figure(placing.total), total.cut_right(page.gap)[1], page.figure, bold=True)
    if pick:
        place, line = line.cut_right(min(line.w // 2, max(page.unit(32), button_width(page, pick))), page.gap)
        draw_button(canvas, pick, place.centred(h=max(page.touch, min(page.button, box.h - page.gap))))
    elif placing.won or placing.out:
        word = (
            "winner"
            if placing.won
            else f"out in round {placing.last_round}"
            if placing.last_round
            else "eliminated"
        )
        chip, line = line.cut_right(width_of(word, page.small, True) + page.margin, page.gap)
        chip = chip.centred(h=page.small * 7 // 4)
        if placing.won:
            canvas.slab(chip, page.line)
        else:
            canvas.frame(chip, page.line, page.line)
        canvas.text(word, chip, page.small, True, page.theme.paper if placing.won else None, "centre")
    canvas.text(
        name, line, page.title, placing.won, page.theme.muted if placing.out else None, least=page.body
    )
