"""What a merge or an import comes to: its change, and what a report has to mention."""

from typing import TYPE_CHECKING, NamedTuple

from inkscore.games.records import Change, Record
from inkscore.games.sheet.model import Game

if TYPE_CHECKING:
    from inkscore.games.merging.clubs import ClubNews


class Merge(NamedTuple):
    change: Change
    added: tuple[Record, ...]
    updated: tuple[Record, ...] = ()
    copies: tuple[Record, ...] = ()  # differing copies that are newly kept
    set_aside: tuple[Game, ...] = ()  # among those added or updated, unfinished games that are not in play
    reopened: tuple[Game, ...] = ()  # among those updated, unfinished games that had been finished here
    parted: tuple[Record, ...] = ()  # among those added, the people and rivalries that were aliases here
    alters_anything: bool = True  # other than counts of edits
    clubs: tuple["ClubNews", ...] = ()
