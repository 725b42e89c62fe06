"""A game of Rummy and a chouette, run from a tablet-sized window, with three phones in Chromium."""

import contextlib
import json
import re
import time

import pytest
import zxingcpp
from playwright.sync_api import expect

from inkscore.cli.main import main
from tests.browser.pictures import glass_of, pixels_of
from tests.phones.browsing import press, seated
from tests.sheet.games import sheet
from tests.support.system import needs
from tools.firefox import Firefox
from tools.serving import TABLET_DENSITY, TABLET_SIZE, Tablet, selector

NAMES = "Ada", "Bo", "Cy", "Dee"
_KEEP_PATCHES = """!!(window.JSON.parse = (parse => text => {
    const reply = parse(text);
    window.patch = reply.patches?.[0] ?? window.patch;
    return reply;
})(window.JSON.parse))"""


@pytest.fixture(params=["chromium", "firefox"])
def window(request, new_page, tmp_path):
    """With the folder that its downloads go to."""
    if request.param == "chromium":
        page = new_page(has_touch=True)
        page.on("download", lambda download: download.save_as(tmp_path / download.suggested_filename))
        yield page, tmp_path
    else:
        program = needs("firefox-esr", "firefox-esr")
        with contextlib.closing(
            Firefox(program, tmp_path / "profile", TABLET_SIZE, TABLET_DENSITY)
        ) as firefox:
            yield firefox, firefox.downloads


def test_the_glass_holds_the_very_pixels_that_were_sent(window, serve):
    host = serve(sheet([(1, 2)] * 5, names=NAMES[:2]))
    tablet = Tablet(window[0], host.link)
    tablet.tap("rivalry:1")
    tablet.page.evaluate(_KEEP_PATCHES)
    tablet.tap("standings", "back")
    patch = json.loads(tablet.page.evaluate("JSON.stringify(window.patch)"))
    sent, (x, y) = pixels_of(patch), patch[:2]
    assert len(patch[3]) > 20
    assert glass_of(tablet).crop((x, y, x + sent.width, y + sent.height)).tobytes() == sent.tobytes()


def seat_three_phones(tablet, host, new_page):
    """Each scans the code on the tablet. None of them learns the organiser's secret."""
    tablet.tap("table", "table:open")
    link, phones = zxingcpp.read_barcode(glass_of(tablet)).text, []
    assert link.split("/")[2] == host.link.split("/")[2]
    for name in NAMES[1:]:
        phones.append(phone := seated(new_page((360, 740), 1), link, name))
        assert host.link.split("/")[3] not in link + phone.content() + str(phone.context.cookies())
    tablet.tap("back")
    return phones


def shows(tablet, *texts):
    lines = "[...document.querySelectorAll('#texts p')].map(p => p.textContent)"
    tablet.until(f"{json.dumps(texts)}.every(text => {lines}.includes(text))")


def restart(host, serve, tablet):
    host.close()
    tablet.until("document.getElementById('notice').textContent")
    assert serve().link == host.link
    tablet.wait_for("rivalry:1")
    # A tap at the old host's last picture is dropped on purpose, so a person would tap again.
    for _ in range(5):
        if tablet.has("rivalry:1"):
            tablet.tap("rivalry:1")


def test_rummy(window, serve, new_page):
    (page, downloads), host = window, serve(sheet(name="Rummy"))
    tablet = Tablet(page, host.link)
    assert glass_of(tablet).size == (1536, 2048)
    tablet.tap("rivalry:1")
    phones = seat_three_phones(tablet, host, new_page)

    def phones_enter(number, *scores):
        for phone, score in zip(phones, scores, strict=True):
            expect(phone.locator("body")).to_contain_text(re.compile(f"score for round {number}", re.I))
            press(phone, "Enter", score)

    tablet.tap("cell:1:1", "key:5")
    page.reload()
    tablet.settle()
    tablet.tap("key:7")
    phones_enter(1, 55, 20, 85)
    shows(tablet, "57", "55", "20", "85")
    tablet.tap("key:main", "key:4", "key:0")
    phones_enter(2, 95, 11, 35)

    restart(host, serve, tablet)
    shows(tablet, "97", "150", "31", "120")
    tablet.tap("key:main", "key:1", "key:1", "key:0")
    phones_enter(3, 15, 25, 60)
    shows(tablet, "15", "25", "60")
    tablet.tap("key:main")
    shows(tablet, "207", "165", "56", "180")
    tablet.tap("key:main", "winner:1", "confirm")
    for phone in phones:
        expect(phone.locator("body")).to_contain_text(re.compile("Ada (wins|won)"))

    while not tablet.has("rivalry:1"):
        tablet.tap("back" if tablet.has("back") else "cancel")
    tablet.tap("options:1", "export", "export:csv")
    for _ in range(1200):
        if (files := list(downloads.glob("*.csv"))) and "110" in files[0].read_text("utf-8"):
            break
        tablet.settle()
        time.sleep(0.05)
    assert [file.name for file in files] == ["Rummy game 1.csv"]


def test_a_chouette(window, serve, new_page, tmp_path, capsys):
    (page, _), host = window, serve()
    tablet, log = Tablet(page, host.link), tmp_path / "Club.chouette"
    log.write_text("".join(f"join {name} 2\n" for name in NAMES))
    tablet.tap("files")
    page.set_input_files(selector("upload"), log)
    tablet.wait_for("confirm")
    tablet.tap("confirm", "cancel", "rivalry:1")
    bo, cy, dee = seat_three_phones(tablet, host, new_page)

    # Ada doubles. Dee passes for 1, and Bo and Cy lose 2 each.
    tablet.tap("do:double-all")
    press(bo, "Take")
    page.reload()
    tablet.settle()
    press(dee, "Pass")
    restart(host, serve, tablet)
    press(cy, "Take")
    tablet.wait_for("do:win box single", "[aria-disabled=false]")
    tablet.tap("do:win box single", "scores")
    shows(tablet, "+$10.00", "−$4.00", "−$2.00")
    for phone in bo, cy, dee:
        expect(phone.locator("body")).to_contain_text(re.compile("Round 1", re.I))
        press(phone, "Next round")
        phone.get_by_role("link", name="Scores").click()
        expect(phone.locator("body")).to_contain_text("+$10.00")

    assert main(["export", "--format", "chouette", "--data", str(tmp_path / "data")]) == 0
    assert {"@Bo take Bo", "@Dee pass Dee", "@Cy take Cy"} <= set(capsys.readouterr().out.splitlines())
