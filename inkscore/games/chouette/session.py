"""The stored facts of a chouette evening."""

from typing import Literal, NamedTuple


class Opening(NamedTuple):
    """How far the table has got in agreeing on the settings and the starting order."""

    stage: Literal["settings", "rolls", "order", "done"] = "done"
    accepted: tuple[str, ...] = ()  # who has accepted in this stage
    rolls: tuple[tuple[str, int], ...] = ()  # name and roll, in the order entered


class Session(NamedTuple):
    id: str
    name: str
    started: int  # seconds since 1970
    lines: tuple[str, ...]  # the log, one action a line, as in a .chouette file
    opening: Opening = Opening()
