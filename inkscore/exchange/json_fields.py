"""Reads JSON from outside value by value, so that a wrong one is refused with its place."""

import json
import re
from collections.abc import Collection
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, NoReturn

from inkscore.exchange.reading import at_place, quoted, reworded
from inkscore.games.errors import Refused
from inkscore.games.figures import MAX_SCORE, WHOLE, Points
from inkscore.games.names import tidy
from inkscore.wording import Words, formats, formatted, nphrase, phrase, pphrase
from inkscore.wording.formats import figure

_MISSING = object()
_CONTAINERS: dict[type, Words] = {list: pphrase("JSON", "a list"), dict: pphrase("JSON", "an object")}
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff]")


class Value(NamedTuple):
    raw: Any
    place: str = ""  # It names parts of the file format and ids are derived from it, so it stays in English.

    def _at_place(self, cause: Words) -> Words:
        return at_place(self.place or phrase("the backup"), cause)

    def refuse(self, cause: Words) -> NoReturn:
        raise Refused(self._at_place(cause))

    def blamed(self) -> AbstractContextManager[None]:
        """Puts this value's place before any refusal inside."""
        return reworded(self._at_place)

    def _expected(self, wanted: Words) -> NoReturn:
        if self.raw is _MISSING:
            # Translators: {wanted} and {found} are kinds of value, such as "a list".
            self.refuse(phrase("this is missing. It should be {wanted}.", wanted=wanted))
        found = _CONTAINERS.get(type(self.raw)) or (
            phrase("the text {text}", text=quoted(self.raw))
            if type(self.raw) is str
            else json.dumps(self.raw)[:40]
        )
        self.refuse(phrase("expected {wanted}, and found {found}.", wanted=wanted, found=found))

    def _inside(self, raw: Any, name: str) -> "Value":
        return Value(raw, f"{self.place}, {name}" if self.place else name)

    @property
    def given(self) -> bool:
        return self.raw is not _MISSING and self.raw is not None

    def keys(self) -> Collection[str]:
        if type(self.raw) is not dict:
            self._expected(_CONTAINERS[dict])
        return self.raw.keys()

    def field(self, key: str, default: Any = _MISSING) -> "Value":
        if type(self.raw) is not dict:
            self._expected(_CONTAINERS[dict])
        raw = self.raw.get(key)
        return self._inside(default if raw is None else raw, f'"{key}"')

    def items(self, noun: str, least: int = 0, most: int | None = None) -> list["Value"]:
        """Returns a list's items. Their place is `noun` and a number from 1, in place of the list's key."""
        if type(self.raw) is not list:
            self._expected(_CONTAINERS[list])
        if len(self.raw) < least or (most is not None and len(self.raw) > most):
            wanted = _number(least)
            if most is not None and most != least:
                wanted = phrase("{least} to {most}", least=wanted, most=_number(most))
            self.refuse(
                nphrase(
                    "this lists {count} item, and must list {wanted}.",
                    "this lists {count} items, and must list {wanted}.",
                    len(self.raw),
                    wanted=wanted,
                )
            )
        # A list that has a key is named by it, in quotes, at the end of its place.
        owner = self.place.rpartition(", ")[0] if self.place.endswith('"') else self.place
        name = f"{owner}, {noun}" if owner else noun
        return [Value(raw, f"{name} {number}") for number, raw in enumerate(self.raw, 1)]

    def whole(self, least: int, most: int) -> int:
        if type(self.raw) not in (int, float) or not least <= self.raw <= most or self.raw % 1:
            self._expected(
                phrase("a whole number from {least} to {most}", least=_number(least), most=_number(most))
            )
        return int(self.raw)

    def points(self, least: Points = -MAX_SCORE) -> Points:
        """Reads a score. Its float is the nearest to what was written, so dividing gives it back exactly."""
        is_number = type(self.raw) in (int, float) and abs(self.raw) <= MAX_SCORE
        points = round(self.raw * WHOLE) if is_number else 0
        if not (is_number and points / WHOLE == self.raw and least <= points <= MAX_SCORE):
            self._expected(
                phrase(
                    "a number from {least} to {most} with two decimals at most",
                    least=formatted(figure, least),
                    most=formatted(figure, MAX_SCORE),
                )
            )
        return points

    def flag(self) -> bool:
        if type(self.raw) is not bool:
            self._expected(phrase("true or false"))
        return self.raw

    def text(self, longest: int) -> str:
        if type(self.raw) is not str or len(self.raw) > longest or _UNPRINTABLE.search(self.raw):
            self._expected(
                nphrase(
                    "one line of at most {count} character", "one line of at most {count} characters", longest
                )
            )
        return self.raw

    def words(self, longest: int, shortest: int = 1) -> str:
        """Returns text with single spaces and composed accents, as the app keeps what is typed."""
        words = tidy(self.text(longest))
        if not shortest <= len(words) <= longest:
            self._expected(phrase("{least} to {most} characters", least=shortest, most=longest))
        return words

    def card_text(self) -> str:
        if type(self.raw) is not str:
            self.refuse(phrase("this should be the text of a card."))
        return self.raw

    def one_of(self, choices: tuple[str, ...]) -> Any:
        word = self.raw.strip().lower() if type(self.raw) is str else None
        if word not in choices:
            self._expected(formatted(formats.alternatives, tuple(f'"{choice}"' for choice in choices)))
        return word


def _number(count: int) -> Words:
    return formatted(formats.number, count)


def at_character(error: json.JSONDecodeError, cause: Words) -> Words:
    return phrase(
        "line {line}, character {character}: {cause}", line=error.lineno, character=error.colno, cause=cause
    )


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Puts the keys in lower case, or a mistyped "Lowest_wins" would silently turn a game round."""
    fields: dict[str, Any] = {}
    for key, raw in pairs:
        if (plain := key.strip().lower()) in fields:
            raise Refused(phrase("the key {key} is repeated in one object.", key=quoted(key)))
        fields[plain] = raw
    return fields


def parse(content: bytes) -> Value:
    try:
        return Value(json.loads(content, object_pairs_hook=_object))
    except json.JSONDecodeError as error:
        cause = phrase("the JSON is damaged ({detail}).", detail=error.msg.removesuffix(" at"))
        raise Refused(at_character(error, cause)) from None
    except UnicodeDecodeError as error:
        raise Refused(phrase("byte {byte}: JSON must be saved as UTF-8.", byte=error.start + 1)) from None
    except RecursionError:
        raise Refused(phrase("the JSON is nested too deeply to be a backup.")) from None
    except ValueError:
        raise Refused(phrase("the JSON holds a number with too many digits.")) from None
