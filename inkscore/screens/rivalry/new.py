"""Who's playing a new game? The step between choosing the game and its sheet."""

from dataclasses import dataclass, replace
from functools import partial

from inkscore.games.commands.rivalry import create
from inkscore.games.names import cut_to_a_name, new_id, unused_name
from inkscore.games.people import names_of
from inkscore.games.records import Records, of_kind
from inkscore.games.sheet.column_limits import check_columns
from inkscore.games.sheet.line_up import Sides
from inkscore.games.sheet.model import Rivalry, Rules
from inkscore.games.sheet.scorecard import card_of
from inkscore.ink.canvas import Canvas
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.rivalry.card_rules import in_teams, with_game
from inkscore.screens.rivalry.draft import Drafting, draft_in
from inkscore.screens.rivalry.players import WhoIsPlaying, offered_in, open_players
from inkscore.screens.rivalry.seating import LineUp
from inkscore.ui.dialogs import Question
from inkscore.ui.header import draw_header
from inkscore.ui.pen_hint import with_pen_hint
from inkscore.ui.routes import ToGames, ToNewRivalry, ToRename, ToRules, ToSheet
from inkscore.ui.state import State, going
from inkscore.ui.widgets import BACK, Button, draw_button, grouped
from inkscore.views.people import last_table
from inkscore.views.set_up import card_name, card_variant, rules_summary
from inkscore.wording import gettext, phrase

_MOST_OFFERS = 3


@dataclass(frozen=True)
class NewRivalry(Drafting):
    """Until the user names the draft, it goes by its card."""

    proposed: Sides = ()  # the last table, as it was first ticked
    offered: Sides = ()
    first: int = 0

    @property
    def _ticks(self) -> WhoIsPlaying:
        return WhoIsPlaying(LineUp(self.draft.id), self.offered, self.first)

    def view(self, state: State, page: Page) -> Scene:
        canvas, draft = Canvas(page), self.draft
        # The choice of game opens over this page, so that the names are still here afterwards.
        back = BACK._replace(action=going(ToNewRivalry()))
        rules = Button("rules", gettext("Rules"), going(ToRules(draft.id)))
        label = gettext("Other players") if self._is_as_proposed else gettext("Add players")
        menu = (
            *grouped(
                gettext("This game"),
                Button("rename", gettext("Name it"), going(ToRename(draft.id))),
                Button("presets", gettext("Another game"), going(ToGames(draft.id))),
            ),
            *grouped(
                gettext("Players"), Button("players", label, self._choose_players), self._ticks.lot_button()
            ),
        )
        about = " · ".join((self._name(state), card_variant(draft.rules) or str(rules_summary(draft.rules))))
        area = draw_header(canvas, gettext("Who’s playing?"), about, [rules], menu, back)
        box, area = area.cut_bottom(page.list_row, page.gap)
        draw_button(canvas, Button("start", gettext("Start"), self._start, "main", keys=("enter",)), box)
        first = self._ticks.draw_list(canvas, area, state, self._sides(state))
        return canvas.scene("new-rivalry", first)

    def ready(self, state: State) -> State:
        offered = self._ticks.with_newcomers(state)
        return state if offered == self.offered else state.swap(replace(self, offered=offered, first=0))

    @property
    def _is_as_proposed(self) -> bool:
        return bool(self.proposed) and self.draft.sides == self.proposed

    def _choose_players(self, state: State) -> State:
        if self._is_as_proposed:
            state = state.swap(replace(self, draft=self.draft._replace(sides=()), proposed=()))
        return open_players(state, self.draft.id)

    def _name(self, state: State) -> str:
        name = self.draft.name or cut_to_a_name(card_name(self.draft.rules)) or gettext("Scores")
        return state.records.derived(_free_name, name)

    def _sides(self, state: State) -> Sides:
        return self.draft.sides if self.has_own_teams else in_teams(state, self.draft.rules, self.draft.sides)

    def _start(self, state: State) -> State:
        rivalry = self.draft._replace(name=self._name(state), sides=self._sides(state))
        change = create(state.records, rivalry, self.newcomers)
        check_columns(rivalry.rules, len(rivalry.sides))
        return state.then(change, ToSheet(rivalry.id), with_pen_hint)


def _free_name(records: Records, name: str) -> str:
    return unused_name(name, [entry.name for entry in records.shelf()])


def begin_game(state: State, card_id: str) -> State:
    """Goes on from the choice of a card, or of none, but first offers the rivalries that play that game."""
    form = _form_for(state, card_id)
    name = card_name(form.draft.rules)
    playing = _rivalries_of(state.records, form.draft.rules) if name else []
    if not playing:
        return _ask_players(form, state)
    answers = [
        Button(
            f"carry-on:{number}",
            " · ".join((entry.name, ", ".join(names_of(state.records.people(), entry.sides)))),
            going(ToSheet(entry.id)),
            "main" if number == 1 else "plain",
        )
        for number, entry in enumerate(playing[:_MOST_OFFERS], 1)
    ]
    answers.append(Button("separate", phrase("Start a separate tally"), partial(_ask_players, form)))
    text = phrase("Carry on, and the wins add up. The players can change from game to game.")
    title = phrase("You have played {name} before", name=name)
    return state.push(Question(title, text, tuple(answers), name="played-before"))


def _rivalries_of(records: Records, rules: Rules) -> list[Rivalry]:
    """Finds those that are named after the card, or have a card of that name."""
    rivalries, name = of_kind(Rivalry, records.shelf()), card_name(rules).casefold()
    spellings = name, card_of(rules).name.casefold()
    # A card is slow to load, and most do not even mention the name.
    namesakes = {rules.card} | {
        text
        for text in {rivalry.rules.card for rivalry in rivalries}
        if any(spelling in text.casefold() for spelling in spellings)
        and card_name(Rules(card=text)).casefold() == name
    }
    return [
        rivalry for rivalry in rivalries if rivalry.rules.card in namesakes or rivalry.name.casefold() == name
    ]


def _form_for(state: State, card_id: str) -> NewRivalry:
    """Returns the page of a new game with that card. Players who were chosen for another game stay."""
    earlier = draft_in(state) or NewRivalry(Rivalry(new_id(), "", (), Rules()))
    form = with_game(state.home(earlier), earlier.draft.id, card_id).screen
    assert isinstance(form, NewRivalry)
    if form.draft.sides != form.proposed:
        return form
    table = () if form.is_for_guests else last_table(state.records)
    return replace(form, draft=form.draft._replace(sides=table), proposed=table)


def _ask_players(form: NewRivalry, state: State) -> State:
    """Shows the tick list, under the keyboard if there is nobody to tick."""
    offered = offered_in(state.home(form), form.draft.id)
    state = state.home(replace(form, offered=offered, first=0))
    needs_typing = not (form.draft.sides or form.draft.bench) if form.is_for_guests else not offered
    return open_players(state, form.draft.id) if needs_typing else state
