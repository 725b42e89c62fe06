"""Makes the people, rivalries and games that a spreadsheet stands for."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from inkscore.exchange.histories.history import History, fitted, fitted_note, rivalry_for, title_key, won_by
from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.findings import Ambiguous, Choice, ReadFile, ReadGame, ReadRow, skipping
from inkscore.exchange.spreadsheets.worksheet import SourceCell, Worksheet, column_letters
from inkscore.games.errors import Refused
from inkscore.games.mapping import ColumnRole, Mapping
from inkscore.games.names import MAX_NAME, derived_id, new_id, same_name, tidy
from inkscore.games.people import Person, Side
from inkscore.games.sheet.endings import front_runners
from inkscore.games.sheet.line_up import side_for
from inkscore.games.sheet.model import (
    MAX_NAMED_ROWS,
    MAX_ROUNDS,
    MAX_SIDES,
    Game,
    Rivalry,
    Row,
    RowKind,
    RowSpec,
    Rules,
)
from inkscore.games.sheet.moves import blank_rows
from inkscore.games.sheet.totals import has_score
from inkscore.games.sources import Source, digest, file_game
from inkscore.wording import formatted, phrase
from inkscore.wording.formats import day_of, number

_NOBODY = ("tie", "draw", "none", "nobody")
# What a browser, a file manager or our own export adds to the name of a second copy.
_COPY = re.compile(r"(?i)^copy of (?=.)|(?<=.)(?: ?\(\d\d?\)| (?:- )?copy(?: \d\d?)?| \(copy\))+$")


def history_of(reading: ReadFile, name: str, now: int, worksheets: Sequence[Worksheet] = ()) -> History:
    """A lone sheet is a game in progress. A log's games are finished. Either makes a source."""
    people: dict[str, Person] = {}
    told, name_alone = reading.told, _COPY.sub("", name)
    titles = set(map(title_key, {read.title or name_alone for read in reading.games}))
    for title in told.lowest_in:
        if title_key(title) not in titles:
            raise Refused(phrase("no game in this file has the title {title}.", title=quoted(title)))
    lowest_in = set(map(title_key, told.lowest_in))

    def rules_of(title: str) -> Rules:
        if told.limit:
            return Rules(lowest_wins=True, ending="limit", goal=told.limit)
        return Rules(lowest_wins=told.lowest or title_key(title or name_alone) in lowest_in)

    @cache
    def rivalry_of(title: str) -> tuple[str, str]:
        name = fitted(title) or name_alone
        return derived_id("spreadsheet", title_key(title) or name.casefold()), name

    if len(reading.games) == 1 and not reading.is_log:
        (read,) = reading.games
        game = _with_open_round(_game(read, people, rules_of(read.title)), read)
        game = game._replace(id=new_id(), rivalry_id=new_id(), started=now)
        rivalry = rivalry_for(game, fitted(read.title) or name)._replace(rules=game.rules, game_id=game.id)
        source = _source([game], name_alone, told, worksheets)._replace(id=new_id(), is_lone_sheet=True)
        return History(list(people.values()), [rivalry], [game], source, (), _stated_lowest([rivalry]))

    # All games pass through one stage before the next, whose code then stays in the processor's cache.
    reads = list(map(_without_absentees, reading.games))
    games = [_game(read, people, rules_of(read.title)) for read in reads]
    latest, by_totals, seen, numbers = {}, set(), Counter[str](), Counter[str]()
    for index, (read, game) in enumerate(zip(reads, games, strict=True)):
        rivalry_id, _ = rivalry_of(read.title)
        # The id is the one that version 0.2.0 gave, and is the same on every device.
        columns = zip(read.names, zip(*[row.scores for row in game.rows], strict=True), strict=False)
        scores = sorted([(name.text.casefold(), column) for name, column in columns])
        names = [cell.text for cell in read.names]
        facts = derived_id(rivalry_id, read.date and read.date.text, scores or names)
        seen[facts] += 1
        numbers[rivalry_id] += 1
        games[index] = game._replace(
            id=derived_id(facts, seen[facts]),
            rivalry_id=rivalry_id,
            number=numbers[rivalry_id],
            started=read.when,
            finished=read.when,
            note=fitted_note(read.note),
        )
    for index, (read, game) in enumerate(zip(reads, games, strict=True)):
        seats = _named_winners(read, told)
        if not seats and len(game.sides) > 1 and has_score(game.rows):
            seats = list(front_runners(game))
            by_totals.add(game.id)
        games[index] = won_by(game, sorted(set(seats)))
        latest[game.rivalry_id] = game, rivalry_of(read.title)[1]

    rivalries = [rivalry_for(game, title)._replace(rules=game.rules) for game, title in latest.values()]
    source, lowest = _source(games, name_alone, told, worksheets), _stated_lowest(rivalries)
    return History(list(people.values()), rivalries, games, source, (), lowest, frozenset(by_totals))


def _stated_lowest(rivalries: Sequence[Rivalry]) -> dict[str, bool]:
    return {rivalry.id: True for rivalry in rivalries if rivalry.rules.lowest_wins}


def _source(games: Sequence[Game], name: str, told: Mapping, worksheets: Sequence[Worksheet]) -> Source:
    rows = tuple(file_game(game, day_of(game.finished or 0)) for game in games)
    version = _version(worksheets) if worksheets else digest(rows)
    marked = tuple(_lines(worksheets, told).items())
    return Source(
        derived_id(version), name, rows, _tidied(told), name, _headings(worksheets), marked, (version,)
    )


def _tidied(told: Mapping) -> Mapping:
    """A heading may have a line break, which a backup cannot hold."""
    return told._replace(
        roles=tuple(role._replace(column=tidy(role.column)) for role in told.roles),
        sheet=tidy(told.sheet),
        players=tuple(map(tidy, told.players)),
        lowest_in=tuple(map(tidy, told.lowest_in)),
    )


def _version(worksheets: Sequence[Worksheet]) -> str:
    return digest([row.texts for worksheet in worksheets for row in worksheet.rows])


def _headings(worksheets: Sequence[Worksheet]) -> tuple[str, ...]:
    return tuple(
        digest([row.texts for worksheet in worksheets for row in worksheet.rows[:count]]) for count in (1, 3)
    )


def _lines(worksheets: Sequence[Worksheet], only: Mapping | None = None) -> dict[int, str]:
    """Digests what each line holds, or each that a mapping names."""
    wanted = only and {*only.skip, *only.keep}
    rows = (row for worksheet in reversed(worksheets) for row in worksheet.rows)
    return {row.line: digest(row.texts) for row in rows if wanted is None or row.line in wanted}


def _moved(
    lines: tuple[int, ...], before: dict[int, str], worksheets: Sequence[Worksheet]
) -> tuple[int, ...]:
    """Finds where those lines are now, as rows may have been put in above them."""
    now = _lines(worksheets) if lines else {}
    stayed = {line for line in lines if now.get(line) == before.get(line)}
    lost = {before.get(line) for line in lines if line not in stayed}
    return tuple(sorted(stayed | {line for line, text in now.items() if text in lost}))


def remembered_mapping(
    sources: Sequence[Source], worksheets: Sequence[Worksheet], name: str, update: str = ""
) -> Mapping | None:
    """Recalls how these cells were read, or a file that began alike, or had this name and these headings.

    Directions are left to the rivalries, where they may have been changed since.
    """
    if not sources:
        return None
    version, headings, name = _version(worksheets), _headings(worksheets), _COPY.sub("", update or name)
    for source in sorted(sources, key=lambda source: version not in source.versions):
        is_namesake = same_name(name, source.file_name) or same_name(name, source.name)
        # A lone sheet's name and headings may well be used again, for a game with other rules.
        is_same_log = is_namesake and not source.is_lone_sheet and headings[:1] == source.headings[:1]
        is_alike = headings == source.headings or is_same_log
        if source.mapping and (version in source.versions or is_alike):
            told, marked = source.mapping, dict(source.marked)
            skip, keep = (_moved(lines, marked, worksheets) for lines in (told.skip, told.keep))
            return told._replace(lowest=False, lowest_in=(), skip=skip, keep=keep)
    return None


def _without_absentees(read: ReadGame) -> ReadGame:
    if read.rows and None not in read.rows[0].scores:
        return read
    scored = {seat for row in read.rows for seat, score in enumerate(row.scores) if score is not None}
    if not scored:
        return read._replace(rows=[])
    seats = [seat for seat, name in enumerate(read.names) if seat in scored or name in read.winners]
    rows = [
        ReadRow(label, tuple(scores[at] for at in seats), asides and tuple(asides[at] for at in seats))
        for label, scores, asides in read.rows
    ]
    return read._replace(names=[read.names[seat] for seat in seats], rows=rows)


def _checked(cell: SourceCell, name: str) -> str:
    if not 0 < len(name) <= MAX_NAME:
        raise cell.refusal(
            phrase(
                "{text} is no name: a name has 1 to {most} characters.", text=quoted(cell.text), most=MAX_NAME
            )
        )
    return name


def _sides(names: list[SourceCell], people: dict[str, Person]) -> tuple[Side, ...]:
    """“Ada & Bo” is a team, as we write one, unless one of them has a column elsewhere."""
    if len(names) > MAX_SIDES:
        raise names[MAX_SIDES].refusal(
            phrase(
                "a sheet has 1 to {most} players, and this one has {count}.", most=MAX_SIDES, count=len(names)
            )
        )
    sides: dict[str, Side] = {}
    for cell in names:
        parts, key = cell.text.split(" & "), cell.text.casefold()
        if len(parts) > 1:
            columns = [part.casefold() for other in names for part in other.text.split(" & ")]
            parts = [cell.text] if any(columns.count(part.casefold()) > 1 for part in parts) else parts
        if key in sides:
            raise cell.refusal(phrase("the name {name} is repeated.", name=quoted(cell.text)))
        for part in parts:
            if part.casefold() not in people:
                people[part.casefold()] = Person(part.casefold(), _checked(cell, part))
        sides[key] = side_for([people[part.casefold()] for part in parts])
    return tuple(sides.values())


def _kind(row: ReadRow) -> RowKind:
    return words.EXTRA_ROWS.get(row.label.text.casefold(), "round")


def _is_scored(row: ReadRow) -> bool:
    figures = row.scores + row.asides
    return figures.count(None) < len(figures)


def _game(read: ReadGame, people: dict[str, Person], rules: Rules) -> Game:
    sides = _sides(read.names, people)
    rules = rules._replace(aside=read.aside[:MAX_NAME]) if read.aside else rules
    if rules.ending == "none" and (specs := _named_rows(read)):
        ids = (spec.id for spec in specs)
        rows = [
            Row(row.scores, _kind(row), asides=row.asides, spec_id=next(ids) if _kind(row) == "round" else "")
            for row in read.rows
        ]
        return Game("", "", 1, sides, rules._replace(rows=specs), tuple(rows), 0)
    # A row of words alone is a remark, such as “Scored by Ada”.
    kept = [
        row
        for row in read.rows
        if _is_scored(row) or words.is_numbered(row.label.text) or _kind(row) != "round"
    ]
    while kept and not _is_scored(kept[-1]):
        kept.pop()  # a form's spare lines
    if rules.ending == "limit":
        kept = [_with_zeros(row) for row in kept if _is_scored(row)]
    if len(kept) > MAX_ROUNDS:
        raise kept[MAX_ROUNDS].label.refusal(
            phrase("a game holds {rounds} rounds at most.", rounds=formatted(number, MAX_ROUNDS))
        )
    rows = [Row(row.scores, _kind(row), asides=row.asides) for row in kept]
    names = _round_names(read, kept)
    return Game("", "", 1, sides, rules._replace(round_names=names) if names else rules, tuple(rows), 0)


def _with_zeros(row: ReadRow) -> ReadRow:
    return row._replace(scores=tuple(score or 0 for score in row.scores)) if _kind(row) == "round" else row


def _with_open_round(game: Game, read: ReadGame) -> Game:
    """A last row with a blank is the open round, unless a single empty one follows it."""
    if game.rules.rows:
        return game
    last = game.rows[-1] if game.rows else None
    spare = [row for row in read.rows[-2:] if not _is_scored(row) and words.is_numbered(row.label.text)]
    is_closed = spare == read.rows[-1:]
    if last and last.kind == "round" and None in last.scores and not is_closed:
        return game
    return game._replace(rows=(*game.rows, *blank_rows(game.rules, len(game.sides))))


def _named_rows(read: ReadGame) -> tuple[RowSpec, ...]:
    """Labels such as Military and Science name a fixed sheet's rows. Those of a series only count rounds."""
    rows = [row for row in read.rows if _kind(row) == "round"]
    labels, title = [row.label.text for row in rows], read.label_title
    if not all(labels) or len(labels) > MAX_NAMED_ROWS:
        return ()
    scored = [row.label.text for row in rows if _is_scored(row)]
    names = [name.text for name in read.names]
    if title not in words.CATEGORY and (
        title in words.ROUND
        or len(set(labels)) < max(2, len(labels))
        or any(label in words.NUMBERED_ROUND or label in names for label in labels)
        or all(label in words.IN_A_SERIES for label in scored or labels)
    ):
        return ()
    return tuple(RowSpec(f"row-{number}", _row_name(row)) for number, row in enumerate(rows, 1))


def _row_name(row: ReadRow) -> str:
    return _checked(row.label, words.name_in(row.label.text))


def _round_names(read: ReadGame, rows: list[ReadRow]) -> tuple[str, ...]:
    """Under “Round”, the first rounds may have names."""
    names: list[str] = []
    for row in rows if read.label_title in words.ROUND else ():
        label = row.label.text
        if _kind(row) == "round":
            is_name = label.startswith("'") or not words.is_numbered(label)
            if not label or not is_name or len(label) > MAX_NAME or len(names) == MAX_NAMED_ROWS:
                break
            names.append(_row_name(row))
    return tuple(names)


def _named_winners(read: ReadGame, told: Mapping) -> list[int]:
    """Finds the seats of those whom the file names, in full or by their initials."""
    seats: list[int] = []
    for cell in read.winners:
        is_one_name = any(same_name(cell.text, name.text) for name in read.names)
        for text in [cell.text] if is_one_name else re.split(r" ?[,/&+] ?| and ", cell.text):
            exact = [seat for seat, name in enumerate(read.names) if same_name(name.text, text)]
            begun = [seat for seat, name in enumerate(read.names) if same_name(name.text[: len(text)], text)]
            if len(exact or begun) == 1:
                seats += exact or begun
            elif text.casefold() not in _NOBODY:
                cause = cell.blaming(
                    phrase("the winner {text} is none of this game's players.", text=quoted(cell.text))
                )
                ignored = ColumnRole(column_letters(cell.column), "note")
                by_totals = Choice(
                    phrase("The best total wins"),
                    told._replace(roles=(*told.roles, ignored), games=told.games or "rows"),
                )
                raise Ambiguous(cause, skipping(told, cell.line), by_totals)
    return seats
