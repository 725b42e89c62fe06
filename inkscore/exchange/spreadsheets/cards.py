"""Turns a table, whichever way round, into a card for each game: names across, and a row for each round."""

from collections import Counter
from typing import NamedTuple

from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.cells import Notation, is_blank, points_or_none
from inkscore.exchange.spreadsheets.columns import Role, SourceColumn, with_role
from inkscore.exchange.spreadsheets.games import day_key, key_of
from inkscore.exchange.spreadsheets.orientation import are_rounds
from inkscore.exchange.spreadsheets.rows import ScoreRow
from inkscore.exchange.spreadsheets.worksheet import SourceCell, SourceRow
from inkscore.games.figures import MAX_SCORE
from inkscore.games.sheet.totals import Totals

_YES = ("1", "true", "yes", "y", "x", "w", "win", "won", "winner")


class CardRow(NamedTuple):
    label: SourceCell
    scores: Totals
    asides: Totals = ()


class Card(NamedTuple):
    names: list[SourceCell]
    rows: list[CardRow]
    label_title: str  # what heads the labels, if they may be names of rows
    game_name: str = ""
    date: SourceCell | None = None
    note: str = ""
    winners: tuple[SourceCell, ...] = ()  # as the file names them
    aside: str = ""


def _cells(rows: list[SourceRow], columns: list[SourceColumn], role: Role) -> list[SourceCell]:
    """What the first column of that role holds in those rows."""
    indexes = [column.index for column in with_role(columns, role)[:1]]
    return [row.cell(at) for row in rows for at in indexes if not is_blank(row.texts.get(at, ""))]


def _with_particulars(card: Card, rows: list[SourceRow], columns: list[SourceColumn]) -> Card:
    return card._replace(
        game_name=next((cell.text for cell in _cells(rows, columns, "game names")), ""),
        date=next(reversed(_cells(rows, columns, "dates")), None),
        note=" ".join(dict.fromkeys(cell.text for cell in _cells(rows, columns, "notes"))),
    )


def _name(cell: SourceCell) -> SourceCell:
    return cell._replace(text=words.name_in(cell.text))


def _side_figures(row: ScoreRow, columns: list[SourceColumn], notation: Notation) -> Totals:
    """By seat, or nothing. A cell has one side figure, so further kinds are left out."""
    sides = with_role(columns, "side figures")
    by_owner = {each.owner: each for each in sides if each.name.casefold() == sides[0].name.casefold()}
    texts = [
        row.source.texts.get(by_owner[each].index, "") if each in by_owner else ""
        for each in with_role(columns, "scores")
    ]
    figures = tuple(points_or_none(text, notation) for text in texts)
    return figures if any(each is not None and abs(each) <= MAX_SCORE for each in figures) else ()


def card_across(rows: list[ScoreRow], columns: list[SourceColumn], notation: Notation) -> Card:
    sides, labels = with_role(columns, "side figures"), with_role(columns, "labels")
    names = [
        each.heading._replace(text=each.name) if each.name else _name(each.heading)
        for each in with_role(columns, "scores")
    ]
    card = Card(
        names,
        [
            CardRow(row.label, row.scores, _side_figures(row, columns, notation) if sides else ())
            for row in rows
        ],
        labels[-1].title if labels else words.ROUND_TITLE,
        aside=sides[0].name if sides else "",
    )
    sources = [row.source for row in rows]
    # Among several rows, a winner is only a round's.
    winners = _cells(sources, columns, "winners") if len(rows) == 1 else []
    return _with_particulars(card._replace(winners=tuple(winners)), sources, columns)


def cards_in_pairs(rows: list[ScoreRow], columns: list[SourceColumn]) -> list[Card]:
    """A row for each game, with a name beside each score: Player 1, Score 1, Player 2, Score 2."""
    cards, named = [], [each.owner or each for each in with_role(columns, "scores")]
    for row in rows:
        pairs = [(row.source.cell(each.index), score) for each, score in zip(named, row.scores, strict=True)]
        for name, score in pairs:
            if is_blank(name.text) and score is not None:
                raise name.refusal("a score in this row has no name.")
        if seated := [(_name(name), score) for name, score in pairs if not is_blank(name.text)]:
            names, scores = zip(*seated, strict=True)
            winners = [row.source.cell(each.index) for each in columns if each.title in words.WINNER]
            card = Card(list(names), [CardRow(row.label._replace(text=""), scores)], words.ROUND_TITLE)
            cards.append(_with_particulars(card._replace(winners=tuple(winners)), [row.source], columns))
    return cards


def cards_down(rows: list[ScoreRow], columns: list[SourceColumn]) -> list[Card]:
    """A row for each player, perhaps in each round of each game, in any order."""
    (named,) = with_role(columns, "names")
    labels = [each for each in with_role(columns, "labels") if len(set(each.filled)) < len(each.filled)]
    numbers = with_role(columns, "game numbers") + [each for each in labels if each.title in words.COUNTER]
    rounds = [each for each in labels if each not in numbers][-1:]
    dates = with_role(columns, "dates")[:1]
    keys = numbers + with_role(columns, "game names") + dates
    surnames = [each.index for each in columns if each.title in words.SURNAME and each is not named]

    groups: dict[tuple[str, ...], list[ScoreRow]] = {}
    above = {each.index: each.filled[0] for each in keys + rounds if each.filled}
    for row in rows:
        if named.index not in row.source.texts:
            if any(score is not None for score in row.scores):
                raise row.source.cell(named.index).refusal("this row has scores, but no name.")
            continue
        # An empty cell continues the one above it, as merged cells do.
        above |= {each.index: text for each in keys + rounds if (text := row.source.texts.get(each.index))}
        texts = [above.get(each.index, "") for each in keys]
        key = tuple(key_of(day_key(text) if numbers else text) for text in texts)
        name = " ".join(filter(None, map(row.source.texts.get, (named.index, *surnames))))
        if len(row.source.texts) > 1 or not keys:
            groups.setdefault(key, []).append(
                row._replace(source=row.source._replace(texts=above | row.source.texts | {named.index: name}))
            )
    # A name that comes again is in a new round if the games are numbered, and else in a new game.
    has_rounds_across = are_rounds([each.title for each in with_role(columns, "scores")])
    repeats_are_games = not numbers and bool(keys or rounds or has_rounds_across)
    games = [
        game for group in groups.values() for game in _games_among(group, named, rounds, repeats_are_games)
    ]
    # Each name is spelt as it is most often, or else as it is last.
    spellings = Counter(row.source.texts[named.index] for game in reversed(games) for row in game)
    usual = {key_of(text): words.name_in(text) for text, _ in reversed(spellings.most_common())}
    cards = (_turned(game, columns, named, rounds) for game in games)
    return [
        card._replace(names=[cell._replace(text=usual[key_of(cell.text)]) for cell in card.names])
        for card in cards
    ]


def _occurrences(rows: list[ScoreRow], by: list[SourceColumn]) -> list[int]:
    """For each row, how many above it have the same in those columns."""
    seen: Counter[tuple[str, ...]] = Counter()
    counts = []
    for row in rows:
        key = tuple(key_of(row.source.texts.get(each.index, "")) for each in by)
        counts.append(seen[key])
        seen[key] += 1
    return counts


def _games_among(
    rows: list[ScoreRow], named: SourceColumn, rounds: list[SourceColumn], repeats_are_games: bool
) -> list[list[ScoreRow]]:
    counts = _occurrences(rows, [named, *rounds])
    if not repeats_are_games or not any(counts):
        return [rows]
    games: dict[int, list[ScoreRow]] = {}
    latest = 0
    for count, row in zip(counts, rows, strict=True):
        # With rounds, a later game may be the longer one, and its last rounds are new.
        latest = max(latest, count) if rounds else count
        games.setdefault(latest, []).append(row)
    line_ups = [{key_of(row.source.texts[named.index]) for row in game} for game in games.values()]
    if any(each != line_ups[0] for each in line_ups) or any(
        any(_occurrences(game, [named, *rounds])) for game in games.values()
    ):
        again = games[min(key for key in games if key)][0].source.cell(named.index)
        raise again.refusal(
            f"{quoted(again.text)} comes again, and nothing says where one game ends. Add a “Game” column "
            "that numbers the games."
        )
    return list(games.values())


def _turned(
    rows: list[ScoreRow], columns: list[SourceColumn], named: SourceColumn, rounds: list[SourceColumn]
) -> Card:
    scored = with_role(columns, "scores")
    names: dict[str, SourceCell] = {}
    turns: dict[tuple[str, int], dict[str, ScoreRow]] = {}
    for row, count in zip(rows, _occurrences(rows, [named, *rounds]), strict=True):
        cell = row.source.cell(named.index)
        names.setdefault(key_of(cell.text), cell)
        turn = key_of(row.source.texts.get(rounds[0].index, "")) if rounds else ""
        turns.setdefault((turn, count), {})[key_of(cell.text)] = row
    card_rows = []
    for turn_rows in turns.values():
        first = next(iter(turn_rows.values())).source
        for at, column in enumerate(scored):
            label = first.cell(rounds[0].index) if rounds and len(scored) == 1 else column.heading
            scores = tuple(turn_rows[name].scores[at] if name in turn_rows else None for name in names)
            card_rows.append(CardRow(label if len(scored) > 1 or rounds else label._replace(text=""), scores))
    flags = [each.index for each in with_role(columns, "winners")[:1]]
    winners = [
        row.source.cell(named.index if key_of(text) in _YES else at)
        for row in rows
        for at in flags
        if key_of(text := row.source.texts.get(at, "")) in (*_YES, *names)
    ]
    title = rounds[0].title if rounds and len(scored) == 1 else ""
    card = Card(list(names.values()), card_rows, title, winners=tuple(winners) if len(turns) == 1 else ())
    return _with_particulars(card, [row.source for row in rows], columns)
