"""From a game or an evening to the bytes of a file."""

from collections.abc import Callable
from typing import Literal

from inkscore.exchange import chouette_statement, sheet_report
from inkscore.exchange.chouette_log import write_log
from inkscore.exchange.csv_sheet import sheet_csv
from inkscore.exchange.document import Document
from inkscore.games.chouette.session import Session
from inkscore.games.errors import Refused
from inkscore.games.model import Game, Rivalry
from inkscore.games.records import Records
from inkscore.games.totals import has_score

Format = Literal["json", "csv", "text", "png", "pdf", "chouette"]

SUFFIXES: dict[Format, str] = {
    "json": ".json",
    "csv": ".csv",
    "text": ".txt",
    "png": ".png",
    "pdf": ".pdf",
    "chouette": ".chouette",
}


def game_to_export(records: Records, rivalry: Rivalry) -> Game:
    """The game in progress or, while that is blank, the one just finished."""
    game = records.game(rivalry.game_id)
    return game if has_score(game.rows) else next(iter(records.finished_games(rivalry.id, 0, 1)), game)


def export_game(rivalry: Rivalry, game: Game, form: Format) -> bytes:
    if form == "csv":
        return sheet_csv(rivalry.names_in(game), game)
    if form == "text":
        return sheet_report.as_text(rivalry, game).encode()
    if form == "chouette":
        raise Refused(f"{rivalry.name} is a scoresheet, and only a chouette has a .chouette log.")
    return _pages(form)(sheet_report.as_document(rivalry, game))


def export_session(session: Session, form: Format) -> bytes:
    if form == "csv":
        return chouette_statement.as_spreadsheet(session)
    if form == "text":
        return chouette_statement.as_text(session).encode()
    if form == "chouette":
        return write_log(session).encode()
    return _pages(form)(chouette_statement.as_document(session))


def _pages(form: Format) -> Callable[[Document], bytes]:
    from inkscore.exchange import pages

    return pages.as_png if form == "png" else pages.as_pdf
