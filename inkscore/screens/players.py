"""Adding, renaming, reseating and removing a rivalry's players."""

from dataclasses import dataclass
from functools import partial

from inkscore.games import rivalry as changes
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_PLAYERS, MIN_PLAYERS, Rivalry
from inkscore.games.names import listed, new_id
from inkscore.games.records import Change
from inkscore.games.sheet import add_extra_row
from inkscore.games.totals import closed_totals, seats_in_play, totals
from inkscore.ink.canvas import Canvas
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.amending import amended, game_of, rivalry_of
from inkscore.screens.base import Screen, State
from inkscore.screens.dialogs import confirming
from inkscore.screens.forms import ListEditor, draw_list_editor, swapped
from inkscore.screens.known_players import known_players
from inkscore.screens.number_entry import NumberEntry
from inkscore.screens.text_entry import TextEntry
from inkscore.screens.widgets import Button, draw_header


@dataclass(frozen=True)
class Players(Screen):
    rivalry_id: str
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas, rivalry = Canvas(page), rivalry_of(state, self.rivalry_id)
        area = draw_header(
            canvas, "Players", rivalry.name, [Button("done", "Done", State.pop, "main", keys=("enter",))]
        )
        add = partial(_ask_players, rivalry) if len(rivalry.players) < MAX_PLAYERS else None
        editor = ListEditor(
            "player",
            [player.name for player in rivalry.players],
            rename=lambda seat: partial(_ask_rename, rivalry, seat),
            swap_with_next=lambda seat: partial(_reseat, rivalry, seat),
            remove=lambda seat: partial(_remove, rivalry, seat),
            add=Button("add", "Add a player", add, why_not=f"A sheet holds {MAX_PLAYERS} players at most."),
        )
        draw_list_editor(canvas, area, editor, self.first, state.notice, "Tap a name to change it.")
        return Scene("players", page.theme.paper, (canvas.done(),))


def open_players(state: State, rivalry_id: str) -> State:
    """With nobody to list, straight to the keyboard."""
    rivalry = rivalry_of(state, rivalry_id)
    return state.push(Players(rivalry_id)) if rivalry.players else _ask_players(rivalry, state)


def _ask_players(rivalry: Rivalry, state: State) -> State:
    known = known_players(state.records, (player.name for player in rivalry.players), rivalry.former_players)
    game = game_of(state, rivalry)
    if game and any(total is not None for total in closed_totals(game)) and not game.rules.row_names:
        return state.push(TextEntry("Who joins?", partial(_ask_start, rivalry.id), known=known))

    def add(state: State, name: str) -> State:
        return amended(state, changes.with_player(rivalry_of(state, rivalry.id), name), f"adding {name}")

    def so_far(state: State) -> str:
        return listed(player.name for player in rivalry_of(state, rivalry.id).players)

    hint = "Type a name, then tap Add."
    return state.push(TextEntry("Who is playing?", add, hint=hint, known=known, progress=so_far))


def _ask_start(rivalry_id: str, state: State, name: str) -> State:
    joined = changes.with_player(state.records.rivalry(rivalry_id), name)

    def join(state: State, score: int) -> State:
        def write_start(state: State) -> State:
            game = add_extra_row(state.records.game(joined.game_id), len(joined.players) - 1, score, "start")
            return state.then(Change(rivalry_id, label, (game,), token=token))

        label, token = f"adding {name}", new_id()
        return amended(state, joined, label, token).then(write_start)

    # Where the lowest wins, starting from nothing would be starting in the lead.
    game = state.records.game(joined.game_id)
    behind = max(filter(None, (totals(game)[seat] for seat in seats_in_play(game))), default=0)
    text = "The game is under way. This is written in a row of its own."
    return state.push(
        NumberEntry(f"{name}’s starting score", text, join, Entry.of(behind * game.rules.lowest_wins))
    )


def _ask_rename(rivalry: Rivalry, seat: int, state: State) -> State:
    player = rivalry.players[seat]

    def rename(state: State, name: str) -> State:
        return amended(
            state, changes.with_player_renamed(rivalry, player, name), f"renaming {player.name} to {name}"
        )

    return state.push(TextEntry(f"Rename {player.name}", rename, player.name))


def _reseat(rivalry: Rivalry, seat: int, state: State) -> State:
    return amended(state, rivalry._replace(players=swapped(rivalry.players, seat)), "the change of seats")


def _remove(rivalry: Rivalry, seat: int, state: State) -> State:
    player, game = rivalry.players[seat], game_of(state, rivalry)
    if game and len(rivalry.players) <= MIN_PLAYERS:
        raise Refused(f"A rivalry needs {MIN_PLAYERS} players. Add someone first.")
    without = changes.without_player(rivalry, player, remember=game is not None)
    remove = partial(amended, rivalry=without, label=f"removing {player.name}")
    if game is None or totals(game)[seat] is None:
        return remove(state)
    text = "Their column leaves this game. Finished games and past wins stay."
    return confirming(f"Remove {player.name}?", text, "Remove", remove)(state)
