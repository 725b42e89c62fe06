"""A made-up language that is 40% longer than English, and shows which text went through gettext.

Every letter outside a named place becomes an accented one, so a plain Latin letter on the page is either what
a person typed or a sentence that nobody marked.
"""

import re
from functools import cache
from gettext import NullTranslations

from inkscore.wording.language import Language

_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áþçđéƒğĥíĵķĺмñóρφŕšţúνŵχýžÁΒÇĎÉΓĞĤÍĴĶĹМÑÓΡΦŔŠŢÚЎŴΧÝŽ",
)
_PLACE_OR_WORD = re.compile(r"\{[^{}]*\}|[A-Za-z]+")


@cache
def lengthened(sentence):
    """Adds two letters for every five, counted across the words."""
    letters = 0

    def longer(match):
        nonlocal letters
        word = match[0]
        if word.startswith("{"):
            return word
        before, letters = letters, letters + len(word)
        return (word + word.lower()[: _more(letters) - _more(before)]).translate(_ACCENTED)

    return _PLACE_OR_WORD.sub(longer, sentence)


def _more(letters):
    return -(-letters * 2 // 5)


class _Lengthening(NullTranslations):
    def gettext(self, id):
        return lengthened(id)

    def pgettext(self, context, id):
        return id if context == "keyboard" else lengthened(id)

    def ngettext(self, id, plural, count):
        return lengthened(id if count == 1 else plural)

    def npgettext(self, context, id, plural, count):
        return self.ngettext(id, plural, count)


PSEUDO = Language("qps", _Lengthening())
