"""From a session's log to where it stands, without reading a long evening again at every tap."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from inkscore.games.chouette.actions import Action, line_of, read_line
from inkscore.games.chouette.rules import apply, spelt_as_joined
from inkscore.games.chouette.session import Session
from inkscore.games.chouette.state import Evening, Round
from inkscore.games.errors import Refused

MAX_ACTIONS = 250_000


def _action_in(line: str, evening: Evening) -> Action:
    action = read_line(line, evening.settings.currency)
    if action is None:
        raise Refused("The line holds no action.")
    return action


class _Replay:
    """Remembers the start of each round, so that an undo replays one round at most."""

    def __init__(self) -> None:
        self.lines: tuple[str, ...] = ()
        self.evening = Evening()
        self.starts = [(0, self.evening)]  # how many lines come before each round, and the state there

    def follow(self, lines: tuple[str, ...]) -> "_Replay":
        if lines is self.lines:
            return self
        if len(lines) < len(self.lines) or lines[: len(self.lines)] != self.lines:
            while self.starts[-1][0] > len(lines):
                self.starts.pop()
            if lines[: self.starts[-1][0]] != self.lines[: self.starts[-1][0]]:
                del self.starts[1:]
            return self.play(lines, *self.starts[-1])
        return self.play(lines, len(self.lines), self.evening)

    def play(self, lines: tuple[str, ...], done: int, evening: Evening) -> "_Replay":
        """Carries on from `evening`, which is where the first `done` lines lead."""
        starts = self.starts
        try:
            for line in lines[done:]:
                evening = apply(evening, _action_in(line, evening))
                done += 1
                if evening.rounds_played == len(starts):
                    starts.append((done, evening))
        except Refused as reason:
            raise Refused(f"line {done + 1}: {reason}") from None
        finally:
            self.lines, self.evening = lines[:done], evening
        return self


@lru_cache(maxsize=4)
def _replay_for(session_id: str) -> _Replay:
    return _Replay()


def evening_of(session: Session) -> Evening:
    """Raises Refused, naming the line, if the log breaks the rules."""
    return _replay_for(session.id).follow(session.lines).evening


def replayed(lines: tuple[str, ...]) -> Evening:
    """The same for a log that is looked at once, and so is not remembered."""
    return _Replay().follow(lines).evening


def record(session: Session, *actions: Action) -> Session:
    """The session with these actions added, if the rules allow them all."""
    if len(session.lines) + len(actions) > MAX_ACTIONS:
        raise Refused(f"A session holds {MAX_ACTIONS:,} actions at most.")
    replay = _replay_for(session.id).follow(session.lines)
    evening, lines = replay.evening, []
    for action in actions:
        # Reading the line back holds a typed name or figure to the same limits as one from a file.
        action = spelt_as_joined(evening, _action_in(line_of(action), evening))
        if session.opening.stage != "done" and action.verb not in ("set", "join", "order"):
            raise Refused("The settings and the starting order have to be accepted first.")
        evening = apply(evening, action)
        lines.append(line_of(action))
    replay.play(session.lines + tuple(lines), len(session.lines), replay.evening)
    return session._replace(lines=replay.lines)


def steps(evening: Evening, lines: Sequence[str]) -> Iterator[tuple[Evening, Action, Evening]]:
    """Each action, between the state before it and the state after."""
    for line in lines:
        action = spelt_as_joined(evening, _action_in(line, evening))
        before, evening = evening, apply(evening, action)
        yield before, action, evening


def finished_round(session: Session, number: int) -> Round | None:
    starts = _replay_for(session.id).follow(session.lines).starts
    return starts[number][1].last_round if number < len(starts) else None


def round_steps(session: Session, number: int) -> list[tuple[Evening, Action, Evening]]:
    """The steps of one round, counted from 1, with the changes that led up to it."""
    starts = _replay_for(session.id).follow(session.lines).starts
    first, evening = starts[number - 1]
    return list(steps(evening, session.lines[first : starts[number][0] if number < len(starts) else None]))


def round_starts(session: Session) -> tuple[tuple[int, Evening], ...]:
    """For each round, how many lines come before it and the state there. Any thread may keep this."""
    return tuple(_replay_for(session.id).follow(session.lines).starts)
