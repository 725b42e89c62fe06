"""The names that can be tapped in place of typing them."""

from collections.abc import Iterable

from inkscore.games.model import Player, Rivalry
from inkscore.games.records import Records
from inkscore.screens.chouette.listing import player_names


def known_players(
    records: Records, besides: Iterable[str] = (), first: Iterable[Player] = ()
) -> tuple[str, ...]:
    """Everyone on the list, those who played last coming first."""
    names = [player.name for player in first]
    for entry in records.shelf()[:50]:
        names += (
            [player.name for player in entry.players] if isinstance(entry, Rivalry) else player_names(entry)
        )
    known: dict[str, str] = {}
    for name in names:
        known.setdefault(name.casefold(), name)
    for name in besides:
        known.pop(name.casefold(), None)
    return tuple(known.values())
