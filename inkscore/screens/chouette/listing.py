"""What the first screen needs of chouettes. It is on the start-up path, so it replays nothing."""

import time
from collections.abc import Iterable

from inkscore.games.chouette.session import Session
from inkscore.screens.base import State

_OPENING_LINES = 23  # every setting and a full table


def new_session(state: State) -> State:
    from inkscore.screens.chouette.setup import like_last_time

    return state.push(like_last_time(state))


def open_session(state: State, session_id: str) -> State:
    from inkscore.screens.chouette.evening import Chouette

    return state.push(Chouette(session_id))


def summary(session: Session) -> tuple[str, str]:
    """The date, which tells a club's evenings apart, and who sat down first."""
    day = time.localtime(session.started)
    begun = "" if session.opening.stage == "done" else " · not begun"
    return f"Chouette · {day.tm_mday} {time.strftime('%b %Y', day)}{begun}", " · ".join(
        _joined(session.lines[:_OPENING_LINES])
    )


def player_names(session: Session) -> list[str]:
    return _joined(session.lines)


def _joined(lines: Iterable[str]) -> list[str]:
    from inkscore.games.chouette.actions import read_line

    joins = (read_line(line) for line in lines if line.startswith("join "))
    return list(dict.fromkeys(action.name for action in joins if action))
