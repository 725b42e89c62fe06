"""The `.chouette` file: a session's log as text, in and out."""

import io

from inkscore.games.chouette.actions import line_of, read_line
from inkscore.games.chouette.opening import MAX_ROLL, MIN_ROLL, waiting_for
from inkscore.games.chouette.replay import MAX_ACTIONS, evening_of, steps
from inkscore.games.chouette.rules import apply, in_full, spelt_as_joined
from inkscore.games.chouette.session import Session
from inkscore.games.chouette.state import MIN_PLAYERS, Evening
from inkscore.games.errors import Refused
from inkscore.games.names import new_id


def _action_lines(text: str) -> list[tuple[int, str]]:
    """Numbered as an editor numbers them, and counted before any is played, to refuse a huge log at once."""
    numbered = []
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.lstrip()[:1] not in ("", "#"):
            numbered.append((number, line.strip()))
            if len(numbered) > MAX_ACTIONS:
                raise Refused(f"line {number}: A session holds {MAX_ACTIONS:,} actions at most.")
    return numbered


def read_log(text: str, name: str, now: int) -> Session:
    """A session with its settings and order accepted, and each line in its standard spelling."""
    evening, lines = Evening(), []
    seats: dict[str, tuple[int, str]] = {}
    for number, line in _action_lines(text):
        try:
            if action := read_line(line, evening.settings.currency):
                for step in in_full(evening, spelt_as_joined(evening, action)):
                    evening = apply(evening, step)
                    lines.append(line_of(spelt_as_joined(evening, step)))
                seats.setdefault(action.seat.casefold(), (number, action.seat))
        except Refused as reason:
            raise Refused(f"line {number}: {reason}") from None
    if len(lines) > MAX_ACTIONS:
        raise Refused(f"A session holds {MAX_ACTIONS:,} actions at most.")
    if not evening.accounts:
        raise Refused("Nobody joins in this log. It starts with lines like “join Ada 2.00”.")
    known = {"", *(player.casefold() for player in evening.accounts)}
    for key, (number, seat) in seats.items():
        if key not in known:
            raise Refused(f"line {number}: @{seat} is not one of the players.")
    return Session(new_id(), name, now, tuple(lines))


def write_log(session: Session) -> str:
    written, last_heading = [f"# {' '.join(session.name.split())}"], 0
    for line, (before, _, after) in zip(session.lines, steps(Evening(), session.lines), strict=True):
        number = before.rounds_played + 1
        if number > last_heading and (after.round.phase != "waiting" or after.rounds_played == number):
            written += ["", f"# Round {number}: {before.round.box} is the box."]
            last_heading = number
        written.append(line)
    return "\n".join(written) + "\n"


def check_session(session: Session) -> None:
    """Refuses a session, such as one from a backup, that the app could not have made."""
    if len(session.lines) > MAX_ACTIONS:
        raise Refused(f"A session holds {MAX_ACTIONS:,} actions at most.")
    evening, opening = evening_of(session), session.opening
    for number, line in enumerate(session.lines, 1):
        action = read_line(line, evening.settings.currency)
        if action is None or line != line_of(action):
            raise Refused(f"line {number}: It is not spelt as inkscore writes it.")
    if not evening.accounts:
        raise Refused("Nobody joins in this log.")
    sound = opening.stage == "done" or (
        opening.stage in ("settings", "rolls", "order")
        and len(evening.order) >= MIN_PLAYERS
        and (evening.rounds_played, evening.round.phase) == (0, "waiting")
        and all(name in evening.order for name in opening.accepted)
        and all(name in evening.order and MIN_ROLL <= roll <= MAX_ROLL for name, roll in opening.rolls)
        and waiting_for(session)
    )
    if not sound:
        raise Refused("The opening rolls and acceptances do not fit the players.")
