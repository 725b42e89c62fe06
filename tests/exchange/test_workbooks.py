import io
import re
import zipfile
from datetime import datetime
from random import Random

import pytest
from openpyxl import Workbook
from openpyxl.chart import BarChart
from openpyxl.drawing.image import Image as Drawing
from PIL import Image

from inkscore.exchange.opening import open_file
from inkscore.exchange.spreadsheets.apply import apply
from inkscore.exchange.spreadsheets.propose import propose
from inkscore.exchange.spreadsheets.records import history_of
from inkscore.games.errors import Refused
from inkscore.games.mapping import Mapping
from inkscore.wording.formats import day_of
from tests.exchange.support import NOW, SPREADSHEETS, totals_of
from tests.support.mangling import mangled_bytes

SAMPLE = (SPREADSHEETS / "workbook.xlsx").read_bytes()
SHEET = "xl/worksheets/sheet1.xml"


def workbook(**tabs):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        tab.sheet_state = "hidden" if title == "Hidden" else "visible"
        for row in rows:
            tab.append(row)
    book.save(file)
    return file.getvalue()


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in parts.items():
            zipped.writestr(name, content)
    return file.getvalue()


def sample_with(old, new):
    zipped = zipfile.ZipFile(io.BytesIO(SAMPLE))
    parts = {name: zipped.read(name) for name in zipped.namelist()}
    assert old in parts[SHEET]
    return archive(parts | {SHEET: parts[SHEET].replace(old, new, 1)})


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "scores.csv").write_bytes(content)  # The name does not decide what it is.
        opened = open_file(tmp_path / "scores.csv", NOW, None)
        return history_of(apply(propose(opened.worksheets, Mapping())), opened.name, NOW)

    return read


def test_numbers_and_dates_are_read_as_the_workbook_holds_them(read):
    rows = [
        ("Date", "Game", "Ada", "Bo"),
        (datetime(2021, 3, 2), "Gin", 0.1 + 0.2, 1000),
        (datetime(2021, 2, 3, 19, 30), "Gin", -1.25, "7"),
    ]
    history = read(workbook(Log=rows))
    assert totals_of(history) == [{"Ada": -1.25, "Bo": 7}, {"Ada": 0.3, "Bo": 1000}]
    assert [day_of(game.finished) for game in history.games] == ["2021-02-03", "2021-03-02"]


def test_each_tab_is_read_but_for_notes_hidden_ones_and_a_summary(read):
    names = ("Ada", "Bo")
    history = read(
        workbook(
            Overall=[names, (34, 51)],
            Gin=[names, (10, 5), (21, 7)],
            Azul=[names, (3, 39)],
            Notes=[("Bring", "cake")],
            Hidden=[names, (1, 1)],
        )
    )
    assert totals_of(history) == [{"Ada": 31, "Bo": 12}, {"Ada": 3, "Bo": 39}]
    assert [rivalry.name for rivalry in history.rivalries] == ["Gin", "Azul"]


def test_pictures_and_charts_are_passed_over(read):
    book, file, photo = Workbook(), io.BytesIO(), io.BytesIO()
    for row in ("Ada", "Bo"), (35, 42):
        book.active.append(row)
    Image.new("L", (4, 4)).save(photo, "PNG")
    book.active.add_image(Drawing(photo), "E1")
    book.create_chartsheet().add_chart(BarChart())
    book.save(file)
    assert totals_of(read(file.getvalue())) == [{"Ada": 35, "Bo": 42}]


def test_a_formula_gives_its_saved_result(read):
    assert totals_of(read(sample_with(b"<v>30</v>", b"<f>10+20</f><v>30</v>"))) == [{"Ilse": 75, "Tomo": 85}]


REFUSED = {
    "third decimal": (lambda: workbook(A=[("Ada", "Bo"), (1.234, 5)]), "line 2, column A: .*two decimals"),
    "bad tab": (
        lambda: workbook(A=[("Ada", "Bo"), (1, 5)], B=[("Ada", "Bo"), (1, "x")]),
        "sheet “B”, line 2",
    ),
    "no result": (
        lambda: workbook(A=[("Ada", "Bo"), ("=1+2", 5)]),
        "line 2, column A: this formula has no result",
    ),
    "cut short": (lambda: SAMPLE[:900], "damaged or cut short"),
    "broken sheet": (lambda: sample_with(b"</sheetData>", b""), "damaged or cut short"),
    "entities": (
        lambda: sample_with(b"<worksheet", b'<!DOCTYPE x [<!ENTITY a "b">]><worksheet'),
        "XML entities",
    ),
    "far row": (lambda: sample_with(b'<row r="3">', b'<row r="99999999999">'), "spread too wide"),
    "many cells": (lambda: sample_with(b"</row>", b"<c/>" * 200_000 + b"</row>"), "200,000 cells at most"),
    "ods": (
        lambda: archive({"mimetype": "", "content.xml": ""}),
        r"OpenDocument file \(.ods\). Save it as .xlsx",
    ),
    "xlsb": (lambda: archive({"xl/workbook.bin": ""}), r"\(.xlsb\). Save it as .xlsx"),
    "numbers": (lambda: archive({"Index/Document.iwa": ""}), "Apple Numbers file. Save it as .xlsx"),
    "zip": (lambda: archive({"scores.csv": ""}), "a zip archive, not a workbook. Unpack it"),
    "xls": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old Excel workbook \(.xls\).* Save it as"),
    "2003": (lambda: b'<?xml version="1.0"?><Workbook/>', "Excel 2003 XML workbook. Save it as"),
    "html": (lambda: b"<html><table></table></html>", "a web page. Save"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_refusal_says_what_the_file_is_and_what_to_do(read, kind):
    make, message = REFUSED[kind]
    with pytest.raises(Refused, match=message):
        read(make())


def test_a_mangled_workbook_is_read_or_refused_in_one_line(read):
    chance, accepted = Random(0), 0
    pieces = re.findall(
        rb"<v>.*?</v>|<c .*?>|<t>.*?</t>|<row .*?>", zipfile.ZipFile(io.BytesIO(SAMPLE)).read(SHEET)
    )
    for _ in range(150):
        old = chance.choice(pieces)
        changed = sample_with(old, chance.choice((mangled_bytes(old, chance), chance.choice(pieces))))
        try:
            history = read(changed if chance.random() < 0.8 else mangled_bytes(SAMPLE, chance))
        except Refused as problem:
            assert len(str(problem).splitlines()) == 1
            continue
        accepted += 1
        assert all(totals_of(history))
    assert 10 < accepted < 140
