"""Results that need an engine, noted in the save: how an evening closed, and the totals of a card's game.

With notes the first frame is drawn without importing an engine, and a club's books need no replay of two
years of evenings. A note counts only while its digest fits the release and all that it was worked out from,
so it can be missing but never wrong. Who the people are, and which evenings count, is never noted.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple
from zlib import crc32

from inkscore import __version__
from inkscore.games.chouette.evening import Evening
from inkscore.games.chouette.member import Member
from inkscore.games.errors import Refused
from inkscore.games.figures import Score
from inkscore.games.records import Records, Setting, of_kind
from inkscore.games.sheet.endings import ranking
from inkscore.games.sheet.model import Game, Rivalry
from inkscore.games.sheet.scorecard import card_of
from inkscore.wording.saving import as_saved, from_saved

_KEY = "closings"  # Released saves have their notes under this name, and new notes take their place.
LATEST = 12  # entries of the first screen, which is as many as its first page can hold

Entry = Rivalry | Evening


class Closing(NamedTuple):
    members: tuple[Member, ...]
    currency: str


def closing_of(records: Records, evening: Evening) -> Closing:
    members, currency = _noted(records, evening) or _worked_out(records, evening)
    return Closing(tuple(map(Member._make, members)), currency)


def name_and_totals(records: Records, rivalry: Rivalry) -> tuple[str, list[tuple[int, Score]]]:
    """Returns the name of the rivalry's card, and the seats and totals of its game, the best first."""
    name, totals = _noted(records, rivalry) or _worked_out(records, rivalry)
    return from_saved(name), [(seat, total) for seat, total in totals]


def has_note(records: Records, entry: Entry) -> bool:
    return bool(_noted(records, entry))


def noting(records: Records, entries: Iterable[Entry]) -> Setting:
    """Adds notes on these entries. Those on deleted entries then go, as do a card's past the first page."""
    notes, new = records.setting(_KEY), {}
    for entry in entries:
        with suppress(Refused):  # A damaged record, a faulty card or a broken log says so when it is shown.
            if (isinstance(entry, Evening) or entry.rules.card) and not has_note(records, entry):
                new[entry.id] = [_digest(records, entry), *_worked_out(records, entry)]
    if new:
        shelf = records.shelf()
        kept = {entry.id for entry in (*shelf[:LATEST], *of_kind(Evening, shelf))}
        notes = {id: note for id, note in ((notes or {}) | new).items() if id in kept}
    return Setting(_KEY, notes)


def noting_latest(records: Records) -> Setting:
    """Notes the entries that the next start will show first."""
    return noting(records, records.shelf_page(0, LATEST))


def _noted(records: Records, entry: Entry) -> list[Any]:
    """Returns what the entry's note holds after the digest, or nothing if the digest no longer fits."""
    digest, *note = (records.setting(_KEY) or {}).get(entry.id, [""])
    return note if note and digest == _digest(records, entry) else []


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
        return _replayed_closing(entry.lines)
    game = _game_of(records, entry)
    totals = [(placing.seat, placing.total) for placing in ranking(game)] if game else []
    return as_saved(card_of(entry.rules).name), totals


@lru_cache(maxsize=512)
def _replayed_closing(lines: tuple[str, ...]) -> Closing:
    from inkscore.games.chouette.club import members_at
    from inkscore.games.chouette.replay import replayed

    position = replayed(lines)
    return Closing(members_at(position), position.settings.currency)


def _game_of(records: Records, rivalry: Rivalry) -> Game | None:
    return records.game(rivalry.game_id) if rivalry.game_id else None
