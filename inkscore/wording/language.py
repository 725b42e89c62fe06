"""The languages that there are, and which one is being spoken."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from typing import NamedTuple

from inkscore.wording.catalogue import Catalogue


class Language(NamedTuple):
    code: str
    catalogue: NullTranslations


ENGLISH = Language("en", NullTranslations())

LANGUAGES = {ENGLISH.code: ENGLISH}  # those that have been loaded, by their codes in lower case

NAMES = {
    "en": "English",
    "de": "Deutsch",
    "fr": "Français",
    "es": "Español",
    "it": "Italiano",
    "nl": "Nederlands",
    "pl": "Polski",
    "pt": "Português",
    "uk": "Українська",
}
"""What each calls itself. The names stand here so that listing the languages loads no catalogue."""

_FOLDER = os.path.join(os.path.dirname(__file__), "languages")

_MOST_WISHES = 30
_WISH = r"\s*([a-z0-9*-]+)\s*(?:;\s*q=([01](?:\.[0-9]*)?)\s*)?"
_spoken = ContextVar("language", default=ENGLISH)


def language_codes() -> list[str]:
    """Lists English and every language that has a compiled catalogue."""
    compiled = (name.removesuffix(".mo") for name in sorted(os.listdir(_FOLDER)) if name.endswith(".mo"))
    return list(dict.fromkeys([ENGLISH.code, *compiled, *LANGUAGES]))


def code_for(tag: str) -> str:
    """Returns the code of the language that serves de, de-CH or de_DE.UTF-8, or nothing if none does."""
    tag = tag.lower().replace("_", "-").partition(".")[0].partition("@")[0]
    codes = language_codes()
    return next((code for code in (tag, tag.partition("-")[0]) if code in codes), "")


def language_of(tag: str) -> Language:
    """Loads a language when it is first wanted. English stands in for one that does not exist."""
    code = tag if tag in LANGUAGES else code_for(tag) or ENGLISH.code
    if code not in LANGUAGES:
        with open(os.path.join(_FOLDER, f"{code}.mo"), "rb") as file:
            LANGUAGES.setdefault(code, Language(code, Catalogue(file.read())))
    return LANGUAGES[code]


def language_for(accept_language: str) -> Language:
    """Picks the language that a browser's header likes best, or English. A wish for de-CH accepts de."""
    wishes = filter(None, map(re.compile(_WISH).fullmatch, accept_language.lower().split(",")))
    weighed = [(float(wish[2] or 1), wish[1]) for wish in wishes]
    for weight, tag in sorted(weighed, key=lambda wish: -wish[0])[:_MOST_WISHES]:
        if weight and (code := code_for(tag)):
            return language_of(code)
    return ENGLISH


spoken_language: Callable[[], Language] = _spoken.get
"""Returns this thread's language. It is English unless a page or a phone's request has set another."""


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)
