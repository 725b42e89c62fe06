"""What the tick list and the Seats page share: reading a line-up, and the steps that change it."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from inkscore.games.commands.details import set_sides
from inkscore.games.commands.rivalry import fair_start, is_under_way, join_late
from inkscore.games.entry import Entry
from inkscore.games.figures import Points
from inkscore.games.people import Person, Side, name_of
from inkscore.games.sheet.cells import takes_decimals
from inkscore.games.sheet.line_up import Sides, plays_in_teams, with_seat, with_side, without_seat
from inkscore.games.sheet.model import Cell, Game
from inkscore.screens.rivalry.draft import amended, people_in, rivalry_of, stored_game
from inkscore.ui.dialogs import confirming
from inkscore.ui.number_entry import NumberEntry
from inkscore.ui.state import State


class LineUp(NamedTuple):
    """The columns of a rivalry's game in play and later ones, or else those of one finished game."""

    rivalry_id: str
    finished_game_id: str = ""
    token: str = ""  # joins the changes to a blank sheet into one undo step

    def game(self, state: State) -> Game | None:
        if self.finished_game_id:
            return state.records.game(self.finished_game_id)
        return stored_game(state, rivalry_of(state, self.rivalry_id))

    def sides(self, state: State) -> Sides:
        game = self.game(state)
        return game.sides if game else rivalry_of(state, self.rivalry_id).sides

    def is_in_teams(self, state: State) -> bool:
        records = state.records
        outcomes = records.outcomes(self.rivalry_id) if records.has(self.rivalry_id) else ()
        return plays_in_teams(self.sides(state), (each.winners + each.losers for each in outcomes))

    def is_written_in(self, state: State, seat: int) -> bool:
        game = self.game(state)
        if game is None:
            return False
        cells = (row.cell(seat) for row in game.rows)
        return game.sides[seat].id in game.winners or any(cell != Cell() for cell in cells)

    def changed(
        self,
        state: State,
        sides: Sides,
        label: str,
        people: tuple[Person, ...] = (),
        heirs: Mapping[str, Side] | None = None,
    ) -> State:
        game = self.game(state)
        if game and self.finished_game_id:
            return state.then(set_sides(state.records, game, sides, people, heirs or {}))
        rivalry = rivalry_of(state, self.rivalry_id)._replace(sides=sides)
        if self.token and game is None:
            return amended(state, rivalry, "the change of players", people, heirs, self.token)
        return amended(state, rivalry, label, people, heirs)

    def asks_for_a_start(self, state: State) -> bool:
        game = self.game(state)
        return game is not None and game.finished is None and is_under_way(game)

    def joined(self, state: State, side: Side, *people: Person) -> State:
        """With one more column. In a game that is under way, it first asks for a starting score."""
        sides, game = with_side(people_in(state, *people), self.sides(state), side), self.game(state)
        if game is None or not self.asks_for_a_start(state):
            return self.changed(state, sides, f"adding {side.name}", people)

        def join(state: State, start: Points) -> State:
            return state.then(
                join_late(state.records, rivalry_of(state, self.rivalry_id), side, start, people)
            )

        text = "The game is under way. This is written in a row of its own."
        title, entry = f"{side.name}’s starting score", Entry.of(fair_start(game))
        return state.push(NumberEntry(title, text, join, entry, takes_decimals(game)))

    def handed_over(self, state: State, seat: int, heir: Side, label: str, *people: Person) -> State:
        """The column keeps its scores, under another name or with other members."""
        sides = self.sides(state)
        changed = with_seat(people_in(state, *people), sides, seat, heir)
        return self.changed(state, changed, label, people, {sides[seat].id: heir})

    def left(self, state: State, seat: int) -> State:
        """Without that column. It asks first if anything is written in it."""
        sides = self.sides(state)
        name = name_of(people_in(state), sides[seat])
        remove = partial(self.changed, sides=without_seat(sides, seat), label=f"removing {name}")
        if not self.is_written_in(state, seat):
            return remove(state)
        others = "Other games" if self.finished_game_id else "Finished games"
        text = f"Their column leaves this game. {others} and their wins stay."
        return confirming(f"Remove {name}?", text, "Remove", remove)(state)
