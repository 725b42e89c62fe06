"""The template must hold exactly the sentences that the code uses, and each catalogue must translate them."""

from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from string import Formatter

import pytest

from inkscore.wording.catalogue import Catalogue
from inkscore.wording.language import NAMES, language_codes, language_of
from tests.support.system import ROOT
from tools import catalogue

read, compiled = cache(catalogue.read), cache(catalogue.compiled)


def test_the_template_is_up_to_date():
    assert catalogue.TEMPLATE.read_bytes() == catalogue.template(), "Run python -m tools.catalogue."


def test_every_sentence_is_written_out_and_has_its_places_filled():
    """A sentence that is put together at run time can't be gathered, and an empty place would crash."""
    for path in catalogue.sources():
        for call, name, english in catalogue.calls_in(catalogue.python_in(path)):
            where = f"{path.relative_to(ROOT)}:{call.lineno}"
            assert len(english) == catalogue.CALLS[name] or path.name == "phrases.py", where
            given = {keyword.arg for keyword in call.keywords} | ({"count"} if name[0] == "n" else set())
            places = {place for sentence in english for _, place, _, _ in Formatter().parse(sentence)}
            assert None in given or places - {None} <= given or path.name == "formats.py", where


each_translation = pytest.mark.parametrize("path", catalogue.translations(), ids=lambda path: path.stem)


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def places_in(sentence):
    return {tuple(place) for _, *place in Formatter().parse(sentence) if place[0] is not None}


def test_every_language_has_its_name_and_its_source():
    sources = {path.stem for path in catalogue.translations()}
    assert set(NAMES) == set(language_codes()) == {"en", *sources}


@each_translation
def test_no_entry_is_missing_or_fuzzy(path):
    done = {(entry.context, entry.id) for entry in read(path) if all(forms(entry.string)) and not entry.fuzzy}
    wanted = {(entry.context, entry.id) for entry in read(catalogue.TEMPLATE) if entry.id}
    assert wanted - done == set()


@each_translation
def test_every_entry_keeps_its_places_and_has_all_its_plural_forms(path):
    translation = read(path)
    for entry in translation:
        if entry.id:
            assert len(forms(entry.string)) == (translation.num_plurals if entry.pluralizable else 1), (
                entry.id
            )
            optional = places_in("{count}") if entry.pluralizable else set()
            wanted = set().union(*map(places_in, forms(entry.id)))
            for form in forms(entry.string):
                assert places_in(form) | optional == wanted | optional, entry.id


@each_translation
def test_the_compiled_catalogue_is_up_to_date(path):
    assert path.with_suffix(".mo").read_bytes() == compiled(path), "Run python -m tools.catalogue."


@each_translation
def test_every_sentence_is_looked_up_as_the_standard_library_does(path):
    ours, theirs = Catalogue(compiled(path)), GNUTranslations(BytesIO(compiled(path)))
    for entry in read(path):
        if entry.pluralizable:
            for count in 0, 1, 2, 5, 11, 21, 22, 1_000_000:
                assert ours.ngettext(*entry.id, count) == theirs.ngettext(*entry.id, count)
        elif entry.context:
            assert ours.pgettext(entry.context, entry.id) == theirs.pgettext(entry.context, entry.id)
        else:
            assert ours.gettext(entry.id) == theirs.gettext(entry.id)


def test_what_a_catalogue_lacks_stays_as_it_is():
    german = language_of("de").catalogue
    assert german.gettext("Zugzwang") == "Zugzwang"
    assert german.pgettext("card", "Jo\ud800") == "Jo\ud800"
    assert [german.ngettext("a yak", "yaks", count) for count in (1, 2)] == ["a yak", "yaks"]
