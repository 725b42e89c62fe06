"""Each phone is answered in its own language, and every word that it shows is marked for translation."""

import contextlib
import random
import re

import pytest

from inkscore.drivers.browser.input import BrowserInput
from inkscore.drivers.browser.panel import BrowserPanel
from inkscore.drivers.browser.site import BrowserSite
from inkscore.games.open_table import CLOSED
from inkscore.phones.download_site import download_site
from inkscore.phones.parts import TABS
from inkscore.phones.port import Port
from inkscore.ui.state import Offer
from inkscore.wording import gettext, phrase
from inkscore.wording.language import LANGUAGES, language_for
from tests.phones.tables import LOOPBACK, SIX, chouette, fresh_chouette, open_table, sheet
from tests.support.pseudo import PSEUDO, lengthened
from tests.support.system import cases
from tools.phone import Phone, Reply

TYPED = {"Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Rummy", "Tuesday", "club", "Bid", "inkscore"}
_READ_ATTRIBUTE = re.compile(r' (?:aria-label|title|placeholder|data-prompt|data-unsent-note)="([^"]*)"')


class PseudoPhone(Phone):
    def begin(self, path, fields=None, **headers):
        return super().begin(path, fields, **{"Accept-Language": "tlh, qps-FR;q=0.9, en;q=0.5"}, **headers)


@pytest.fixture(autouse=True)
def second_language(monkeypatch):
    monkeypatch.setitem(LANGUAGES, PSEUDO.code, PSEUDO)


@pytest.fixture
def port():
    port = Port(LOOPBACK)
    yield port
    port.close()


def pseudo_phone(table, name=""):
    phone = PseudoPhone(table.url, table.reader.script.catch_up).scan()
    return phone.press(name) if name else phone


def unmarked(page):
    return set(re.findall("[A-Za-z]+", " ".join([page.text, *_READ_ATTRIBUTE.findall(page.html)]))) - TYPED


def unmarked_on_any_tab(*phones):
    return {word for phone in phones for tab in ("", *TABS) for word in unmarked(phone.ask(f"/{tab}"))}


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("", "en"),
        ("tlh, *", "en"),
        ("fr-CH, en;q=0.8", "fr"),
        ("QPS-ch", "qps"),
        ("en-GB,qps", "en"),
        ("en;q=0.3, qps ; q=0.8", "qps"),
        ("qps;q=0", "en"),
        ("en;q=nan,;;,qps;q=0.1", "qps"),
    ],
)
def test_the_language_is_the_best_liked_one_that_exists(header, code):
    assert language_for(header).code == code


def test_two_watchers_get_each_live_page_and_the_last_in_their_own_languages(tmp_path):
    with open_table(tmp_path, chouette()) as table:
        english, pseudo = table.watcher().listen("/round"), pseudo_phone(table).listen("/round")
        for control in "do:double-all", "undo":
            plain, accented = Reply(next(english)[1]), Reply(next(pseudo)[1])
            assert "Rules" in plain.text and '<html lang="en">' in plain.html
            assert lengthened("Rules") in accented.text and '<html lang="qps">' in accented.html
            assert not unmarked(accented)
            table.reader.tap(control)
        table.reader.app.post(lambda state: state.then(CLOSED))
        table.reader.script.catch_up()
        assert "The table is closed" in dict(english)["closed"]
        assert lengthened("The table is closed") in dict(pseudo)["closed"]


def test_a_refusal_is_worded_for_its_phone_and_the_undo_label_for_the_reader(tmp_path):
    with open_table(tmp_path, sheet()) as table:
        ada, bo = table.seat("Ada"), pseudo_phone(table, "Bo")
        forms = {phone: phone.ask().buttons[0] for phone in (ada, bo)}
        for phone, form in forms.items():
            assert phone.send(form, figure="6").status == 303
        plain, accented = (phone.send(form, figure="7") for phone, form in forms.items())
        assert "Your figure for round 1 has just been changed to 6." in plain.text
        row = lengthened("round {number}").format(number=1)
        assert (
            accented.status == 409
            and lengthened("Your figure for {row} has").format(row=row) in accented.text
        )
        assert not unmarked(accented)
        table.reader.tap("undo")
        assert "Undid Bo’s 6 in round 1, from their phone" in table.reader.words


@pytest.mark.parametrize("rules", [{"dealer_mark": True, "same_key": True}, {"currency": "$"}])
def test_no_page_of_a_sheet_has_unmarked_text(tmp_path, rules):
    with open_table(tmp_path, sheet(**rules)) as table:
        phones = pseudo_phone(table, "Bo"), pseudo_phone(table)
        assert not unmarked_on_any_tab(*phones)
        table.finish(5, 3, -2, -6)
        assert not unmarked_on_any_tab(*phones)
        game = re.search(r'href="(/games\?game=[^"]+)"', phones[0].ask("/games").html)[1]
        assert not unmarked(phones[0].ask(game))
        assert "1 won" in table.watcher().ask("/games").text


@pytest.mark.parametrize("records", [fresh_chouette(), chouette()], ids=["opening", "play"])
def test_no_page_or_refusal_of_a_chouette_has_unmarked_text(tmp_path, records):
    chance = random.Random(1)
    with open_table(tmp_path, records) as table:
        phones = [pseudo_phone(table, name) for name in SIX]
        for _ in range(cases(30)):
            pages = {phone: phone.ask() for phone in phones}
            assert not set().union(*map(unmarked, pages.values()))
            phone = chance.choice([phone for phone in phones if pages[phone].buttons])
            button = chance.choice(pages[phone].buttons)
            for receipt in range(2):  # The second sending is stale, and so is refused.
                typed = {"figure": str(chance.randint(2, 12)), "sign": "plus"}
                reply = phone.send(button, **typed, receipt=f"{chance.getrandbits(32)}-{receipt}")
                assert not unmarked(reply)
        assert not unmarked_on_any_tab(phones[0], pseudo_phone(table))


def test_nor_has_the_door_or_an_error(tmp_path):
    with open_table(tmp_path, sheet()) as table:
        phone = PseudoPhone(table.url)
        pages = [phone.ask(path) for path in ("/", "/?t=old", "/nowhere", "/static/nothing")]
        pages += [phone.ask("/play", {}), *(phone.ask("/code", {"code": "1"}) for _ in range(11))]
        assert pages[-1].status == 429
        assert all(page.text and not unmarked(page) for page in pages)


def test_a_download_is_made_in_each_phones_language(port):
    files = {"a.csv": (phrase("Result"), lambda: gettext("Result").encode())}
    link = port.mount("", download_site(Offer("<Ada>", lambda: gettext("Result"), files)))
    assert Phone(link).ask("/result.csv").text == "Result"
    assert PseudoPhone(link).ask("/result.csv").text == lengthened("Result")
    page = PseudoPhone(link).ask()
    assert "<Ada>" in page.text and not unmarked(page) and not unmarked(PseudoPhone(link).ask("/nothing"))


def test_the_browsers_page_hands_its_script_every_sentence(port):
    panel = BrowserPanel((600, 800), 150)
    with contextlib.closing(BrowserInput(panel)) as input:
        phone = PseudoPhone(port.mount("", BrowserSite(panel, input, print).routes))
        page, script = phone.ask(), phone.ask("/page.js").html
    sentences = dict(re.findall(r'data-([\w-]+)="([^"]*)"', page.html))
    assert set(sentences) == set(re.findall(r'sentence\("([\w-]+)"\)', script))
    assert re.findall("[A-Za-z]+", " ".join(sentences.values())) == ["file"] and not unmarked(page)
