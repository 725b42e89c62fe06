"""Reads a backup of any version. What it accepts, the app could have made, so every screen can show it."""

import re
import sys
from collections.abc import Callable, Mapping
from typing import NamedTuple

from inkscore.cards.owned import MAX_OWN_CARDS
from inkscore.exchange.backup.fields import LONGEST_TEXT, read_edits, read_fields
from inkscore.exchange.backup.format import (
    ANY_COUNT,
    ANY_LENGTH,
    HIGHEST_COUNT,
    MAX_LISTED,
    SETTINGS,
    VERSION,
    in_parts,
    is_too_large,
)
from inkscore.exchange.backup.players import Players
from inkscore.exchange.backup.sheets import read_rows, read_rules, read_winners
from inkscore.exchange.card_file import read_card
from inkscore.exchange.chouette_log import check_evening
from inkscore.exchange.json_fields import Value, parse
from inkscore.exchange.reading import quoted
from inkscore.games.cards.card import Card
from inkscore.games.chouette.club import settings_of
from inkscore.games.chouette.evening import Evening, derived_club_id
from inkscore.games.chouette.replay import MAX_LINES
from inkscore.games.chouette.state import Position
from inkscore.games.errors import Refused
from inkscore.games.names import MAX_NAME, derived_id, same_name
from inkscore.games.records import LIST_SCOPE, Record
from inkscore.games.sheet.earlier_rules import MAX_EARLIER_RULES
from inkscore.games.sheet.model import MAX_JOINED_NOTES, Game, Rivalry, Rules
from inkscore.games.sheet.moves import is_blank
from inkscore.games.sheet.numbering import renumbered
from inkscore.games.sheet.presence import staying, with_leavers_absent
from inkscore.games.sources import Source
from inkscore.wording import phrase

_LATEST_TIME = min(sys.maxsize, 2**34)  # the year 2514, or 2038 on a reader, whose clock has 32 bits
_MILLISECONDS = range(10**11, 10**13)  # 1973 to 2286, which as seconds would be past the year 5000
_MOST = 1_000_000  # for a version or a position
_ID = re.compile(r"[0-9A-Za-z_-]+")


class Backup(NamedTuple):
    records: tuple[Record, ...]  # the people, then the list from the top, each entry with its games
    settings: Mapping[str, str]
    damage: str | None = None  # what could not be read, where it was made from another save
    cards: tuple[Card, ...] = ()  # the owner's


def read_backup(content: bytes, now: int) -> Backup:
    """Parses it a game at a time, which spares memory. One that is laid out otherwise is parsed at once."""
    rest, game_lines = in_parts(content)
    try:
        return _read(content, rest, game_lines, now)
    except Refused:
        if not game_lines or is_too_large(content):
            raise
    return _read(content, content, [], now)


def _read(content: bytes, rest: bytes, game_lines: list[slice], now: int) -> Backup:
    top = parse(rest)
    if type(top.raw) is not dict or not top.field("version").given:
        raise Refused(phrase('this is not an inkscore backup: it has no "version".'))
    if (version := top.field("version").whole(1, _MOST)) > VERSION:
        raise Refused(
            phrase(
                "the backup is from a newer inkscore (format version {version}). Update inkscore first.",
                version=version,
            )
        )

    def whole_game(listed: Value) -> Value:
        if type(listed.raw) is not int or not 0 <= listed.raw < len(game_lines):
            return listed
        with listed.blamed():
            return listed._replace(raw=parse(content[game_lines[listed.raw]].lstrip()).raw)

    reader = _BackupReader(version, now, Players(top.field("people", [])), whole_game)
    placed = [(item, reader.rivalry(item)) for item in top.field("rivalries").items("rivalry", 0, MAX_LISTED)]
    evenings = top.field("chouettes", []).items("chouette", 0, MAX_LISTED)
    placed += [(item, [reader.evening(item)]) for item in evenings]
    placed.sort(key=lambda pair: pair[0].field("position", _MOST).whole(1, _MOST))
    sources = map(reader.source, top.field("sources", []).items("source", 0, MAX_LISTED))
    records = (
        *reader.players.people.values(),
        *(record for _, found in placed for record in found),
        *sources,
    )
    if len({record.id for record in records}) < len(records):
        raise Refused(phrase("a person has the id of a rivalry, a game or a chouette."))
    settings = top.field("settings", {})
    given = (key for key in SETTINGS if settings.field(key).given)
    cards = tuple(map(_card, top.field("cards", []).items("card", 0, MAX_OWN_CARDS)))
    return Backup(records, {key: settings.field(key).one_of(SETTINGS[key]) for key in given}, cards=cards)


def _card(value: Value) -> Card:
    text = value.card_text()
    with value.blamed():
        return read_card(text)


def _id(value: Value) -> str:
    if not _ID.fullmatch(value.text(64)) or value.raw == LIST_SCOPE:
        value.refuse(
            phrase('an id is made of letters, digits, - and _, and is not "{word}".', word=LIST_SCOPE)
        )
    return value.text(64)


def _copy_of(value: Value, own_id: str) -> str:
    original = value.field("copy_of", "")
    if original.raw == own_id:
        original.refuse(phrase("nothing is a copy of itself."))
    return "" if original.raw == "" else _id(original)


class _BackupReader:
    def __init__(
        self, version: int, now: int, players: Players, whole_game: Callable[[Value], Value]
    ) -> None:
        self._whole_game = whole_game
        self._version, self._now, self.players = version, now, players
        self._ids: set[str] = set()
        self._rules: dict[str, Rules] = {}
        self._cards: dict[str, str] = {}  # the texts read so far, by id

    def _record_id(self, record: Value, *facts: object) -> str:
        given = record.field("id")
        found = _id(given) if given.given else derived_id(*facts)
        if found in self._ids:
            if given.given:
                given.refuse(phrase("this id is used twice."))
            found = derived_id(*facts, record.place)
        self._ids.add(found)
        return found

    def _time(self, record: Value, key: str) -> int:
        time = record.field(key, self._now).whole(-(2**53), 2**53)
        # A clock that was wrong must not cost anyone their backup.
        return min(max(0, time // 1000 if time in _MILLISECONDS else time), _LATEST_TIME)

    def _read_rules(self, value: Value) -> Rules:
        """Reads each set of rules once, as nearly every game repeats those of the one before."""
        if (key := repr(value.raw)) not in self._rules:
            rules = self._rules[key] = read_rules(value, self._cards)
            if rules.card:
                self._cards[derived_id(rules.card)] = rules.card
        return self._rules[key]

    def rivalry(self, value: Value) -> list[Record]:
        name = value.field("name").words(MAX_NAME)
        rivalry_id = self._record_id(value, name, self.players.names(value.field("players")))
        sides = self.players.of_rivalry(value, rivalry_id)
        rules = self._read_rules(value.field("rules", {}))
        earlier = value.field("earlier_rules", []).items("earlier rule set", 0, MAX_EARLIER_RULES)
        rivalry = read_fields(
            Rivalry,
            value,
            id=rivalry_id,
            name=name,
            sides=sides,
            rules=rules,
            earlier_rules=tuple(map(self._read_rules, earlier)),
            game_id=None,
            edits=read_edits(value),
        )
        self.players.check_bench(value.field("bench"), rivalry.bench)
        games, in_play, number = [], None, 0
        for played in map(self._whole_game, value.field("games", []).items("game")):
            number = played.field("number", number + 1).whole(1, ANY_COUNT)
            game = self._game(played, rivalry, number)
            if game.finished is None and not game.copy_of:
                if self._version == 1 and in_play:
                    played.refuse(phrase("a rivalry has only one game in progress."))
                if self._version == 1 and [side.id for side in game.sides] != [side.id for side in sides]:
                    played.refuse(
                        phrase("the game in progress must have the rivalry's players, in their order.")
                    )
                in_play = game
            if not is_blank(game):
                games.append(game)
        game_id = in_play.id if in_play and not is_blank(in_play) else None
        if any(game.number > HIGHEST_COUNT for game in games):
            games = renumbered(games, game_id)
        if in_play and in_play.left:
            rivalry = rivalry._replace(sides=staying(in_play))
        return [rivalry._replace(game_id=game_id), *games]

    def _game(self, value: Value, rivalry: Rivalry, number: int) -> Game:
        sides = (
            self.players.of_game(value.field("players")) if value.field("players").given else rivalry.sides
        )
        rules = self._read_rules(value.field("rules")) if value.field("rules").given else rivalry.rules
        is_finished, game_id = value.field("finished").flag(), self._record_id(value, rivalry.id, number)
        game = read_fields(
            Game,
            value,
            id=game_id,
            rivalry_id=rivalry.id,
            number=number,
            sides=sides,
            rules=rules,
            rows=(),
            started=self._time(value, "started_at"),
            finished=self._time(value, "finished_at") if is_finished else None,
            winners=(),
            note=value.field("note", "").words(MAX_JOINED_NOTES, shortest=0),
            copy_of=_copy_of(value, game_id),
            edits=0,
        )
        if len({side.id for side in sides}.intersection(game.left)) < len(game.left):
            value.field("left").refuse(phrase("each must be the id of a different player of this game."))
        if not (is_finished or staying(game)):
            value.field("left").refuse(phrase("a game in progress needs a player who has not left."))
        game = with_leavers_absent(game._replace(rows=read_rows(value, game)))
        figures = sum(len(row.scores) - row.scores.count(None) for row in game.rows)
        return game._replace(
            winners=read_winners(value.field("winners"), game),
            counted=game.counted and not game.copy_of,
            edits=read_edits(value, figures + (2 if is_finished else 0)),
            origin=game.origin or self._origin(value, game),
        )

    def _origin(self, value: Value, game: Game) -> str:
        """Makes an origin for a game whose id may be another's too: one from version 0.1.0, or from names.

        The result is the same as the store's migration gives, so that two devices agree.
        """
        is_dated = value.field("started_at" if game.finished is None else "finished_at").given
        if value.field("id").given and not (self._version == 1 and is_dated):
            return ""
        if is_dated and game.finished is not None:
            return derived_id(game.number, game.finished)
        return derived_id(game.number, [list(row.scores) for row in game.rows])

    def source(self, value: Value) -> Source:
        name = value.field("name").words(MAX_NAME)
        source_id = self._record_id(value, "source", name)
        source = read_fields(Source, value, ANY_LENGTH, id=source_id, name=name, edits=read_edits(value))
        for place, row in zip(value.field("rows", []).items("row"), source.rows, strict=True):
            if len(row.names) != len(row.scores) or not set(row.winners) <= set(range(len(row.names))):
                place.refuse(phrase('its "names", "scores" and "winners" must be those of the same players.'))
        return source

    def evening(self, value: Value) -> Evening:
        name = value.field("name").words(MAX_NAME)
        lines = tuple(line.text(LONGEST_TEXT) for line in value.field("log").items("line", 1, MAX_LINES))
        evening_id = self._record_id(value, name, lines)
        evening = read_fields(
            Evening,
            value,
            id=evening_id,
            name=name,
            started=self._time(value, "started_at"),
            lines=lines,
            edits=read_edits(value, len(lines)),
            copy_of=_copy_of(value, evening_id),
            night_id=_id(night) if (night := value.field("night_id", "")).raw != "" else "",
        )
        with value.blamed():
            position = check_evening(evening)
        evening = evening._replace(members=self._members(value.field("members", []), evening, position))
        if not value.field("club_id").given:
            evening = evening._replace(club_id=derived_club_id(name, settings_of(evening).currency))
        return evening

    def _members(self, listed: Value, evening: Evening, position: Position) -> tuple[tuple[str, str], ...]:
        """Pairs each name of the log with a person. One that is not listed is the person of that name."""
        unlisted = {name.casefold(): name for name in (*position.accounts, *position.forward)}
        members: dict[str, str] = {}
        for value, (name, person_id) in zip(listed.items("member"), evening.members, strict=True):
            if name.casefold() not in unlisted:
                if any(same_name(name, member) for member in members):
                    value.refuse(phrase("{name} is listed twice.", name=quoted(name)))
                value.refuse(phrase("{name} is not in the log.", name=quoted(name)))
            self.players.check_listed(value, [person_id])
            members[unlisted.pop(name.casefold())] = person_id
        return (*members.items(), *((name, self.players.called(name).id) for name in unlisted.values()))
