"""Ways from one screen to another. Each imports its screen when first followed, to keep start-up short."""

from functools import partial

from inkscore.games.model import Game
from inkscore.screens.base import State
from inkscore.screens.widgets import Button


def sheet(state: State, rivalry_id: str) -> State:
    from inkscore.screens.sheet.screen import open_sheet

    return open_sheet(state, rivalry_id)


def game_sheet(state: State, game: Game) -> State:
    """A finished game, for correction."""
    from inkscore.screens.sheet.screen import Sheet

    return state.push(Sheet(game.rivalry_id, game.id))


def standings(state: State, game: Game) -> State:
    from inkscore.screens.standings import Standings

    return state.push(Standings(game.rivalry_id))


def chart(state: State, game: Game) -> State:
    from inkscore.screens.chart import Chart

    return state.push(Chart(game.id))


def scoreboard(state: State, game: Game) -> State:
    from inkscore.screens.scoreboard import Scoreboard

    return state.push(Scoreboard())


def export(state: State, record_id: str, game_id: str | None = None) -> State:
    from inkscore.screens.files.screen import Export

    return state.push(Export(record_id, game_id))


def export_game(state: State, game: Game) -> State:
    return export(state, game.rivalry_id, None if game.finished is None else game.id)


def files(state: State) -> State:
    from inkscore.screens.files.screen import Files

    return state.push(Files())


def doctor(state: State) -> State:
    from inkscore.screens.doctor.screen import Doctor

    return state.push(Doctor())


def table(state: State, record_id: str) -> State:
    from inkscore.screens.table.screen import Table

    return state.push(Table(record_id))


def new_rivalry(state: State) -> State:
    from inkscore.screens.new_rivalry import NewRivalry

    return state.push(NewRivalry.blank())


def set_up(rivalry_id: str) -> tuple[Button, ...]:
    """The buttons that change a rivalry."""
    return (
        Button("players", "Players", partial(players, rivalry_id=rivalry_id)),
        Button("rules", "Rules", partial(rules, rivalry_id=rivalry_id)),
        Button("rename", "Rename", partial(rename, rivalry_id=rivalry_id)),
    )


def players(state: State, rivalry_id: str) -> State:
    from inkscore.screens.players import open_players

    return open_players(state, rivalry_id)


def rules(state: State, rivalry_id: str) -> State:
    from inkscore.screens.rules import RulesForm

    return state.push(RulesForm(rivalry_id))


def rename(state: State, rivalry_id: str) -> State:
    from inkscore.screens.amending import ask_name

    return ask_name(state, rivalry_id)
