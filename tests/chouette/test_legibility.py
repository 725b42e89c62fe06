"""An evening's words and figures fit, and can be read, on every panel."""

import re
from itertools import pairwise

import pytest

from inkscore.ink.geometry import Box
from tests.chouette.by_touch import at_table
from tests.chouette.logs import NAMES, crowded, evening_of
from tests.support.player import PANELS

FIGURE = re.compile(r"([+−]?[\d.]+ ·? )?[+−]?\$?[\d,.]+( points?)?")


def test_long_names_never_cost_a_sentence_its_figure(tmp_path):
    with at_table(tmp_path, crowded()) as player:
        assert "Box pays 3000" in player.texts
        assert any(text.startswith("Entered: Ada") and text.endswith(" 999") for text in player.texts)


@pytest.mark.parametrize("panel", PANELS)
def test_money_points_and_cubes_are_whole_and_at_least_two_and_a_half_millimetres_tall(tmp_path, panel):
    def check(figures):
        texts = [text for text in player.app.shown.texts() if FIGURE.fullmatch(text.text)]
        assert all(text.box.h >= int(2.5 * PANELS[panel][1] / 25.4 + 0.5) for text in texts), texts
        assert all(any(text.text.endswith(figure) for text in texts) for figure in figures), texts

    evening = evening_of("tie;" * 10 + "double Bo; enter Dee 120", players=12, automatics="all")
    with at_table(tmp_path, evening, PANELS[panel]) as player:
        check(["2048", "1024", "120.00", "0.00"])
        player.tap("scores")
        check(["+$120.00", "+120 points"])


@pytest.mark.parametrize("panel", PANELS)
def test_the_last_mans_terms_are_shown_whole(tmp_path, panel):
    evening = evening_of("double-all; pass Bo; pass Cy; pass Dee", stakes=[5] * 5, last_man="on")
    with at_table(tmp_path, evening, PANELS[panel]) as player:
        assert "$20.00 a point to both Eli and Ada. Folding costs 1." in player.words


@pytest.mark.parametrize("panel", PANELS)
def test_a_button_has_one_wording_in_every_row(tmp_path, panel):
    with at_table(tmp_path, evening_of("join Maximiliana-Theodora 1"), PANELS[panel]) as player:
        labels = [control.label for id, control in player.controls.items() if id.startswith("do:double ")]
        assert labels == ["Doubles"] * 4


def texts_on_rules(player):
    """Letters, by their ink, that have no clear pixel between them and a rule across the page."""
    scene, width = player.app.shown, player.script.panel.size[0]
    marks = [mark for fragment in scene.fragments for mark in fragment.marks]
    rules = [
        (top, bottom)
        for left, top, right, bottom, _, stencil in marks
        if not stencil and right - left > width * 0.85
    ]
    return [
        text.text
        for text in scene.texts()
        for left, top, right, bottom, _, stencil in marks
        if stencil and text.box.overlaps(Box(left, top, right - left, bottom - top))
        if any(top <= rule_bottom and rule_top <= bottom for rule_top, rule_bottom in rules)
    ]


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize("players", [6, 9, 12])
def test_no_text_touches_a_rule(tmp_path, panel, players):
    evening = evening_of("win box single; order Fay Ada Bo Cy Dee Eli " + " ".join(NAMES[6:players]), players)
    with at_table(tmp_path, evening, PANELS[panel]) as player:
        for id in "do:double Bo", "scores", "settle-up", "balances", "back", "history", "round:1":
            player.tap(id)
            assert not texts_on_rules(player), player.screen


def test_seven_players_money_fits_across_six_inches(tmp_path):
    with at_table(tmp_path, evening_of("win box single;" * 11, players=7, stakes=[5] * 7)) as player:
        player.tap("scores", "history", "money")
        assert "others" not in player.controls and {"Gus", "+330", "−55"} <= set(player.texts)


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize("players", [4, 12])
def test_the_answers_stand_apart_and_are_spelt_in_full(tmp_path, panel, players):
    evening = evening_of("double Bo; beaver Bo; take Bo; offer Bo box 3; double Cy", players)
    with at_table(tmp_path, evening, PANELS[panel]) as player:
        boxes = [player.controls[f"do:{verb} Cy"].box for verb in ("take", "pass", "beaver")]
        assert min(right.x - left.right for left, right in pairwise(boxes)) >= PANELS[panel][1] / 25.4 * 1.3
        assert {"Take", "Pass", "Beaver", "Accept", "Decline"} <= set(player.texts)


@pytest.mark.parametrize("panel", PANELS)
def test_the_results_of_a_table_of_twelve_stand_apart_with_room_round_their_words(tmp_path, panel):
    with at_table(tmp_path, evening_of(players=12), PANELS[panel]) as player:
        gap, texts = player.app.page.gap, list(player.app.shown.texts())
        boxes = [control.box for id, control in player.controls.items() if id.startswith("do:win ")]
        for box in boxes:
            [word] = [
                text.box
                for text in texts
                if box.x <= text.box.x < box.right and box.y < text.box.y < box.bottom
            ]
            assert box.w - word.w >= 2 * gap
        assert len(boxes) == 6 and all(b.x - a.right >= gap for a, b in pairwise(boxes) if a.y == b.y)
