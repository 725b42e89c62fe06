"""A card's own translations."""

import json

import pytest

from inkscore.cards.library import shipped_text
from inkscore.cards.owned import keep_card
from inkscore.games.cards.loading import load
from inkscore.games.cards.mistakes import Mistake
from inkscore.games.cards.words import card_phrase, worded, worded_name, words_of
from inkscore.games.names import new_id
from inkscore.games.people import side_of
from inkscore.games.sheet.model import Rivalry, Rules
from inkscore.games.sheet.scorecard import with_card
from inkscore.wording.language import language_of, speaking
from inkscore.wording.saving import as_saved, from_saved
from tests.sheet.games import person
from tests.support.player import playing
from tests.support.pseudo import PSEUDO, lengthened

CARD = """
name = "Plums"
round_names = ["Opening"]
[ask.tricks]
label = "Tricks {sic}"
per = "column"
[score]
points = "tricks"
[[check]]
when = "tricks > 5"
says = "{tricks} is too many."
[words.qps]
"Plums" = "Pflaumen"
"Opening" = "Auftakt"
"Tricks {sic}" = "Stiche {sic}"
"{tricks} is too many." = "{tricks} sind zu viel :}"
"""


def test_they_belong_to_one_card_and_one_language_and_outlast_a_save():
    card = load(CARD)
    label = from_saved(json.loads(json.dumps(as_saved(card_phrase(card.asks[0].label)))))
    assert (worded_name(card.name), str(label)) == ("Plums", "Tricks {sic}")
    with speaking(PSEUDO):
        assert (worded_name(card.name), str(label)) == ("Pflaumen", "Stiche {sic}")
        assert worded_name(load('name = "Plums"').name) == lengthened("Plums")


def test_the_list_and_the_sheet_show_them(tmp_path):
    people = person("Ada"), person("Bo")
    rivalry = Rivalry(new_id(), "Fridays", tuple(map(side_of, people)), with_card(Rules(), CARD), None)
    with playing(tmp_path, records=(rivalry, *people)) as player:
        player.app.store.apply(keep_card(player.records, load(CARD)))
    with playing(tmp_path, language=PSEUDO) as player:
        player.tap("new")
        assert "Pflaumen" in player.texts
        player.tap("back", "rivalry:1")
        for line in "type 7", "key enter", "type 1", "key enter", "wait 3":
            player.script.reply_to(line)
        shown = " ".join(player.texts)
        assert "Auftakt" in shown and "Stiche {sic}" in shown and "7 sind zu viel :}" in shown


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        ('"Plums" =', '"Plum" =', "no such words"),
        ("{tricks} sind", "{stiche} sind", "the same {places}"),
        ("words.qps", "words.German", "such as de"),
        ('"Pflaumen"', "3", "must be text"),
    ],
)
def test_a_mistake_is_named(right, wrong, reason):
    with pytest.raises(Mistake, match=reason):
        load(CARD.replace(right, wrong))


@pytest.mark.parametrize(
    ("code", "word", "meanings"),
    [
        ("fr", "Game", {"skat": "Jeu", "gin-rummy": "Partie"}),
        ("pl", "Score", {"table-tennis": "Wynik", "coinche": "Zapis"}),
        ("de", "Finished first", {"skyjo": "Zuerst fertig", "patchwork": "Zuerst im Ziel"}),
    ],
)
def test_a_word_that_cards_share_has_each_games_meaning(code, word, meanings):
    with speaking(language_of(code)):
        for id, meaning in meanings.items():
            assert [worded(text) for text in words_of(load(shipped_text(id))) if text == word] == [meaning]
