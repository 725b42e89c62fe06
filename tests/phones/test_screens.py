"""The table's screens on the reader."""

import pytest
import zxingcpp

from inkscore.games.open_table import open_table as saved_table
from inkscore.phones import port
from inkscore.wording.language import ENGLISH
from tests.phones.tables import LOOPBACK, chouette, fresh_chouette, open_table, sheet
from tests.support.golden import every_look
from tests.support.player import PANELS, playing
from tests.support.pseudo import PSEUDO
from tests.support.walk import check_scene, walk

TWELVE = [f"Александра Константиновна {number}" for number in range(12)]


def dress(table, monkeypatch, reachable=True):
    """Shows the same address and code in every run. Only the picture uses them."""
    fixed = {"host": "192.168.100.120", "port": 8064, "token": "kP3xQ9vLm2ZtR7bWc5HdYg", "code": "KMRT"}
    monkeypatch.setattr(port, "hosts_for", lambda listen: [fixed["host"]] * reachable)
    table.reader.app.post(lambda state: state.then(saved_table(state.records)._replace(**fixed).as_setting()))
    table.reader.wait(1)


@every_look
def test_golden(tmp_path, golden, monkeypatch, panel, theme):
    with open_table(
        tmp_path, chouette("double-all\ntake Bo\npass Cy\ntake Dee\ntake Eli\ntake Fay\n"), panel, theme
    ) as table:
        reader, (_, bo, _, _) = table.reader, table.seats("Ada", "Bo", "Dee", "Fay")
        bo.press("Claim gammon")
        dress(table, monkeypatch)
        golden(reader, "table-request-waits")
        reader.tap("request")
        golden(reader, "table-request")
        reader.tap("cancel", "table")
        golden(reader, "table-open")
        dress(table, monkeypatch, reachable=False)
        golden(reader, "table-unreachable")
        reader.tap("table:close", "confirm")
        golden(reader, "table-closed")


@pytest.mark.parametrize("panel", PANELS)
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_qr_code_is_two_tone_in_whole_pixels_and_scans(tmp_path, panel, theme):
    with open_table(tmp_path, fresh_chouette(TWELVE), PANELS[panel], theme) as table:
        table.seats(*TWELVE[::5])
        table.reader.tap("table")
        check_scene(table.reader)
        assert zxingcpp.read_barcode(table.reader.glass).text == table.url
        assert {table.code, table.url.split("/")[2]} <= set(table.reader.texts)
        x, y, side, _ = next(text.box for text in table.reader.app.shown.texts() if text.text == "QR code")
        code = table.reader.glass.crop((x, y, x + side, y + side))
        assert {tone for _, tone in code.getcolors()} == {0, 255}
        assert code.resize((33, 33), 0).resize(code.size, 0) == code


@pytest.mark.parametrize("panel", PANELS)
def test_walk(tmp_path, panel):
    """Phones keep asking while the organiser taps at random."""
    away = [
        "theme",
        "export",
        "files",
        "doctor",
        "delete",
        "rename",
        "next-evening",
        "history",
        "scores",
        "players",
    ]
    away += ["settle-up", "rules", "scoreboard", "back"]
    language = PSEUDO if panel == "600x800" else ENGLISH
    with open_table(tmp_path, chouette(names=TWELVE), PANELS[panel], language=language) as table:
        phones = table.seats(*TWELVE[:3])

        def claim(reader):
            for phone in phones * ("request" not in reader.controls):
                if asks := [
                    button for button in phone.ask().buttons if button.label.startswith(("Claim", "Ask"))
                ]:
                    phone.send(asks[-1])
                    return

        claim(table.reader)
        table.reader.tap("request")
        seen = walk(table.reader, 1, 25, (*away, "table"), claim)
        table.reader.app.post(lambda state: state.home())
        table.reader.wait(1)
        table.reader.tap("rivalry:1", "table")
        seen |= walk(table.reader, 2, 25, away)
        assert {"request", "table", "confirm"} <= seen


def test_a_sheet_offers_a_table_too(tmp_path):
    with playing(tmp_path, records=sheet(), listen=LOOPBACK) as reader:
        reader.tap("rivalry:1", "table")
        assert reader.screen == "table" and "table" not in reader.script.look()
        reader.tap("table:open")
        assert reader.texts.count("No phone") == 4
