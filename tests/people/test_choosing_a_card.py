"""Choosing a card, its house questions, the offer to a plain rivalry, and the owner's own cards."""

import json

import pytest

from inkscore.cards.library import listings, shipped_text
from inkscore.cards.owned import own_texts
from inkscore.cli.main import main
from inkscore.games.sheet.model import Answer, Rules
from inkscore.games.sheet.scorecard import with_card
from inkscore.store.store import Store
from tests.sheet.games import FOUR, current, names, new_sheet, sheet
from tests.support.player import PANELS, SMALL, playing
from tests.support.pseudo import PSEUDO
from tests.support.rule_sets import RULE_SETS
from tests.support.tour import tour
from tests.support.walk import check_scene

MINE = 'name = "Kitchen cup"\ncolumns = [2, 4]\n[ask.cups]\nlabel = "Cups"\nper = "column"\n'
MINE += '[score]\npoints = "3 * cups"\n'


def inkscore(folder, *words):
    return main([*map(str, words), "--data", str(folder)])


def test_every_shipped_card_is_in_its_group(tmp_path):
    offered = set()
    with playing(tmp_path) as player:
        player.tap("new", "presets")
        offered |= set(player.controls)
        for group in [id for id in player.controls if id.startswith("group:")]:
            player.tap(group)
            offered |= set(player.controls)
            while "page:down" in player.controls and player.controls["page:down"].action:
                player.tap("page:down")
                offered |= set(player.controls)
            player.tap("back")
    wanted = {f"preset:{card.name}" for card in listings()}
    assert len(wanted) == len(listings())
    assert wanted | {f"preset:{name}" for name in ("Plain", "Poker", "Co-operative")} <= offered


@pytest.mark.parametrize("panel", PANELS.values(), ids=PANELS)
def test_the_choice_fits_with_longer_words(tmp_path, panel):
    with playing(tmp_path, panel, language=PSEUDO) as player:
        for control in "new", "presets", "preset:Spades", "rules":
            player.tap(control)
            check_scene(player)


def test_the_columns_are_held_to_the_card(tmp_path):
    with playing(tmp_path) as player:
        tour(player, None, "new presets search =wiz preset:Wizard players =Ada add =Bo add done start")
        assert "Wizard is for 3 to 6 players or teams." in player.texts
        tour(player, None, "players add =Cy add done done start")
        assert (player.screen, names(player)) == ("sheet", FOUR[:3])
        tour(player, None, "players tick:Cy done")
        assert player.screen == "players"
        tour(player, None, "tick:Cy add =Dee add =Eli add =Fay add =Gus add")
        assert len(names(player)) == 6


def test_house_questions_are_under_rules(tmp_path):
    with playing(tmp_path, SMALL, new_sheet(with_card(Rules(), shipped_text("tarot")))) as player:
        tour(player, None, "rivalry:1 rules house:rounding:ten house:miseres:on house:hands =201 done")
        assert player.screen == "number"
        assert "200" in player.words
        tour(player, None, "key:delete done")
        answers = Answer("hands", 20_00), Answer("miseres", 1_00), Answer("rounding", choice="ten")
        assert current(player).rules.house == answers


def finish(player):
    player.round(13, 13, 0, 0)
    player.round(0, 0, 25, 1)
    player.tap("finish", "confirm")
    assert player.screen == "results"


@pytest.mark.parametrize("name", ["Hearts", "Friday night"])
def test_a_plain_rivalry_may_take_its_card_for_the_next_game(tmp_path, name):
    with playing(tmp_path, SMALL, new_sheet(RULE_SETS["Hearts"], name=name)) as player:
        player.tap("rivalry:1")
        finish(player)
        player.tap("card-offer", "confirm")
        game = current(player)
        assert (game.number, game.rules.card) == (2, shipped_text("hearts"))
        assert player.records.finished_games(game.rivalry_id, 0, 1)[0].rules == RULE_SETS["Hearts"]


def test_poker_keeps_its_currency(tmp_path):
    euros = RULE_SETS["Poker"]._replace(currency="€")
    with playing(tmp_path / "here", SMALL, new_sheet(euros)) as player:
        tour(player, None, "rivalry:1 rules presets preset:Poker")
        assert player.controls["currency"].label == "€"
        player.tap("currency", "known:£")
    assert inkscore(tmp_path / "here", "export", "--format", "json", "--output", tmp_path / "all.json") == 0
    assert inkscore(tmp_path / "there", "import", tmp_path / "all.json") == 0
    with playing(tmp_path / "there") as player:
        assert (current(player).rules.card, current(player).rules.currency) == (shipped_text("poker"), "£")


def test_the_card_is_offered_once(tmp_path):
    with playing(tmp_path, SMALL, new_sheet(RULE_SETS["Hearts"], name="Hearts")) as player:
        player.tap("rivalry:1")
        finish(player)
        assert "card-offer" in player.controls
    with playing(tmp_path) as player:
        player.tap("rivalry:1")
        finish(player)
        assert "card-offer" not in player.controls
        assert current(player).rules == RULE_SETS["Hearts"]


def test_a_game_with_scores_keeps_its_rules(tmp_path):
    with playing(tmp_path, SMALL, sheet([(1, 2, 3, 4)])) as player:
        tour(player, None, "rivalry:1 rules presets preset:Wizard")
        assert current(player).rules == Rules()
        assert "These apply from the next one." in player.words


def test_an_own_card_is_listed_backed_up_and_replaced(tmp_path, capfd):
    here, there, file, backup = (tmp_path / name for name in ("here", "there", "cup.toml", "backup.json"))
    file.write_bytes(MINE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert inkscore(here, "import", file) == 0
    capfd.readouterr()
    assert inkscore(here, "card", "list", "--json") == 0
    assert {card["id"]: card["name"] for card in json.loads(capfd.readouterr().out)}[
        "my-kitchen-cup"
    ] == "Kitchen cup"
    assert inkscore(here, "card", "show", "my-kitchen-cup") == 0
    assert capfd.readouterr().out.splitlines() == MINE.splitlines()

    assert inkscore(here, "export", "--format", "json", "--output", backup) == 0
    file.write_text(MINE.replace("3 *", "4 *"))
    assert inkscore(here, "import", file) == inkscore(there, "import", file) == 0
    assert inkscore(there, "import", backup) == inkscore(there, "import", backup) == 0
    for folder, factors in (here, "4"), (there, "43"):
        with Store.read_only(folder) as store:
            assert "".join(text.partition(" * cups")[0][-1] for text in own_texts(store)) == factors


@pytest.mark.parametrize("written", ["Kitchen cup", "Kitchen\\u0020cup"])
def test_a_rivalry_with_the_card_is_offered_however_its_name_is_written(tmp_path, written):
    (file := tmp_path / "cup.toml").write_text(text := MINE.replace("Kitchen cup", written))
    assert inkscore(tmp_path / "data", "import", file) == 0
    with playing(tmp_path / "data", SMALL, new_sheet(with_card(Rules(), text), name="Sundays")) as player:
        player.tap("new", "group:own", "card:my-kitchen-cup")
        assert player.screen == "played-before"


def test_a_bad_card_is_refused_with_its_key(tmp_path, capfd):
    (file := tmp_path / "cup.toml").write_text(MINE.replace("3 * cups", "3 * mugs"))
    assert inkscore(tmp_path / "data", "import", file) == 2
    assert "score.points" in capfd.readouterr().err
    assert not (tmp_path / "data").exists()


def test_an_own_card_is_imported_played_and_removed_on_screen(tmp_path):
    (tmp_path / "files").mkdir()
    (tmp_path / "files" / "cup.toml").write_text(MINE)
    with playing(tmp_path) as player:
        tour(player, None, "files files:import file:1 confirm cancel")
    with playing(tmp_path) as player:
        tour(player, None, "new presets card:my-kitchen-cup players =Ada add =Bo add done start back")
        tour(player, None, "new presets group:own remove:my-kitchen-cup confirm")
        assert (player.screen, own_texts(player.records)) == ("games", [])
        assert current(player).rules.card == MINE


def test_a_long_card_name_is_cut_to_a_name_that_a_backup_takes(tmp_path):
    (file := tmp_path / "cup.toml").write_text(MINE.replace("Kitchen cup", "c" * 80))
    assert inkscore(tmp_path / "here", "import", file) == 0
    with playing(tmp_path / "here") as player:
        tour(player, None, f"new presets card:my-{'c' * 80} players =Ada add =Bo add done start")
        assert player.records.shelf()[0].name == "c" * 60


def test_a_blank_sheet_is_not_left_or_begun_with_too_few_players(tmp_path):
    refusal = "Wizard is for 3 to 6 players or teams."
    with playing(tmp_path) as player:
        tour(
            player, None, "new presets search =wiz preset:Wizard players =Ada add =Bo add =Cy add done start"
        )
        tour(player, None, "players tick:Cy back")
        assert (player.screen, refusal in player.texts) == ("players", True)
    with playing(tmp_path) as player:
        tour(player, None, "rivalry:1 key:1")
        assert refusal in player.texts
        assert player.records.shelf()[0].game_id is None


@pytest.mark.parametrize(
    ("text", "is_offered"),
    [(f"# An earlier edition\n{shipped_text('hearts')}", True), (f"# Not Hearts\n{MINE}", False)],
    ids=["namesake", "mention"],
)
def test_a_rivalry_is_offered_by_its_cards_name_whatever_the_cards_text(tmp_path, text, is_offered):
    with playing(tmp_path, SMALL, new_sheet(with_card(Rules(), text))) as player:
        player.tap("new", "preset:Hearts")
        assert ("You have played Hearts before" in player.words) == is_offered
