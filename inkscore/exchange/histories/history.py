"""What a file of plays brings, as records whose ids are still the file's."""

import unicodedata
from typing import NamedTuple

from inkscore.games.names import MAX_NAME, tidy
from inkscore.games.people import Person
from inkscore.games.sheet.model import MAX_NOTE, Game, Rivalry, Rules


class History(NamedTuple):
    people: list[Person]
    rivalries: list[Rivalry]
    games: list[Game]  # oldest first
    remarks: tuple[str, ...] = ()  # sentences on what did not fit
    has_ids: bool = True  # Otherwise its people are known by name alone.


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1].rstrip()}…"


def fitted(name: str) -> str:
    """A name that the font can draw. Other letters are spelt in Latin ones, and symbols are dropped."""
    name = tidy(name[: 10 * MAX_NAME])
    if not name.isascii():
        from anyascii import anyascii

        from inkscore.ink.lettering import has_glyph

        kept = [each for each in name if has_glyph(each) or unicodedata.category(each)[0] in "LN"]
        name = tidy("".join(each if has_glyph(each) else anyascii(each) for each in kept)) or tidy(
            anyascii(name).replace(":", " ").replace("_", " ")
        )
    return _cut(name, MAX_NAME)


def fitted_note(note: str) -> str:
    return _cut(tidy(note[: 2 * MAX_NOTE]), MAX_NOTE) if note else ""


def rivalry_for(latest: Game, name: str) -> Rivalry:
    """Its next game seats those who played last."""
    return Rivalry(latest.rivalry_id, name, latest.sides, Rules(lowest_wins=latest.rules.lowest_wins))
