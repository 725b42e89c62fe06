"""A rivalry's rules: who wins, when a game ends, and the aids beside the sheet."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Any

from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_NAMED_ROWS, MAX_ROUNDS, Ending, Rivalry
from inkscore.games.names import counted, figure, listed
from inkscore.games.rivalry import with_rules
from inkscore.ink.canvas import Canvas
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.amending import amended, game_of, rivalry_of
from inkscore.screens.base import Action, Screen, State, opening
from inkscore.screens.forms import (
    Field,
    ListEditor,
    choice,
    draw_field,
    draw_list_editor,
    field_height,
    swapped,
)
from inkscore.screens.number_entry import NumberEntry
from inkscore.screens.text_entry import TextEntry
from inkscore.screens.widgets import Button, cut_footer, draw_footer, draw_header, paging, turn_to

_DONE = Button("done", "Done", State.pop, "main", keys=("enter",))

# Its button, its goal's name, the usual goal, and what it means.
_ENDINGS: dict[Ending, tuple[str, str, int, str]] = {
    "none": ("Never", "", 0, "A game goes on until you finish it."),
    "limit": ("Limit", "Limit", 100, "A total at or above the limit is out. The lowest wins."),
    "target": ("Target", "Target", 500, "The game ends when a total reaches the target. The highest wins."),
    "rounds": ("Rounds", "Rounds", 10, "The game ends after this many rounds."),
}


def _changed(rivalry_id: str, state: State, **rules: Any) -> State:
    rivalry = rivalry_of(state, rivalry_id)
    return amended(state, with_rules(rivalry, rivalry.rules._replace(**rules)), "the change of rules")


def direction_field(rivalry: Rivalry) -> Field:
    lowest, change = rivalry.rules.lowest_wins, partial(_changed, rivalry.id)
    return Field(
        "Winner",
        (
            choice("highest", "Highest", not lowest, partial(change, lowest_wins=False)),
            choice("lowest", "Lowest", lowest, partial(change, lowest_wins=True)),
        ),
    )


def _switch(rivalry: Rivalry, label: str, rule: str, off: str, on: str) -> Field:
    def turn(value: bool, state: State) -> State:
        return _changed(rivalry.id, state, **{rule: value})

    buttons = (
        choice(
            f"{rule.replace('_', '-')}:{'on' if value else 'off'}",
            words,
            getattr(rivalry.rules, rule) == value,
            partial(turn, value),
        )
        for value, words in ((False, off), (True, on))
    )
    return Field(label, tuple(buttons))


def _fields(rivalry: Rivalry) -> list[Field]:
    rules, fields = rivalry.rules, [direction_field(rivalry)]
    if not rules.row_names:
        endings = []
        for ending, (label, _, usual, _) in _ENDINGS.items():
            goal = rules.goal if ending == rules.ending else usual
            action = partial(_changed, rivalry.id, ending=ending, goal=goal)
            endings.append(choice(f"ending:{ending}", label, ending == rules.ending, action))
        fields.append(Field("Ends", tuple(endings)))
    if rules.ending != "none":
        fields.append(Field(_ENDINGS[rules.ending][1], Button("goal", str(rules.goal), _ask_goal(rivalry))))
    if rules.ending == "limit":
        fields.append(_switch(rivalry, "When one is out", "play_on", "Stop", "Play on"))
    rows = counted(len(rules.row_names), "named row") if rules.row_names else "Numbered rounds"
    sums = listed(map(figure, rules.round_sums), "or") or "Not checked"
    return [
        *fields,
        Field("Rows", Button("rows", rows, opening(RowNames(rivalry.id)))),
        _switch(rivalry, "Dealer mark", "dealer_mark", "Off", "On"),
        Field("Round sum", Button("round-sums", sums, _ask_sums(rivalry))),
    ]


@dataclass(frozen=True)
class RulesForm(Screen):
    rivalry_id: str
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas, rivalry = Canvas(page), rivalry_of(state, self.rivalry_id)
        area = draw_header(canvas, "Rules", rivalry.name, [_DONE])
        canvas.rule_under(area.cut_top(page.heavy)[0], heavy=True)
        footer, area = cut_footer(canvas, area.cut_top(page.heavy)[1])
        fields = _fields(rivalry)
        height = max(field_height(canvas), min(page.unit(16), area.h // 7))
        rows = paging(len(fields), self.first, area.stack(height), turn_to)
        for field, box in rows.of(fields):
            draw_field(canvas, box, field)
        draw_footer(
            canvas,
            footer,
            state.notice,
            _waiting(state, rivalry) or _ENDINGS[rivalry.rules.ending][3],
            rows.arrows,
        )
        return Scene("rules", page.theme.paper, (canvas.done(),))


def _waiting(state: State, rivalry: Rivalry) -> str:
    game = game_of(state, rivalry)
    return "The game in progress keeps its rows. This applies from the next one." * bool(
        game and game.rules != rivalry.rules
    )


def _ask_goal(rivalry: Rivalry) -> Action:
    rules = rivalry.rules

    def accept(state: State, goal: int) -> State:
        if goal < 1:
            raise Refused("It must be 1 or more.")
        if rules.ending == "rounds" and goal > MAX_ROUNDS:
            raise Refused(f"A game holds {MAX_ROUNDS:,} rounds at most.")
        return _changed(rivalry.id, state, goal=goal)

    _, title, _, meaning = _ENDINGS[rules.ending]
    return opening(NumberEntry(title, meaning, accept, Entry.of(rules.goal), signed=False))


def _ask_sums(rivalry: Rivalry) -> Action:
    def accept(state: State, text: str) -> State:
        words = [
            word
            for word in re.split(r"[ ;/]+|,(?![0-9]{3}\b)", text.replace("−", "-"))
            if word not in ("", "or")
        ]
        if len(words) > 6 or not all(re.fullmatch(r"-?[0-9]{1,6}", word) for word in words):
            raise Refused("Type up to six whole numbers, with spaces between them.")
        return _changed(rivalry.id, state, round_sums=tuple(dict.fromkeys(map(int, words))))

    hint = "What a round may add up to, such as 26 78. Leave it empty for no check."
    text = " ".join(map(str, rivalry.rules.round_sums))
    return opening(TextEntry("Round sum", accept, text, hint, may_be_empty=True))


@dataclass(frozen=True)
class RowNames(Screen):
    rivalry_id: str
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas, rivalry = Canvas(page), rivalry_of(state, self.rivalry_id)
        names, change = rivalry.rules.row_names, partial(_changed, rivalry.id)

        def rename(index: int) -> Action:
            def accept(state: State, name: str) -> State:
                return change(state, row_names=(*names[:index], name, *names[index + 1 :]))

            return opening(TextEntry(f"Rename {names[index]}", accept, names[index]))

        numbered = Button("numbered", "Numbered rounds", partial(change, row_names=()) if names else None)
        area = draw_header(canvas, "Named rows", rivalry.name, [_DONE], [numbered])
        editor = ListEditor(
            "row",
            names,
            rename,
            swap_with_next=lambda index: partial(change, row_names=swapped(names, index)),
            remove=lambda index: partial(change, row_names=names[:index] + names[index + 1 :]),
            add=Button("add", "Add a row", opening(TextEntry("New rows", self._add, progress=self._so_far))),
        )
        hint = "Tap a name to change it." if names else "With no named rows, the sheet counts rounds."
        draw_list_editor(canvas, area, editor, self.first, state.notice, _waiting(state, rivalry) or hint)
        return Scene("row-names", page.theme.paper, (canvas.done(),))

    def _so_far(self, state: State) -> str:
        return ", ".join(rivalry_of(state, self.rivalry_id).rules.row_names[-6:])

    def _add(self, state: State, name: str) -> State:
        names = rivalry_of(state, self.rivalry_id).rules.row_names
        if len(names) >= MAX_NAMED_ROWS:
            raise Refused(f"A sheet holds {MAX_NAMED_ROWS} named rows at most.")
        return _changed(self.rivalry_id, state, row_names=(*names, name))
