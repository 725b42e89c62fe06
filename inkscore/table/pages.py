"""Turns a view into HTML. Templates escape every value that they are given."""

from binascii import crc32
from pathlib import Path

from bottle import SimpleTemplate

from inkscore import fonts
from inkscore.table import chouette_pages, sheet_page
from inkscore.table.snapshot import SheetFacts, Snapshot
from inkscore.table.views import Place, View

_HERE, _FONTS = Path(__file__).parent, Path(fonts.__file__).parent

ASSETS = {
    "table.css": ("text/css; charset=utf-8", (_HERE / "static" / "table.css").read_bytes()),
    "table.js": ("text/javascript; charset=utf-8", (_HERE / "static" / "table.js").read_bytes()),
    "regular.woff": ("font/woff", (_FONTS / "IBMPlexSans-Regular.woff").read_bytes()),
    "bold.woff": ("font/woff", (_FONTS / "IBMPlexSans-Bold.woff").read_bytes()),
}
_EDITION = f"{crc32(ASSETS['table.css'][1] + ASSETS['table.js'][1]):08x}"


class _Template(SimpleTemplate):  # type: ignore[misc]
    def execute(self, output: list[str], values: dict[str, object]) -> None:
        """A template's variables refer to themselves, and would keep its page until a full collection."""
        super().execute(output, values).clear()


_PAGE = _Template(name="page", lookup=[_HERE / "templates"])


def _html(view: View, notice: str = "", **values: object) -> str:
    html: str = _PAGE.render(
        {"snapshot": None, **view.values, **values}, view=view, notice=notice, edition=_EDITION
    )
    return html


def page(snapshot: Snapshot, phone: str, place: Place, notice: str = "") -> str:
    seat = snapshot.table.seat_of(phone)
    seat = seat if seat in snapshot.players else ""
    if isinstance(snapshot.facts, SheetFacts):
        view = sheet_page.view(snapshot.facts, seat, place)
    else:
        view = chouette_pages.view(snapshot.facts, snapshot.table, seat, place)
    return _html(view, notice, snapshot=snapshot, seat=seat, place=place)


def door(notice: str = "") -> str:
    return _html(View("inkscore", "Join the table", [], "door", {}), notice)


def message(text: str, title: str = "inkscore") -> str:
    return _html(View(title, "", [], "message", {"text": text}))


def closed() -> str:
    return message("The scores are on the reader. Thank you for playing.", "The table is closed")
