"""Whole evenings in Chromium, with the organiser on `drive`."""

import json

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from inkscore.cli.main import main
from inkscore.games.chouette.opening import new_evening
from inkscore.games.chouette.settings import Settings
from tests.phones.browsing import button, field_for, press, seated, shows
from tests.phones.tables import chouette, sheet
from tests.sheet.games import named
from tests.support.player import NOW


def test_a_whole_chouette_evening(start, new_phone, tmp_path, capsys):
    stakes = {"Ada": 200, "Bo": 100, "Cy": 250, "Dee": 200, "Eli": 300}
    reader = start((new_evening("Club", Settings(last_man="on", partner="5"), [*stakes.items()], NOW),))
    reader.open_table()
    reader.ask(f"shot {tmp_path / 'glass.png'}")
    url, table = zxingcpp.read_barcode(Image.open(tmp_path / "glass.png")).text, reader.ask("look")["table"]
    assert url == table["url"]

    ada, bo, cy, dee = (seated(new_phone(), url, name) for name in [*stakes][:4])
    eli = new_phone(color_scheme="dark")
    eli.goto(url.partition("?")[0])
    eli.get_by_role("textbox").fill(table["code"].lower())
    button(eli, "Join").click()
    expect(button(eli, "Ada")).to_be_disabled()
    press(eli, "Eli")
    assert reader.texts().count("Seated · to accept") == 5
    reader.tap("back")
    phones = ada, bo, cy, dee, eli

    for page in phones:
        press(page, "Accept the rules")
    for page, roll in zip(phones, (18, 11, 11, 9, 5), strict=True):
        press(page, "Enter roll", roll)
    for page, roll in (bo, 4), (cy, 20):
        expect(page).to_have_title("Roll again: you tied · Club")
        press(page, "Enter roll", roll)
    for page in phones:
        press(page, "Accept the order")

    # Round 1. Ada +8, Cy +6, Bo −4, Dee −2, Eli −8.
    press(ada, "Double all")
    expect(cy).to_have_title("Answer Ada’s double to 2 · Club")
    for page, answer in (cy, "Beaver"), (bo, "Take"), (dee, "Pass"), (eli, "Take"), (ada, "Raccoon"):
        press(page, answer)
    cy.reload()
    press(cy, "Take at 8")
    cy.get_by_text("Settle this game").click()
    cy.get_by_label("Ada pays").check()
    press(cy, "Offer", 3)
    shows(ada, "Answer Cy’s offer")
    press(ada, "Accept pay")
    eli.context.set_offline(True)
    shows(eli, "connection to the reader is lost")
    shows(ada, "Settled: Ada pays Cy 3")
    press(ada, "Claim gammon")
    press(bo, "Confirm")
    reader.tap("request", "request:yes")
    eli.context.set_offline(False)
    shows(eli, "Round 2")
    expect(eli.locator("#lost")).to_be_hidden()
    for page in phones:
        press(page, "Next round")

    # Round 2, with a flat battery. Eli stands for 5 and wins 8 × 2.50 from Cy, who had 5 from the passers.
    press(cy, "Double all")
    press(bo, "Pass")
    reader.close()
    shows(dee, "connection to the reader is lost")
    reader = start()
    assert reader.ask("look")["table"] == table
    for page in phones:
        expect(page.locator("#lost")).to_be_hidden()
    for page, answer in (dee, "Pass"), (ada, "Pass"), (eli, "Take"), (eli, "Stand"), (eli, "Claim single"):
        press(page, answer)
    shows(cy, "Cy pays Eli 8 ($20.00)")
    press(cy, "Confirm")
    for page in cy, dee:
        press(page, "Next round")

    # Round 3. Dee pays Cy 2 to be partner, and they share a loss of 5.50.
    cy.get_by_text("Take a partner").click()
    press(cy, "Ask Dee")
    shows(dee, "Dee gives up their own game and pays Cy 1 ($2.00)")
    press(dee, "Accept")
    shows(cy, "Dee is Cy’s partner")
    press(cy, "Concede single")

    money = {"Ada": "10.00", "Eli": "9.50", "Bo": "-3.00", "Dee": "-6.75", "Cy": "-9.75"}
    written = [f"−${amount[1:]}" if "-" in amount else f"+${amount}" for amount in money.values()]
    for page in phones:
        page.get_by_role("link", name="Scores").click()
        expect(page.get_by_label("Scores").locator(".what b")).to_have_text([*money])
        expect(page.get_by_label("Scores").locator(".sum b")).to_have_text(written)
    reader.tap("rivalry:1", "scores")
    assert [text for text in reader.texts() if text[1:2] == "$"] == written
    log = tmp_path / "club.chouette"
    assert main(["export", "Club", "--format", "chouette", "-o", str(log), "--data", str(tmp_path)]) == 0
    capsys.readouterr()
    assert main(["score", str(log), "--json"]) == 0
    assert {
        player["name"]: player["money"] for player in json.loads(capsys.readouterr().out)["players"]
    } == money
    assert "@Ada raccoon Cy" in log.read_text().splitlines()

    reader.tap("back", "table", "table:close", "confirm")
    shows(ada, "The table is closed")


def test_two_phones_score_a_sheet_while_the_organiser_types(start, new_phone):
    reader = start(sheet(("Ada", "Bo", "Cy")))
    url = reader.open_table()
    bo, cy = (seated(new_phone(), url, name) for name in ("Bo", "Cy"))
    reader.tap("back", "cell:1:1", "key:1")

    cy.get_by_role("textbox").press_sequentially("2")
    press(bo, "Enter", 40)
    reader.tap("key:0")
    expect(cy.locator("tbody td span").nth(1)).to_have_text("40")
    cy.keyboard.type("5")
    cy.get_by_role("checkbox", name="Minus").check()
    press(cy, "Enter")
    reader.tap("key:5", "key:main")
    for page in bo, cy:
        expect(page).to_have_title("Enter your score for round 2 · Rummy")
        expect(page.locator("thead b")).to_have_text(["105", "40", "−25"])
    assert {"105", "40", "−25"} <= set(reader.texts())


def test_sums_and_decimals_are_typed_with_digits_alone(start, new_phone):
    reader = start(sheet(("Ada", "Bo"), round_sums=(26_00,)))
    url = reader.open_table()
    ada, bo = (seated(new_phone(has_touch=True), url, name) for name in ("Ada", "Bo"))
    ada.get_by_role("textbox").tap()
    for digits, key in ("3", "Multiply"), ("4", "Add"), ("2", "Point"), ("5", "Subtract"):
        ada.keyboard.type(digits)
        button(ada, key).tap()
    ada.keyboard.type("1")
    press(ada, "Enter")
    button(bo, "Rest").tap()
    press(bo, "Enter")
    expect(ada.locator("thead b")).to_have_text(["13.5", "12.5"])
    press(bo, "Change", 12)
    shows(ada, "Round 1 adds up to 25.5, not 26.")


def test_a_filled_row_is_corrected_with_one_tap_and_the_own_column_stays_in_view(start, new_phone):
    names = [f"Christopher {number}" for number in range(1, 31)]
    reader = start(sheet(names, rows=named("Military", "Treasury")))
    phone = seated(new_phone(), reader.open_table(), "Christopher 17")
    press(phone, "Enter", 7)
    press(phone, "Enter", 3)
    field_for(phone, "Military").press_sequentially("9")
    press(phone, "Change")
    expect(phone.locator("thead .own b")).to_have_text("12")
    assert len(set(phone.locator("thead .name").all_inner_texts())) == 30
    for scrolled in (0, 10_000):
        phone.locator("#sheet").evaluate("(sheet, left) => sheet.scrollLeft = left", scrolled)
        own, labels = (
            phone.locator(selector).first.bounding_box() for selector in ("thead .own", "tbody th")
        )
        assert labels["x"] + labels["width"] - 1 <= own["x"] <= 320 - own["width"]


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320)])
def test_what_waits_never_covers_more_than_a_third_of_a_small_screen(start, new_phone, width, height):
    names = [f"Александра Константиновна {number}" for number in range(12)]
    reader = start(chouette("".join(f"double '{name}'\n" for name in names[1:]), names))
    box = seated(new_phone(), reader.open_table(), names[0])
    box.set_viewport_size({"width": width, "height": height})
    shows(box, "And 10 more to answer.")
    assert box.locator("#prompts").bounding_box()["height"] <= height / 3


def test_the_box_sees_what_waits_however_far_down_it_has_scrolled(start, new_phone):
    takes = "".join(f"take {name}\n" for name in ("Bo", "Cy", "Dee", "Eli", "Fay"))
    reader = start(chouette(f"double-all\n{takes}double Fay\ntake Fay\n"))
    url = reader.open_table()
    ada, bo = (seated(new_phone(), url, name) for name in ("Ada", "Bo"))
    ada.locator("#news").scroll_into_view_if_needed()
    press(bo, "Claim gammon")
    expect(ada.get_by_text("Confirm Bo’s win")).to_be_in_viewport()
    expect(button(ada, "Confirm")).not_to_be_in_viewport()
    ada.get_by_role("link", name="Answer").click()
    expect(button(ada, "Confirm")).to_be_in_viewport()


def test_a_button_that_has_just_changed_ignores_a_finger_on_its_way(start, new_phone):
    reader = start(chouette())
    bo = new_phone()
    bo.clock.install()
    seated(bo, reader.open_table(), "Bo")
    bo.clock.pause_at(bo.evaluate("Date.now()") / 1000 + 20)
    reader.tap("back", "do:double-all")
    expect(button(bo, "Pass")).to_have_css("pointer-events", "none")
    bo.clock.run_for(600)
    expect(button(bo, "Pass")).to_have_css("pointer-events", "auto")


def test_the_pages_work_without_their_script(start, new_phone):
    reader = start(chouette())
    ada = new_phone(java_script_enabled=False)
    ada.goto(reader.open_table())
    button(ada, "Ada").click()
    button(ada, "Double all").click()
    shows(ada, "Waiting for Bo, Cy, Dee, Eli and Fay")


def test_so_does_any_named_row(start, new_phone):
    reader = start(sheet(("Ada", "Bo"), rows=named("Military", "Treasury")))
    ada = new_phone(java_script_enabled=False)
    ada.goto(reader.open_table())
    button(ada, "Ada").click()
    field_for(ada, "Treasury").fill("4")
    button(ada, "Enter").click()
    expect(ada.locator("tbody .own span")).to_have_text(["", "4"])


@pytest.mark.parametrize(("locale", "typed"), [("de", "1.040,50"), ("fr", "1 040,50")])
def test_an_amount_is_typed_with_its_thousands_grouped(start, new_phone, locale, typed):
    reader = start(sheet())
    page = seated(new_phone(locale=locale), reader.open_table(), "Ada")
    field = page.get_by_role("textbox").first
    for text, is_spoilt in ("1.040", True), ("10 40", True), (typed, False):
        field.fill(text)
        assert field.evaluate("field => isSpoilt(field)") == is_spoilt
    field.press("Enter")
    shows(page, "1040,5")
