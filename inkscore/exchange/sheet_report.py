"""A game for others to read: as figures, as a chat message and as a page."""

import time

from inkscore.exchange.csv_sheet import written_rows
from inkscore.exchange.document import Column, Document, Line, Paragraph, Table
from inkscore.games.endings import front_runners, ranking, rules_in_words
from inkscore.games.model import Game, Rivalry, Score
from inkscore.games.names import counted, figure, listed
from inkscore.games.totals import add, eliminated, is_partly_filled, leaders, row_label, totals

_NO_SCORE = "–"
_ROWS_IN_A_MESSAGE = 40
_LONG_GAME = 100  # rows, past which a subtotal after every one would only double the pages


def figures(rivalry: Rivalry, game: Game) -> dict[str, object]:
    """What `inkscore score --json` prints."""
    names = rivalry.names_in(game)
    return {
        "kind": "sheet",
        "players": [{"name": name, "total": total} for name, total in zip(names, totals(game), strict=True)],
        "rounds": [row.scores for row in written_rows(game)],
        "leaders": [names[seat] for seat in leaders(game)],
        **({"eliminated": [names[seat] for seat in sorted(eliminated(game))]} if game.rules.goal else {}),
    }


def _marked_seats(game: Game) -> tuple[int, ...]:
    if game.finished is None:
        return front_runners(game)
    return tuple(seat for seat, player in enumerate(game.players) if player.id in game.winners)


def _outcome(rivalry: Rivalry, game: Game) -> str:
    names = [rivalry.name_of(game.players[seat]) for seat in _marked_seats(game)]
    if game.finished is not None:
        return (
            f"{listed(names)} {'won' if len(names) == 1 else 'shared the win'}." if names else "Nobody won."
        )
    if not names:
        return "No scores yet."
    unfinished = " The last round is not complete." * is_partly_filled(game)
    return f"{listed(names)} {'leads' if len(names) == 1 else 'share the lead'}.{unfinished}"


def _labelled_rows(game: Game) -> list[tuple[str, tuple[Score, ...]]]:
    labelled, number = [], 0
    for index, row in enumerate(written_rows(game)):
        number += row.kind == "round"
        labelled.append((row_label(game, index, number), row.scores))
    return labelled


def _particulars(game: Game) -> str:
    day = time.strftime("%Y-%m-%d", time.localtime(game.started if game.finished is None else game.finished))
    return f"Game {game.number} · {rules_in_words(game.rules)}" + f" · {day}" * (game.finished is not None)


def totals_text(rivalry: Rivalry, game: Game) -> str:
    """For a terminal: the totals in the order of the columns."""
    names, out = rivalry.names_in(game), eliminated(game)
    shown = [_NO_SCORE if total is None else str(total) for total in totals(game)]
    lines = [
        f"{name:{max(map(len, names))}}  {total:>{max(map(len, shown))}}{'  eliminated' * (seat in out)}"
        for seat, (name, total) in enumerate(zip(names, shown, strict=True))
    ]
    return "\n".join([*lines, _outcome(rivalry, game), ""])


def as_text(rivalry: Rivalry, game: Game) -> str:
    """For a chat message, whose letters are not equally wide, so nothing depends on columns lining up."""
    names, rows = rivalry.names_in(game), _labelled_rows(game)
    lines = [rivalry.name, _particulars(game), _outcome(rivalry, game), *filter(None, [game.note]), ""]
    lines += [
        f"{each.place}. {names[each.seat]} {figure(each.total) or _NO_SCORE}{' (eliminated)' * each.out}"
        for each in ranking(game)
    ]
    if rows:
        lines += ["", " / ".join(names)]
        if earlier := rows[:-_ROWS_IN_A_MESSAGE]:
            before: tuple[Score, ...] = (None,) * len(names)
            for _, scores in earlier:
                before = add(before, scores)
            rows = [(f"{counted(len(earlier), 'earlier row')}", before), *rows[-_ROWS_IN_A_MESSAGE:]]
        lines += [
            f"{label}: {' / '.join(figure(each) or _NO_SCORE for each in scores)}" for label, scores in rows
        ]
    return "\n".join([*lines, ""])


def as_document(rivalry: Rivalry, game: Game) -> Document:
    marked, out, rows = _marked_seats(game), eliminated(game), _labelled_rows(game)
    columns = [
        Column(name, note="eliminated" * (seat in out), marked=seat in marked)
        for seat, name in enumerate(rivalry.names_in(game))
    ]
    lines, every = [], 1 if len(rows) <= _LONG_GAME else 10
    running: tuple[Score, ...] = (None,) * len(columns)
    for count, (label, scores) in enumerate(rows, 1):
        running = add(running, scores)
        lines.append(Line((label, *map(figure, scores))))
        if count == len(rows) or (count > 1 and count % every == 0 and not game.rules.row_names):
            lines.append(Line(("Total" if count == len(rows) else "Subtotal", *map(figure, running)), "sum"))
    table = Table((Column("", figures=False), *columns), tuple(lines))
    remarks = map(Paragraph, filter(None, (_outcome(rivalry, game), game.note)))
    return Document(rivalry.name, _particulars(game), (table, *remarks))
