"""Reads a backup's rules, rows and winners."""

from collections.abc import Mapping
from types import MappingProxyType

from inkscore.exchange.backup.answers import check_answers, read_card_rules, with_closing_ids
from inkscore.exchange.backup.fields import read_fields
from inkscore.exchange.backup.format import ANY_LENGTH
from inkscore.exchange.json_fields import Value
from inkscore.games.entry import Entry
from inkscore.games.figures import MAX_SCORE, WHOLE, Score
from inkscore.games.money import checked_currency
from inkscore.games.names import MAX_NAME, derived_id
from inkscore.games.sheet.closing import with_points_kept
from inkscore.games.sheet.endings import front_runners
from inkscore.games.sheet.model import MAX_NAMED_ROWS, MAX_ROUNDS, Game, Row, RowSpec, Rules
from inkscore.games.sheet.moves import blank_rows, check_count
from inkscore.games.sheet.rules import settled
from inkscore.games.sheet.scorecard import blank_closing_rows, has_start_row
from inkscore.games.sheet.totals import counted_rows, has_score, is_computed, spec_of
from inkscore.wording import nphrase, phrase

_LONGEST_WORD = 64  # a name or an id
_MOST_ROUND_SUMS = 100
_MAX_WHOLE = MAX_SCORE // WHOLE


def read_rules(value: Value, cards: Mapping[str, str] = MappingProxyType({})) -> Rules:
    """Reads a set of rules. `cards` has the texts that came earlier in the file, by id."""
    value.field("round_sums", []).items("round sum", 0, _MOST_ROUND_SUMS)
    if value.field("card", "").raw != "":
        return read_card_rules(value, cards)
    rules = read_fields(Rules, value, _LONGEST_WORD, house=())
    with value.field("currency").blamed():
        checked_currency(rules.currency)
    names = value.field("row_names", []).items("row name", 0, MAX_NAMED_ROWS)
    if not rules.rows:
        rules = rules._replace(rows=_row_specs([name.words(MAX_NAME) for name in names]))
    elif names and [name.words(MAX_NAME) for name in names] != [spec.name for spec in rules.rows]:
        value.refuse(phrase('"row_names" and "rows" disagree. Change both, or leave one out.'))
    if len({spec.id for spec in rules.rows if spec.id and spec.name.strip()}) < len(rules.rows):
        value.refuse(phrase("each named row needs a name and an id of its own."))

    if not value.field("lowest_wins").given:
        rules = rules._replace(lowest_wins=rules.ending == "limit")
    if rules.ending == "rounds":
        count = value.field("goal") if value.field("goal").given else value.field("round_count")
        rules = rules._replace(round_count=count.whole(1, _MAX_WHOLE))
    elif rules.ending != "none":
        value.field("goal").points(least=1)
        if rules.lowest_wins != (rules.ending == "limit"):
            value.refuse(phrase("the lowest total wins at a limit, and the highest at a target."))
    if rules.play_on and rules.ending != "limit":
        value.refuse(phrase("only a game with a limit can play on."))
    if rules.rows and rules.ending != "none":
        value.refuse(phrase("a sheet of named rows has no ending."))
    with value.blamed():
        return settled(rules, rules)


def _row_specs(names: list[str]) -> tuple[RowSpec, ...]:
    """Makes named rows with the ids that the store's migration gives, so that two devices agree."""
    return tuple(
        RowSpec(derived_id("row", name, names[:at].count(name)), name) for at, name in enumerate(names)
    )


def _scores(value: Value, seats: int) -> tuple[Score, ...]:
    raw = value.raw
    # Nearly all of a backup is rows like this, and naming each cell's place is most of the cost.
    if raw == [None] * seats:
        return (None,) * seats
    if type(raw) is list and len(raw) == seats and all(type(n) is int and abs(n) <= _MAX_WHOLE for n in raw):
        return tuple([WHOLE * n for n in raw])
    return tuple(cell.points() if cell.given else None for cell in value.items("score", seats, seats))


def read_rows(value: Value, game: Game) -> tuple[Row, ...]:
    """Reads a game's rows. `rounds` has the points that count, and `details` whatever else was entered."""
    seats, rules = len(game.sides), game.rules
    closing = len(blank_closing_rows(game))
    # Format 1 let one round past the limit be finished, and a resumed game has an open round after that.
    listed = value.field("rounds").items(
        "round", 0, MAX_ROUNDS + (2 if game.finished is None else 1) + closing
    )
    counted = [_scores(row, seats) for row in listed]
    if not counted:
        return blank_rows(rules, seats) if game.finished is None else ()
    rows = list(map(Row, counted))
    for detail in value.field("details", []).items("detail", 0, len(rows)):
        index = detail.field("row").whole(1, len(rows)) - 1
        rows[index] = _detailed(detail, counted[index])
    if rules.card and game.finished is None and rows == [Row((None,) * seats)]:
        return blank_rows(rules, seats)
    rows = with_closing_ids(value, game, rows)
    if game.finished is None and not rules.rows and rows[-1].kind not in ("round", "closing"):
        value.refuse(phrase("the last row of a game in progress must be its open round."))
    if rules.rows:
        rows = _named(value, rows, rules)
    for place, row in zip(listed, rows, strict=True):
        if row.answers or row.hand:
            check_answers(place, rules, row)
    start = blank_rows(rules, seats)[:1] if has_start_row(rules) and rows[0].kind != "start" else ()
    game = with_points_kept(game._replace(rows=(*start, *rows)))
    for place, row, scores in zip(listed, counted_rows(game)[len(start) :], counted, strict=True):
        if row.scores != scores:
            place.refuse(
                phrase('by the rules, what was "entered" in this row does not come to these points.')
            )
    return game.rows


def _detailed(detail: Value, scores: tuple[Score, ...]) -> Row:
    if detail.field("entered").given:
        scores = _scores(detail.field("entered"), len(scores))
    row = read_fields(Row, detail, scores=scores, spec_id="", points=())
    for name, cells in zip(Row._fields, row, strict=True):
        if isinstance(cells, tuple) and len(cells) not in (0, len(scores)) and name != "hand":
            detail.field(name).items(name.removesuffix("s"), len(scores), len(scores))
    for typed, score in zip(detail.field("sums", []).items("sum"), scores, strict=False):
        entry = Entry(typed.raw)
        if typed.raw and (entry.kept_sum != typed.raw or entry.problem or entry.value != score):
            typed.refuse(phrase("this is not a sum, such as 12+7-3, that comes to the score in its cell."))
    for ink in (ink for inks in row.inks for ink in inks):
        if not (ink.strokes and all(ink.strokes)) or len(ink.readings) > 3:
            detail.field("inks").refuse(
                phrase("ink has strokes with points in them, and three readings at most.")
            )
        if ink.sums and (
            len(ink.sums) != len(ink.readings)
            or any(
                text and Entry(text).value != value
                for text, value in zip(ink.sums, ink.readings, strict=True)
            )
        ):
            detail.field("inks").refuse(
                phrase("ink has a sum for each reading, which comes to that reading.")
            )
    return row.with_cells([row.cell(seat) for seat in range(len(scores))])


def _named(value: Value, rows: list[Row], rules: Rules) -> list[Row]:
    if [row.kind for row in rows].count("round") != len(rules.rows):
        value.refuse(
            nphrase(
                "the game must have one round for its {count} named row.",
                "the game must have one round for each of its {count} named rows.",
                len(rules.rows),
            )
        )
    specs = iter(rules.rows)
    rows = [row._replace(spec_id=next(specs).id) if row.kind == "round" else row for row in rows]
    for row in rows:
        spec = spec_of(rules, row)
        if spec and not rules.card and is_computed(rules, row) and has_score([row]):
            value.refuse(
                phrase('{row} is computed, so nothing can have been "entered" in it.', row=spec.name)
            )
        with value.blamed():
            for count in row.scores:
                check_count(spec, count)
    return rows


def read_winners(value: Value, game: Game) -> tuple[str, ...]:
    if not value.given:
        # In a tie someone has to choose, which they can do later from the standings.
        is_decided = game.finished is not None and len(game.sides) > 1 and has_score(game.rows)
        ahead = front_runners(game) if is_decided else ()
        return (game.sides[ahead[0]].id,) if len(ahead) == 1 else ()
    listed = value.items("winner", 0, 0 if game.finished is None else len(game.sides))
    winners = tuple(winner.text(ANY_LENGTH) for winner in listed)
    if len({side.id for side in game.sides}.intersection(winners)) < len(winners):
        value.refuse(phrase("each winner must be the id of a different player of this game."))
    return winners
