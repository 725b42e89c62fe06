"""Looks sentences up in a compiled catalogue."""

import struct
from bisect import bisect_left
from functools import lru_cache
from gettext import NullTranslations, c2py


class Catalogue(NullTranslations):
    """Reads a little-endian .mo file in UTF-8 from Babel, and finds a sentence only when it is asked for.

    `GNUTranslations` decodes all of them at once, which delays the first frame by a twentieth.
    """

    def __init__(self, content: bytes) -> None:
        super().__init__()
        self._content = content
        # Each of the file's two tables gives the length and the start of every sentence.
        self._count, self._originals, self._translations = struct.unpack_from("<3I", content, 8)
        self._forms = lru_cache(maxsize=512)(self._find)
        header = self._forms("")[0]
        self._form_for = c2py(header.partition("plural=")[2].partition(";")[0])

    def gettext(self, message: str) -> str:
        return self._form(message) or message

    def pgettext(self, context: str, message: str) -> str:
        return self._form(f"{context}\x04{message}") or message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self._form(f"{msgid1}\0{msgid2}", n) or super().ngettext(msgid1, msgid2, n)

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        return self._form(f"{context}\x04{msgid1}\0{msgid2}", n) or super().ngettext(msgid1, msgid2, n)

    def _form(self, original: str, count: int = 1) -> str:
        forms = self._forms(original)
        return forms[self._form_for(count) if len(forms) > 1 else 0]

    def _find(self, original: str) -> list[str]:
        wanted = original.encode(errors="replace")
        rows = range(self._count - 1)  # Whatever comes after these is compared with the last.
        row = bisect_left(rows, _order(wanted), key=lambda row: _order(self._at(self._originals, row)))
        if self._at(self._originals, row) != wanted:
            return [""]
        return self._at(self._translations, row).decode().split("\0")

    def _at(self, table: int, row: int) -> bytes:
        length, start = struct.unpack_from("<2I", self._content, table + 8 * row)
        return self._content[start : start + length]


def _order(original: bytes) -> tuple[bytes, bytes]:
    """Babel sorts by the singular, and then by the context."""
    context, _, forms = original.rpartition(b"\x04")
    return forms.partition(b"\0")[0], context
