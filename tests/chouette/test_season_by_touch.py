"""Three evenings of a seven-player club on a 6-inch reader, against figures worked out from the rulings.

Everyone plays for $1, but for Gus, who plays for 50 cents.
"""

from contextlib import contextmanager

from inkscore.exchange.documents.chouette_statement import as_text
from inkscore.games.chouette.replay import position_of
from inkscore.games.clubs import statement_of
from tests.chouette.by_touch import at_table, enter, evening_on, key_in
from tests.chouette.logs import NAMES, cents, evening_of
from tests.support.player import PANELS, playing
from tests.support.walk import check_scene

READER = PANELS["1072x1448"]
WEEK = 7 * 24 * 3600


@contextmanager
def at_most(player, taps):
    """Counts every touch, the one that opens a menu included."""
    tap, made = player.script.tap, []
    player.script.tap = lambda id: made.append(id) or tap(id)
    yield
    player.script.tap = tap
    assert len(made) <= taps, made


def now(player):
    check_scene(player)
    return position_of(evening_on(player))


def begin(player):
    player.tap("start", "accept-all", "reorder", "done", "accept-all")


def first_evening(player, golden):
    player.tap("new-chouette", "name")
    player.type("Tuesday club")
    player.tap("done", "rules")
    player.find("rule:last-man")
    player.tap("choose:extras", "back", "add-players")
    for name in NAMES[:6]:
        player.type(name)
        player.tap("add")
    player.tap("done", "brought-forward", "forward:Bo", "key:sign")
    key_in(player, "2.5")
    player.tap("add-member")
    player.type("Zed")
    player.tap("done")
    key_in(player, "2.5")
    golden(player, "club-forward")
    player.tap("back")
    begin(player)

    # Round 1: five cubes on 4, which Ada wins.
    with at_most(player, 6):
        player.tap("team-doubles", "rest-take", "redouble-all", "rest-take", "do:win box single")
    # Round 2: Gus signs in meanwhile. Cy alone takes, is given two extras, and wins.
    player.tap("do:double-all", "do:take Cy")
    enter(player, "join Gus 0.50")
    player.tap("rest-pass", "do:extras Dee")
    golden(player, "club-extras-offered")
    player.tap("do:extras Eli", "do:double Eli")
    golden(player, "club-extras")
    player.tap("do:pass Eli", "do:win team single")
    assert cents(now(player)) == {"Ada": 2200, "Cy": 400, "Dee": -800, "Eli": -800, "Fay": -500, "Bo": -500}
    assert now(player).order == ("Cy", "Dee", "Eli", "Fay", "Bo", "Ada", "Gus")
    # Rounds 3 and 4: Cy wins a point from everyone, and loses it again.
    player.tap("do:win box single", "do:win team single")
    # Round 5, with Eli in the box: Fay passes and goes home.
    player.tap("do:double-all", "do:pass Fay", "rest-take")
    enter(player, "leave Fay")
    # Bo had taken in round 2, and won 2.
    with at_most(player, 8):
        player.tap("history", "round:2", "correct:Bo", "payer:box", "key:2", "done")
    golden(player, "club-round")
    player.tap("back", "back")
    golden(player, "club-seven")
    player.tap("do:win box single")
    enter(player, "adjust Ada Gus 1.5 3")
    assert cents(now(player)) == {
        "Ada": 2200 - 300 - 200 - 75,
        "Bo": -500 + 300 - 200,
        "Cy": 400 - 200,
        "Dee": -800 - 200,
        "Eli": -800 + 100 + 4 * 200 + 100,
        "Fay": -500 - 100,
        "Gus": -100 + 75,
    }
    player.tap("history")
    golden(player, "club-grid")
    player.tap("money")
    golden(player, "club-grid-money")
    player.tap("back", "settle-up")
    # All pay up but Fay, who has gone.
    while ids := [id for id in player.controls if id.startswith("paid:") and ":Fay:" not in id]:
        player.tap(ids[0], "done")
    assert {"Fay pays Ada", "$6.00"} <= set(player.texts)
    player.tap("back")


def test_three_evenings(tmp_path, golden):
    with playing(tmp_path, READER) as player:
        first_evening(player, golden)
        first = evening_on(player).id

        player.wait(WEEK)
        player.tap("next-evening")
        begin(player)
        assert "Fay" not in now(player).order
        player.tap("do:double-all", "rest-take", "do:win team gammon", "settle-up")
        assert any(id.startswith("paid:Fay:") for id in player.controls)
        while ids := [id for id in player.controls if id.startswith("paid:") and ":Fay:" not in id]:
            player.tap(ids[0], "done")
        player.tap("balances")
        golden(player, "club-balances")
        player.tap("back")

        player.wait(WEEK)
        player.tap("next-evening", "add-players", "known:Fay", "done")
        begin(player)
        player.tap("do:win box single", "scores", "club")
        golden(player, "club-season")
        season = {"+$3.75", "−$1.00", "+$5.00", "−$7.00", "+$1.25", "2 evenings", "3 evenings"}
        assert season <= set(player.texts)
        player.tap("settle-up")
        golden(player, "club-settle-up")
        while ids := [id for id in player.controls if id.startswith("paid:")]:
            player.tap(ids[0], "done")
        assert "Nobody owes anything." in player.texts

        player.tap("back", "back", "back", "rivalry:3", "settle-up")
        assert evening_on(player).id == first
        golden(player, "club-carried")
        assert not any(id.startswith(("paid:", "payment")) for id in player.controls)
        assert not any(
            " pays " in as_text(statement_of(player.records, evening.id))
            for evening in player.records.shelf()
        )


def test_with_six_players_the_common_round_is_five_taps_and_five_undo_steps(tmp_path):
    with at_table(tmp_path, evening_of(players=6), READER) as player:
        taps = "team-doubles", "rest-take", "redouble-all", "rest-take", "do:win team single"
        with at_most(player, 5):
            player.tap(*taps)
        assert len(evening_on(player).lines) == 6 + 21 and cents(now(player))["Ada"] == -2000
        player.tap(*["undo"] * len(taps))
        assert len(evening_on(player).lines) == 6
