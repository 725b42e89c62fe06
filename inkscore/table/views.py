"""What pages and forms are described with."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote

TABS = {
    "round": "Round",
    "scores": "Scores",
    "history": "History",
    "settle-up": "Settle up",
    "rules": "Rules",
}


class Place(NamedTuple):
    tab: str = ""
    before: int = 0  # in a long list, the round or row after the last one shown; 0 for the latest

    @property
    def path(self) -> str:
        return f"/{self.tab}" + f"?before={self.before}" * bool(self.before)


class Fields(NamedTuple):
    """Whatever a form can send."""

    move: str = ""
    stamp: str = ""  # the state in which the move was chosen
    ticket: str = ""  # the version of the page, which tells a second tap from a second choice
    figure: str = ""
    sign: str = ""
    seat: str = ""
    code: str = ""


class Choice(NamedTuple):
    move: str
    label: str
    detail: str = ""
    main: bool = False


class Form(NamedTuple):
    stamp: str
    choices: list[Choice]


class Call(NamedTuple):
    """What waits for a seat."""

    title: str
    text: str = ""
    section: str = ""  # where it is answered, on a page too long to see at once

    @property
    def path(self) -> str:
        return f"/#{quote(self.section)}" if self.section else "/"


class View(NamedTuple):
    title: str
    subtitle: str
    calls: list[Call]
    template: str
    values: Mapping[str, object]
    tabs: Mapping[str, str] = {}
