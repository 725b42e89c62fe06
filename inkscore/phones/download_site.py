"""The page from which a phone downloads a shared result, and its files."""

import threading
from functools import cache
from pathlib import Path, PurePath
from typing import TYPE_CHECKING
from urllib.parse import quote

from bottle import Bottle, HTTPResponse, SimpleTemplate, abort

from inkscore.phones.pages import ASSETS
from inkscore.ui.state import Offer

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication

_PAGE = SimpleTemplate(name="downloads", lookup=[Path(__file__).parent / "templates"])
_TYPES = {".png": "image/png", ".pdf": "application/pdf", ".csv": "text/csv; charset=utf-8"}
_ONE_AT_A_TIME = threading.Lock()  # A reader has the memory to make one file at once.


def download_site(offer: Offer) -> "WSGIApplication":
    """A file is made when it is first asked for."""
    site: WSGIApplication = (routes := Bottle())
    names = {f"result{PurePath(name).suffix}": name for name in offer.files}

    @cache
    def content(name: str) -> bytes:
        return offer.files[name][1]()

    def page() -> object:
        links = {path: offer.files[name][0] for path, name in names.items()}
        return _PAGE.render(title=offer.title, links=links, text=offer.text())

    def file(path: str) -> object:
        if path in ASSETS:
            return HTTPResponse(ASSETS[path][1], headers={"Content-Type": ASSETS[path][0]})
        if path not in names:
            abort(404, "There is no such file.")
        with _ONE_AT_A_TIME:
            body = content(names[path])
        disposition = f"attachment; filename=\"{path}\"; filename*=UTF-8''{quote(names[path], safe='')}"
        return HTTPResponse(
            body, headers={"Content-Type": _TYPES[PurePath(path).suffix], "Content-Disposition": disposition}
        )

    routes.get("/", callback=page)
    routes.get("/<path>", callback=file)
    return site
