"""Fits a history to the records that are here: which games are new, and which have changed."""

from inkscore.exchange.histories.following import followed
from inkscore.exchange.histories.history import History
from inkscore.exchange.histories.ids import by_every_id
from inkscore.exchange.histories.lone_sheets import continued, finished_as, recalled_log, recalled_sheet
from inkscore.exchange.histories.players import matched_people, our_sides, with_people
from inkscore.exchange.histories.recall import Recalled, is_reread, rivalry_ids
from inkscore.exchange.histories.titles import directed, homes_of
from inkscore.exchange.histories.unrecorded import assumed_play, assumed_row
from inkscore.games.merging.sources import ids_in, same_plays, with_aliases
from inkscore.games.names import derived_id, unused_name
from inkscore.games.people import Person
from inkscore.games.records import Records, of_kind
from inkscore.games.sheet.model import Game, Rivalry, Rules
from inkscore.games.sources import FileGame, Source, with_reading_of


class Arrivals:
    """What a file adds. People and rivalries that are here already go by our ids, not the file's."""

    def __init__(self, history: History, is_older: bool, is_reread: bool) -> None:
        self.history = history  # the file's, with each title in the direction that it has here
        self.known_people: list[Person] = []  # ours, with the file's ids as aliases
        self.new_people: list[Person] = []
        self.renamed: list[tuple[str, str]] = []  # names here, with their corrections
        self.new_rivalries: list[Rivalry] = []
        self.changed_rivalries: list[Rivalry] = []  # with new aliases or a new direction
        self.games: list[Game] = []  # those that are not here yet
        self.completed: list[Game] = []  # ours, with an id that only the file had
        self.corrections: list[Game] = []  # ours, following the file
        self.moved: list[Game] = []  # ours with a corrected title, and now among `games`
        self.superseded: list[Game] = []  # ours that the same cells no longer give
        self.copies: list[Game] = []  # figures that gave way
        self.overruled: list[Game] = []  # ours that were changed both in the file and here
        self.deleted = 0  # how many of the file's games were deleted here
        self.source: Source | None = None  # as the import leaves it, if the file has anything to tell it
        self.is_older = is_older  # A later version of the file has been imported.
        self.is_reread = is_reread  # The cells are those of the last import.


def arrivals(records: Records, history: History, update: str = "", is_new: bool = False) -> Arrivals:
    """Works out what a file adds. It may raise SameSource, which `update` or `is_new` answers."""
    recall = recalled_sheet if history.source.is_lone_sheet else recalled_log
    known = recall(records, history, update, is_new)
    homes = homes_of(records, history, known)
    history = directed(records, history, homes)
    people = matched_people(records, history, known)
    theirs = [with_people(game, people, homes[game.rivalry_id]) for game in history.games]
    file, source = history.source, known.source
    is_older = not update and _is_older(file, source) and not _changes_direction(records, history, homes)
    new = Arrivals(history, is_older=is_older, is_reread=is_reread(source, file))
    here = _games_here(records, theirs, source)
    rows = _add_games(new, records, here, theirs, known)
    if not is_older:
        names = {} if history.has_ids else dict(source.people) | {id: people[id].id for id in people}
        new.source = with_reading_of(file, source)._replace(
            rows=(*_rows_gone(new, here, known, rows), *rows.values()),
            people=tuple(sorted(names.items())),
            titles=tuple(sorted((dict(source.titles) | homes).items())),
            versions=(*(old for old in source.versions if old not in file.versions), *file.versions),
        )
    elif new.games:
        new.source = source._replace(rows=(*source.rows, *(rows[game.id] for game in new.games)))
    _add_rivalries(new, records, homes, people)
    _add_people(new, records, people)
    return new


def _add_rivalries(new: Arrivals, records: Records, homes: dict[str, str], people: dict[str, Person]) -> None:
    names = {entry.name.casefold() for entry in records.shelf()}
    needed = {game.rivalry_id for game in new.games}
    for rivalry in new.history.rivalries:
        home = homes[rivalry.id]
        if records.has(home):
            ours = records.rivalry(home)
            changed = with_aliases(ours, _shared_ids(new, rivalry))
            for game in new.corrections:
                if game.id == ours.game_id and game.finished is not None:
                    changed = changed._replace(sides=game.sides, game_id=None)
                elif game.id == ours.game_id and new.history.source.is_lone_sheet:
                    changed = changed._replace(sides=game.sides, rules=game.rules)
            if rivalry.id in new.history.lowest:
                changed = changed._replace(rules=_with_stated_direction(changed.rules, rivalry.rules))
            if changed != ours:
                new.changed_rivalries.append(changed)
        elif home in needed:
            name = unused_name(rivalry.name, names) if rivalry.name.casefold() in names else rivalry.name
            names.add(name.casefold())
            needed.remove(home)
            sides = our_sides(rivalry.sides, people)
            new.new_rivalries.append(rivalry._replace(id=home, name=name, sides=sides))
    # A log may finish a lone sheet, which stays in a rivalry of its own.
    for game in new.corrections:
        ours = records.rivalry(game.rivalry_id)
        if ours.game_id == game.id and game.finished is not None and ours.id not in homes.values():
            new.changed_rivalries.append(ours._replace(sides=game.sides, game_id=None))


def _add_people(new: Arrivals, records: Records, people: dict[str, Person]) -> None:
    games = new.games + new.corrections + new.copies
    playing = {id for game in games for side in game.sides for id in side.people}
    for person in {person.id: person for person in people.values()}.values():
        ours = records.people().get(person.id)
        if person.id in playing or (ours and ours.name != person.name and not new.is_older):
            (new.known_people if ours else new.new_people).append(person)
            if ours and ours.name != person.name:
                new.renamed.append((ours.name, person.name))


def _shared_ids(new: Arrivals, record: Game | Rivalry) -> list[str]:
    """Lists the ids that other apps know a record by. A spreadsheet's mean nothing outside it."""
    return ids_in(record) if new.history.has_ids else []


def _with_stated_direction(ours: Rules, stated: Rules) -> Rules:
    """Takes over the stated direction. A limit needs the lowest total to win, so it changes too."""
    if stated.ending == "limit" and not ours.rows:
        ours = ours._replace(ending="limit", goal=stated.goal)
    elif ours.ending == "limit" and not stated.lowest_wins:
        ours = ours._replace(ending="none", goal=0, play_on=False)
    return ours._replace(lowest_wins=stated.lowest_wins)


def _is_older(file: Source, source: Source) -> bool:
    return file.versions[0] in source.versions[:-1] and _reading(file) == _reading(source)


def _reading(source: Source) -> object:
    return source.mapping and source.mapping._replace(lowest=False, lowest_in=(), skip=(), keep=())


def _changes_direction(records: Records, history: History, homes: dict[str, str]) -> bool:
    stated = ((homes[id], lowest) for id, lowest in history.lowest.items())
    return any(records.has(id) and records.rivalry(id).rules.lowest_wins != lowest for id, lowest in stated)


def _games_here(records: Records, theirs: list[Game], source: Source) -> list[Game]:
    """Loads the games of the rivalries that the file has, or had before."""
    listed = rivalry_ids(records)
    wanted = {game.rivalry_id for game in theirs} | {id for _, id in source.titles}
    homes = sorted({listed[id] for id in wanted if id in listed})
    return [game for id in homes for game in records.games_of(id) if not game.copy_of]


def _add_games(
    new: Arrivals, records: Records, here: list[Game], theirs: list[Game], known: Recalled
) -> dict[str, FileGame]:
    """Notes each game as deleted, new or known. Returns the rows to remember, by their games' ids here."""
    file, has_ids, people = new.history.source, new.history.has_ids, records.people()
    by_id, plays = by_every_id(here), same_plays(here, theirs, people) if has_ids else {}
    taken = {row.game_id for row in (*known.source.rows, *known.rows.values())} | by_id.keys()
    rows: dict[str, FileGame] = {}
    for game, row in zip(theirs, file.rows, strict=True):
        old, is_unrecorded = known.rows.get(game.id), game.id in known.unrecorded
        id = old.game_id if old else game.id
        ours = (by_id.get(id) if old else None) or plays.get(game.id)
        if ours is None and (old or has_ids):
            ours = by_id.get(id) or (records.game(id) if records.has(id) else None)

        if ours is None and old:
            new.deleted += 1
        elif ours is None:
            if not (has_ids or file.is_lone_sheet):
                # Scores alone are no proof that two files, perhaps on two devices, hold one game.
                id = id if row.day else derived_id(id, known.source.id)
                while id in taken or id in rows or records.has(id):
                    id = derived_id(id, "again")
            new.games.append(game if id == game.id else game._replace(id=id))
        elif new.is_older or (old and row.modified < old.modified and not is_unrecorded):
            id, row = ours.id, old or row
        else:
            if old is None or (is_unrecorded and has_ids):
                old = assumed_play(ours, game, row, people)
            elif is_unrecorded:
                old = assumed_row(ours, old, row)
            id = _follow(new, ours, game, old, row, records, game.id in known.lone_sheets)
            row = row._replace(day=row.day or old.day)
        aliases = tuple(alias for alias in _shared_ids(new, game) if alias != id)
        rows[id] = row._replace(game_id=id, aliases=aliases)
    return rows


def _rows_gone(new: Arrivals, here: list[Game], known: Recalled, rows: dict[str, FileGame]) -> list[FileGame]:
    """Returns the rows that the file no longer has, and notes the games that another reading replaces."""
    file = new.history.source
    paired = {row.game_id for row in known.rows.values()} | rows.keys()
    gone = [row for row in known.source.rows if row.game_id not in paired]
    if file.mapping and new.is_reread and file.mapping != known.source.mapping:
        # The same cells now make other games, as when each day becomes one.
        by_id = by_every_id(here)
        former = (by_id[row.game_id] for row in gone if row.game_id in by_id and not row.is_gone)
        new.superseded = [game._replace(counted=False) for game in former if game.counted]
        gone = [row if row.is_gone else row._replace(counted=False) for row in gone]
    return [row._replace(is_gone=True) for row in gone]


def _follow(
    new: Arrivals,
    ours: Game,
    theirs: Game,
    old: FileGame,
    row: FileGame,
    records: Records,
    is_lone_sheet: bool,
) -> str:
    """Notes in `new` what becomes of a game that is here, and gives the id that it will have."""
    if is_lone_sheet and new.is_reread and old.scores == row.scores:
        return ours.id
    if is_lone_sheet:
        game, copy = continued(ours, theirs, old, records.people())
        game = finished_as(game, theirs, records.people())
    else:
        game, copy = followed(ours, theirs, old, row, records.people())
    is_retitled = not (new.history.has_ids or is_lone_sheet) and old.title != row.title
    if is_retitled and ours.rivalry_id != theirs.rivalry_id:
        id = derived_id(ours.id, theirs.rivalry_id)
        new.moved.extend((ours, *of_kind(Game, records.copies(ours.id))))
        new.games.append(with_aliases(game._replace(id=id, rivalry_id=theirs.rivalry_id), [ours.id]))
        return id
    # Nobody entered the figures of a misreading, so they are not kept.
    is_misreading = new.is_reread and game.rows != ours.rows and not (is_lone_sheet and ours.edits)
    if copy and not is_misreading and not records.has(copy.id):
        new.copies.append(copy)
    if copy and game.rows == ours.rows:
        new.overruled.append(ours)
    whole = with_aliases(game, _shared_ids(new, theirs))
    if whole != ours:
        (new.completed if game == ours else new.corrections).append(whole)
    return ours.id
