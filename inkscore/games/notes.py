"""Results that need an engine, noted in the save: how an evening closed, and the totals of a card's game.

With notes the first frame is drawn without importing an engine, and a club's books need no replay of two
years of evenings. A note counts only while its digest fits the release and all that it was worked out from,
so it can be missing but never wrong. Who the people are, and which evenings count, is never noted.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

from inkscore import __version__
from inkscore.games.chouette.evening import Evening
from inkscore.games.chouette.member import Member
from inkscore.games.errors import Refused
from inkscore.games.figures import Score
from inkscore.games.records import CLOSINGS, FIRST_PAGE, NOTES, Records, Setting, of_kind
from inkscore.games.sheet.endings import ranking
from inkscore.games.sheet.model import Game, Rivalry
from inkscore.games.sheet.scorecard import card_of
from inkscore.wording.saving import as_saved, from_saved

if TYPE_CHECKING:
    from inkscore.games.chouette.state import Position

LATEST = 12  # entries of the first screen, which is as many as its first page can hold

Entry = Rivalry | Evening


class Closing(NamedTuple):
    members: tuple[Member, ...]
    currency: str


def closing_of(records: Records, evening: Evening) -> Closing:
    members, currency = _noted(records, evening) or _replayed_closing(evening.lines)
    return Closing(tuple(map(Member._make, members)), currency)


def name_and_totals(records: Records, rivalry: Rivalry) -> tuple[str, list[tuple[int, Score]]]:
    """Returns the name of the rivalry's card, and the seats and totals of its game, the best first."""
    name, totals = _noted(records, rivalry) or _worked_out(records, rivalry)
    return from_saved(name), [(seat, total) for seat, total in totals]


def has_note(records: Records, entry: Entry) -> bool:
    return bool(_noted(records, entry))


def noting(records: Records, evenings: Iterable[Evening]) -> Setting:
    """Adds notes on these evenings of a club. Those on deleted evenings then go."""
    kept = {evening.id for evening in of_kind(Evening, records.shelf())}
    notes = {id: note for id, note in (records.setting(CLOSINGS) or {}).items() if id in kept}
    for evening in evenings:
        with suppress(Refused):  # A broken log says so when it is shown.
            notes[evening.id] = [_digest(records, evening), *closing_of(records, evening)]
    return Setting(CLOSINGS, notes or None)


def noting_latest(records: Records, count: int = LATEST) -> Setting:
    """Notes the first `count` of the entries that the next start will show. The rest keep their notes."""
    old, notes = records.setting(FIRST_PAGE) or {}, {}
    for place, entry in enumerate(records.shelf_page(0, LATEST)):
        if place >= count and entry.id in old:
            notes[entry.id] = old[entry.id]
        elif place < count and (isinstance(entry, Evening) or entry.rules.card):
            # Whatever goes wrong here is met again, and reported, when the entry is shown.
            with suppress(Exception):
                digest = _digest(records, entry)
                notes[entry.id] = [digest, *(_noted(records, entry, digest) or _worked_out(records, entry))]
    return Setting(FIRST_PAGE, notes or None)


def _noted(records: Records, entry: Entry, digest: str = "") -> list[Any]:
    """Returns what the entry's note holds after its digest, or nothing if that no longer fits."""
    for key in NOTES:
        noted, *note = (records.setting(key) or {}).get(entry.id, [""])
        if note and noted == (digest or _digest(records, entry)):
            return list(note)
    return []


def _digest(records: Records, entry: Entry) -> str:
    """Identifies all that `_worked_out` reads, and the release, since another may count differently."""
    if isinstance(entry, Evening):
        inputs = *Member._fields, *entry.lines
    else:
        inputs = entry.rules.card, json.dumps(_game_of(records, entry), check_circular=False)
    text = "\n".join((__version__, *inputs)).encode()
    # Importing hashlib would hold up the first frame.
    return f"{len(text)}-{crc32(text)}"


def _worked_out(records: Records, entry: Entry) -> tuple[Any, Any]:
    if isinstance(entry, Evening):
        from inkscore.games.chouette.replay import position_of

        return _closing_at(position_of(entry))  # The evening in play is replayed already.
    game = _game_of(records, entry)
    totals = [(placing.seat, placing.total) for placing in ranking(game)] if game else []
    return as_saved(card_of(entry.rules).name), totals


@lru_cache(maxsize=512)
def _replayed_closing(lines: tuple[str, ...]) -> Closing:
    from inkscore.games.chouette.replay import replayed

    return _closing_at(replayed(lines))


def _closing_at(position: "Position") -> Closing:
    from inkscore.games.chouette.club import members_at

    return Closing(members_at(position), position.settings.currency)


def _game_of(records: Records, rivalry: Rivalry) -> Game | None:
    return records.game(rivalry.game_id) if rivalry.game_id else None
