"""Text that brings its own translations, as the words of an owner's card may."""

from collections.abc import Callable, Iterable, Mapping

from inkscore.wording.language import spoken_language


class Translated(str):
    """Is the text as it was written, wherever a `str` is wanted."""

    translations: dict[str, str]  # by the language's code

    def __new__(cls, text: str, translations: Iterable[tuple[str, str]] = ()) -> "Translated":
        translated = super().__new__(cls, text)
        translated.translations = dict(translations)
        return translated


def translations_of(text: str) -> Mapping[str, str]:
    return text.translations if isinstance(text, Translated) else {}


def in_context(context: str, text: str) -> str:
    """Returns the text's own translation into the language that is being spoken, or else the catalogue's."""
    language = spoken_language()
    own = text.translations.get(language.code) if isinstance(text, Translated) else None
    return own or language.catalogue.pgettext(context, str(text))


def rewritten(text: str, rewrite: Callable[[str], str]) -> str:
    """Makes the same change to a text and to each of its translations."""
    translations = [(code, rewrite(words)) for code, words in translations_of(text).items()]
    return Translated(rewrite(text), translations) if translations else rewrite(text)
