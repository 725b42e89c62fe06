"""Reading and changing a rivalry, whether it is saved or still a draft in the New rivalry form."""

from dataclasses import dataclass

from inkscore.games.errors import Refused
from inkscore.games.model import Game, Rivalry
from inkscore.games.names import same_name
from inkscore.games.records import Change
from inkscore.games.rivalry import following
from inkscore.screens.base import Screen, State
from inkscore.screens.text_entry import TextEntry


@dataclass(frozen=True)
class Drafting(Screen):
    draft: Rivalry


def rivalry_of(state: State, rivalry_id: str) -> Rivalry:
    drafts = (screen.draft for screen in state.stack if isinstance(screen, Drafting))
    return next(drafts, None) or state.records.rivalry(rivalry_id)


def game_of(state: State, rivalry: Rivalry) -> Game | None:
    """A draft has no game yet."""
    return state.records.game(rivalry.game_id) if rivalry.game_id else None


def amended(state: State, rivalry: Rivalry, label: str, token: str = "") -> State:
    if game := game_of(state, rivalry):
        return state.then(Change(rivalry.id, label, (rivalry, following(game, rivalry)), token=token))
    stack = (each.changed(draft=rivalry) if isinstance(each, Drafting) else each for each in state.stack)
    return state._replace(stack=tuple(stack))


def ask_name(state: State, rivalry_id: str) -> State:
    def rename(state: State, name: str) -> State:
        if any(same_name(name, each.name) and each.id != rivalry_id for each in state.records.shelf()):
            raise Refused(f"{name} is already on the list.")
        return amended(state, rivalry_of(state, rivalry_id)._replace(name=name), f"the name {name}")

    return state.push(TextEntry("Name of the rivalry", rename, rivalry_of(state, rivalry_id).name))
