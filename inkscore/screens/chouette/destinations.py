"""Where a session's header and menu lead. It is imported at the first such tap, so a round opens sooner."""

from inkscore.games.chouette.replay import evening_of
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.screens.base import Screen, State
from inkscore.screens.chouette.history import History
from inkscore.screens.chouette.house_rules import HouseRules
from inkscore.screens.chouette.players import Players
from inkscore.screens.chouette.recording import saved
from inkscore.screens.chouette.scores import Scores, SettleUp
from inkscore.screens.chouette.setup import like
from inkscore.screens.dialogs import Question
from inkscore.screens.files.screen import Export
from inkscore.screens.scoreboard import Scoreboard
from inkscore.screens.text_entry import TextEntry
from inkscore.screens.widgets import Button


def screen_for(state: State, session_id: str, name: str) -> Screen:
    session = state.records.session(session_id)

    def rename(state: State, text: str) -> State:
        return saved(state, state.records.session(session_id)._replace(name=text), f"renaming {session.name}")

    def delete(state: State) -> State:
        change = Change(LIST_SCOPE, f"deleting {session.name}", remove=(state.records.session(session_id),))
        return state.home().then(change)

    confirm = Button("confirm", "Delete", delete, "main")
    warning = "The evening leaves its club’s balances too. Undo, in the list, brings it back."
    screens: dict[str, Screen] = {
        "scores": Scores(session_id),
        "history": History(session_id),
        "players": Players(session_id),
        "settle-up": SettleUp(session_id),
        "rules": HouseRules(evening_of(session).settings),
        "scoreboard": Scoreboard(),
        "export": Export(session_id),
        "next-evening": like(session),
        "rename": TextEntry("Rename", rename, session.name, "Evenings of one name and currency are a club."),
        "delete": Question(f"Delete {session.name}?", warning, (confirm,), name="confirm"),
    }
    return screens[name]
