"""Share's codes are read from the simulated glass by another program, ZXing, and its link is followed."""

import json
import time
import urllib.error
import urllib.request
from urllib.parse import unquote

import pytest
import zxingcpp

from inkscore.exchange import exporting
from inkscore.phones import downloads
from inkscore.phones.port import Port
from inkscore.ui.routes import ToShare
from inkscore.ui.state import going
from tests.exchange.support import club_night, finished, rummy
from tests.sheet.games import sheet
from tests.support.golden import every_look
from tests.support.player import PANELS, playing
from tests.support.walk import check_scene

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def scanned(player):
    (code,) = zxingcpp.read_barcodes(player.glass)
    return code.text


def share(player, *route):
    player.app.post(going(ToShare(*route)))
    player.wait(1)


def fetched(link):
    assert link.startswith("http://127.0.0.1:")
    with _DIRECT.open(link, timeout=20) as reply:
        return reply.read(), reply.headers


def steady(records):
    """With ids that are the same in every run, as a code is drawn from them."""
    rivalry, first, second, *people = records
    games = (game._replace(id=f"game-{game.number}", rivalry_id="rummy") for game in (first, second))
    return rivalry._replace(id="rummy", game_id="game-2"), *games, *people


@every_look
def test_golden(tmp_path, golden, panel, theme):
    with playing(tmp_path, panel, steady(rummy()), theme) as player:
        share(player, "rummy", "game-1")
        golden(player, "share")


@pytest.mark.parametrize("panel", PANELS)
def test_the_codes_of_a_result_can_be_scanned(tmp_path, panel):
    rivalry, game, *people = sheet([(57, -5.5, 20, 85)], names=("Zoë", "Ωμέγα", "Иван", "Dee"))
    records = rivalry._replace(game_id=None), finished(game, 3), *people
    with playing(tmp_path, PANELS[panel], records, "dark") as player:
        share(player, rivalry.id, game.id)
        subject = exporting.subject_of(player.records, exporting.Pick(rivalry, records[1]))
        assert scanned(player) == exporting.made(subject, "text").decode().rstrip()
        check_scene(player)
        player.tap("share:bgstats")
        play = json.loads(unquote(scanned(player).partition("?data=")[2]))
        assert [(player["name"], player["score"]) for player in play["players"]][1] == ("Ωμέγα", -5.5)
        check_scene(player)


def test_results_standings_and_statements_have_share(tmp_path):
    with playing(tmp_path, records=(*rummy(), *club_night())) as player:
        player.tap("rivalry:1", "standings", "share")
        assert scanned(player).endswith("Ada: won 1 of 1\nBo: won 0 of 1")
        assert "share:bgstats" not in player.controls
        player.tap("back", "back", "finish", "confirm", "share")
        assert "Bo won." in scanned(player)
        player.app.post(lambda state: state.home())
        player.wait(1)
        player.tap("rivalry:2", "scores", "share")
        assert "Settle up" in scanned(player)


def test_too_much_for_a_code_is_shortened_or_explained(tmp_path):
    names = [f"The Very Long Team Name {number}" for number in range(30)]
    rivalry, game, *people = sheet([range(1000, 1030)] * 3, names=names)
    with playing(tmp_path, records=(rivalry._replace(game_id=None), finished(game, 29), *people)) as player:
        share(player, rivalry.id, game.id)
        *lines, last = scanned(player).splitlines()
        assert (lines[4], lines[-1][-4:].isdigit(), last) == ("1. The Very Long Team Name 29 3087", True, "…")
        assert "shortened" in player.words
        player.tap("share:bgstats")
        assert "too many players for a code" in player.words


def test_a_phone_downloads_the_files_while_the_page_is_open(tmp_path):
    rivalry, game, *others = rummy()
    with playing(tmp_path, records=(rivalry._replace(name="<b>Zoë/1"), game, *others)) as player:
        share(player, rivalry.id, game.id)
        player.tap("share:download")
        link = scanned(player)
        page = fetched(link)[0].decode()
        assert "&lt;b&gt;Zoë/1" in page and "<b>" not in page and "1. Ada 97" in page
        for ending, start in ("png", b"\x89PNG"), ("pdf", b"%PDF"), ("csv", "\ufeffRound,Ada,Bo".encode()):
            assert f'href="result.{ending}"' in page
            content, headers = fetched(f"{link}result.{ending}")
            assert (content[: len(start)], headers.get_filename()) == (start, f"result.{ending}")
            assert unquote(headers["Content-Disposition"]).endswith(f"b Zoë 1 game 1.{ending}")
        for wrong in f"{link[:-2]}/result.csv", f"{link}scores-1.db":
            with pytest.raises(urllib.error.HTTPError, match="404"):
                fetched(wrong)
        player.tap("back")
        with pytest.raises(urllib.error.URLError, match="refused"):
            fetched(link)


def until(player, words):
    deadline = time.monotonic() + 20
    while words not in player.words and time.monotonic() < deadline:
        time.sleep(0.02)
        player.wait(0)
    assert words in player.words


def test_a_link_waits_for_the_wi_fi_and_ends_by_itself(tmp_path, monkeypatch):
    awake, hosts = [], []
    monkeypatch.setattr(Port, "hosts", lambda port: hosts)
    monkeypatch.setattr(downloads, "OFFER_SECONDS", 0.01)
    rivalry, game, *_ = records = rummy()
    with playing(tmp_path, records=records, connects_wifi=True, stay_awake=awake.append) as player:
        share(player, rivalry.id, game.id)
        player.tap("share:download")
        assert ("Connecting to Wi-Fi…" in player.words, awake) == (True, [True])
        hosts.append("127.0.0.1")
        until(player, "This link has ended.")
        assert awake == [True, False]


def test_without_a_network_the_page_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(Port, "hosts", lambda port: [])
    rivalry, game, *_ = records = rummy()
    with playing(tmp_path, records=records) as player:
        share(player, rivalry.id, game.id)
        player.tap("share:download")
        assert "Wi-Fi" in player.words and "QR code" not in player.texts
