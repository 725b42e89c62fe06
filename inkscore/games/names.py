"""Names of players, rivalries and rows, and the ids behind them."""

import unicodedata
from collections.abc import Iterable
from os import urandom

MAX_NAME = 60


def tidy(name: str) -> str:
    """Makes one line with single spaces, its accents composed so that the font can draw them."""
    if not name.isprintable():
        name = "".join(
            letter for letter in name if letter.isspace() or unicodedata.category(letter) not in ("Cc", "Cs")
        )
    return " ".join(unicodedata.normalize("NFC", name).split())


def cut_to_a_name(text: str) -> str:
    return tidy(tidy(text)[:MAX_NAME])


def same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def is_in_one_case(name: str) -> bool:
    return name.isupper() or name.islower()


def unused_name(name: str, taken: Iterable[str]) -> str:
    """Returns `name`, or `name 2`, `name 3`… if it is in use."""
    in_use = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate.casefold() in in_use:
        number += 1
        candidate = f"{name[: MAX_NAME - len(str(number)) - 1].rstrip()} {number}"
    return candidate


def unnumbered(name: str) -> str:
    """Takes off any numbers that `unused_name` may have added."""
    return name.rstrip("0123456789 ")


def new_id() -> str:
    """Makes a random id, so that records made on two devices can be merged."""
    return urandom(8).hex()


def derived_id(*facts: object) -> str:
    """Makes the same id from the same facts on any device, so a second import finds what the first added."""
    from hashlib import blake2s  # It may load OpenSSL, which the first frame should not wait for.

    return blake2s(ascii(facts).encode(), digest_size=8).hexdigest()
