"""The form that starts a rivalry."""

from dataclasses import dataclass
from functools import partial

from inkscore.games.endings import ending_in_words
from inkscore.games.errors import Refused
from inkscore.games.model import MIN_PLAYERS, Rivalry, Rules
from inkscore.games.names import counted, listed, new_id, unused_name
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.games.sheet import new_rivalry
from inkscore.games.starting_points import STARTING_POINTS
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import parts_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens import links
from inkscore.screens.amending import Drafting
from inkscore.screens.base import State
from inkscore.screens.forms import Field, choice, draw_field
from inkscore.screens.rules import direction_field
from inkscore.screens.widgets import Button, draw_button, draw_footer, draw_header


def _summary(rules: Rules) -> str:
    parts = (
        counted(len(rules.row_names), "named row")
        if rules.row_names
        else ending_in_words(rules) or "no ending",
        "play on" * rules.play_on,
        "dealer" * rules.dealer_mark,
        "sums checked" * bool(rules.round_sums),
    )
    return " · ".join(filter(None, parts)).capitalize()


@dataclass(frozen=True)
class NewRivalry(Drafting):
    """Until the user names the draft, it goes by its starting point."""

    starting_point: str = "Plain"

    @classmethod
    def blank(cls) -> "NewRivalry":
        return cls(Rivalry(new_id(), "", (), STARTING_POINTS["Plain"], game_id=""))

    @classmethod
    def like(cls, rivalry: Rivalry) -> "NewRivalry":
        matches = [name for name, rules in STARTING_POINTS.items() if rules == rivalry.rules]
        starting_point = rivalry.name if rivalry.name in matches else next(iter(matches), "Plain")
        return cls(Rivalry(new_id(), "", rivalry.players, rivalry.rules, game_id=""), starting_point)

    def view(self, state: State, page: Page) -> Scene:
        canvas, draft = Canvas(page), self.draft
        area = draw_header(canvas, "New rivalry", "It keeps a tally of its own")
        across, height = 5 if page.landscape else 3, page.button if page.landscape else page.list_row
        down = parts_of(len(STARTING_POINTS), across)
        points, area = area.cut_top(down * (height + page.gap))
        canvas.rule_under(points._replace(h=points.h + page.heavy), heavy=True)
        boxes = points.cut_bottom(page.gap)[1].grid(across, down, page.gap)
        for (name, rules), box in zip(STARTING_POINTS.items(), boxes, strict=False):
            action = self.setting(starting_point=name, draft=draft._replace(rules=rules))
            button = choice(f"preset:{name}", name, name == self.starting_point, action)
            draw_button(canvas, button, box, pill=False)

        start, area = area.cut_bottom(page.list_row if page.landscape else page.unit(15), page.gap // 2)
        draw_button(
            canvas, Button("start", "Start", self._start, "main", keys=("enter",)), start, False, page.large
        )
        footer, area = area.cut_bottom(page.button)
        draw_footer(canvas, footer, state.notice)
        players, rules_button, rename = links.set_up(draft.id)
        fields = (
            Field(
                "Players",
                players._replace(label=listed(each.name for each in draft.players) or "Add players"),
            ),
            Field("Name", rename._replace(label=self._name(state))),
            direction_field(draft),
            Field("Rules", rules_button._replace(label=_summary(draft.rules))),
        )
        for field, box in zip(fields, area.stack(min(page.unit(17), area.h // 4)), strict=False):
            draw_field(canvas, box, field)
        return Scene("new-rivalry", page.theme.paper, (canvas.done(),))

    def _name(self, state: State) -> str:
        name = self.draft.name or ("Scores" if self.starting_point == "Plain" else self.starting_point)
        return unused_name(name, (entry.name for entry in state.records.shelf()))

    def _start(self, state: State) -> State:
        if len(self.draft.players) < MIN_PLAYERS:
            raise Refused(f"Add at least {MIN_PLAYERS} players first.")
        names = tuple(player.name for player in self.draft.players)
        rivalry, game = new_rivalry(self._name(state), names, self.draft.rules, state.now)
        change = Change(LIST_SCOPE, f"creating {rivalry.name}", (rivalry, game))
        return state.then(change, partial(links.sheet, rivalry_id=rivalry.id))
