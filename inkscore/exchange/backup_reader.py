"""Reads a backup. What it accepts, the app itself could have made, so every screen can show it."""

import re
import sys
from hashlib import blake2s
from typing import get_args

from inkscore.exchange.backup import SETTINGS, TOO_LARGE, VERSION, Backup, History, is_too_large
from inkscore.exchange.chouette_log import check_session
from inkscore.exchange.json_fields import Value, parse
from inkscore.games import model
from inkscore.games.chouette.opening import MAX_ROLL, MIN_ROLL
from inkscore.games.chouette.replay import MAX_ACTIONS
from inkscore.games.chouette.session import Opening, Session
from inkscore.games.endings import front_runners
from inkscore.games.entry import MAX_PARTS, Entry
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_NAME, MAX_SCORE, Game, Player, Rivalry, Row, Rules, Score
from inkscore.games.records import LIST_SCOPE
from inkscore.games.sheet import blank_rows

_LATEST_TIME = min(sys.maxsize, 2**34)  # the year 2514, or 2038 on a reader, whose clock has 32 bits
_MOST = 1_000_000  # of things that the rules set no limit for
_MOST_LISTED = 10_000
_LONGEST_LINE = 2_000
_ID = re.compile(r"[0-9A-Za-z_-]+")
_PART = r"(?:0|[1-9][0-9]{0,5})"
_SUM = re.compile(rf"-?{_PART}(?:[+-]{_PART}){{1,{MAX_PARTS - 1}}}")


def derived_id(*facts: object) -> str:
    """The same for the same facts, so that a second import finds what the first one added."""
    return blake2s(ascii(facts).encode(), digest_size=8).hexdigest()


def read_backup(content: bytes, now: int) -> Backup:
    if is_too_large(content):
        raise Refused(TOO_LARGE)
    top = parse(content)
    if type(top.raw) is not dict or not top.field("version").given:
        raise Refused('this is not an inkscore backup: it has no "version".')
    if (version := top.field("version").whole(1, _MOST)) > VERSION:
        raise Refused(
            f"the backup is from a newer inkscore (format version {version}). Update inkscore first."
        )
    reader = _Reader(now)
    placed: list[tuple[Value, History | Session]] = []
    placed += [
        (each, reader.history(each)) for each in top.field("rivalries").items("rivalry", 0, _MOST_LISTED)
    ]
    evenings = top.field("chouettes", []).items("chouette", 0, _MOST_LISTED)
    placed += [(each, reader.session(each)) for each in evenings]
    placed.sort(key=lambda each: each[0].field("position", _MOST).whole(1, _MOST))
    settings = top.field("settings", {})
    return Backup(
        tuple(record for _, record in placed),
        {
            key: settings.field(key).one_of(values)
            for key, values in SETTINGS.items()
            if settings.field(key).given
        },
    )


def _id(value: Value) -> str:
    if not _ID.fullmatch(value.text(64)) or value.raw == LIST_SCOPE:
        value.refuse(f'an id is made of letters, digits, - and _, and is not "{LIST_SCOPE}".')
    return value.text(64)


class _Reader:
    def __init__(self, now: int) -> None:
        self._now = now
        self._ids: set[str] = set()

    def _record_id(self, record: Value, *facts: object) -> str:
        given = record.field("id")
        found = _id(given) if given.given else derived_id(*facts)
        if found in self._ids:
            if given.given:
                given.refuse("this id is used twice.")
            found = derived_id(*facts, record.place)
        self._ids.add(found)
        return found

    def _time(self, record: Value, key: str) -> int:
        if not record.field(key).given:
            return self._now
        # A clock that was wrong must not cost anyone their backup.
        return min(max(0, record.field(key).whole(-(2**53), 2**53)), _LATEST_TIME)

    def history(self, value: Value) -> History:
        name = value.field("name").words(MAX_NAME)
        names = [each.field("name").words(MAX_NAME) for each in _seats(value.field("players"))]
        rivalry_id = self._record_id(value, name, names)
        seated = _seated(value.field("players"), rivalry_id, ())
        former = value.field("former_players", []).items("former player", 0, 1000)
        everyone = _distinct([*seated, *(_player(each, rivalry_id, ()) for each in former)], value)
        rivalry = Rivalry(
            rivalry_id, name, seated, _rules(value.field("rules", {})), "", everyone[len(seated) :]
        )

        finished, in_progress, number = [], None, 0
        for each in value.field("games", []).items("game"):
            number = each.field("number", number + 1).whole(1, _MOST)
            game = self._game(each, rivalry, number)
            if game.finished is not None:
                finished.append(game)
            elif in_progress:
                each.refuse("a rivalry has only one game in progress.")
            elif [player.id for player in game.players] != [player.id for player in seated]:
                each.refuse("the game in progress must have the rivalry's players, in their order.")
            else:
                in_progress = game._replace(players=seated)
        if not in_progress:
            game_id = self._record_id(Value({}, value.place), rivalry_id, "next")
            rows = blank_rows(rivalry.rules, len(seated))
            in_progress = Game(game_id, rivalry_id, number + 1, seated, rivalry.rules, rows, self._now)
        return History(rivalry._replace(game_id=in_progress.id), tuple(finished), in_progress)

    def _game(self, value: Value, rivalry: Rivalry, number: int) -> Game:
        players, rules = rivalry.players, rivalry.rules
        if value.field("players").given:
            players = _seated(value.field("players"), rivalry.id, rivalry.players + rivalry.former_players)
        if value.field("rules").given:
            rules = _rules(value.field("rules"))
        is_finished = value.field("finished").flag()
        game = Game(
            self._record_id(value, rivalry.id, number),
            rivalry.id,
            number,
            players,
            rules,
            _rows(value, rules, len(players), is_finished),
            self._time(value, "started_at"),
            self._time(value, "finished_at") if is_finished else None,
            note=value.field("note", "").text(model.MAX_NOTE),
        )
        return game._replace(winners=_winners(value.field("winners"), game))

    def session(self, value: Value) -> Session:
        name = value.field("name").words(MAX_NAME)
        lines = tuple(each.text(_LONGEST_LINE) for each in value.field("log").items("line", 1, MAX_ACTIONS))
        session_id, started = self._record_id(value, name, lines), self._time(value, "started_at")
        session = Session(session_id, name, started, lines, _opening(value.field("opening", {})))
        try:
            check_session(session)
        except Refused as problem:
            value.refuse(problem)
        return session


def _player(value: Value, rivalry_id: str, known: tuple[Player, ...]) -> Player:
    name = value.field("name").words(MAX_NAME)
    if value.field("id").given:
        return Player(_id(value.field("id")), name)
    return next((each for each in known if each.name == name), Player(derived_id(rivalry_id, name), name))


def _distinct(players: list[Player], where: Value) -> tuple[Player, ...]:
    for noun, keys in (
        ("name", {each.name.casefold() for each in players}),
        ("id", {each.id for each in players}),
    ):
        if len(keys) < len(players):
            where.refuse(f"two players have the same {noun}.")
    return tuple(players)


def _seats(value: Value) -> list[Value]:
    return value.items("player", model.MIN_PLAYERS, model.MAX_PLAYERS)


def _seated(value: Value, rivalry_id: str, known: tuple[Player, ...]) -> tuple[Player, ...]:
    return _distinct([_player(each, rivalry_id, known) for each in _seats(value)], value)


def _rules(value: Value) -> Rules:
    ending = value.field("ending", "none").one_of(get_args(model.Ending))
    row_names = value.field("row_names", []).items("row name", 0, model.MAX_NAMED_ROWS)
    round_sums = value.field("round_sums", []).items("round sum", 0, 100)
    rules = Rules(
        value.field("lowest_wins", ending == "limit").flag(),
        ending,
        value.field("goal", 0).whole(0 if ending == "none" else 1, MAX_SCORE),
        value.field("play_on", False).flag(),
        tuple(each.words(MAX_NAME) for each in row_names),
        value.field("dealer_mark", False).flag(),
        tuple(each.whole(-10 * MAX_SCORE, 10 * MAX_SCORE) for each in round_sums),
    )
    if ending in ("limit", "target") and rules.lowest_wins != (ending == "limit"):
        value.refuse("the lowest total wins at a limit, and the highest at a target.")
    if rules.play_on and ending != "limit":
        value.refuse("only a game with a limit can play on.")
    if rules.row_names and ending != "none":
        value.refuse("a sheet of named rows has no ending.")
    return rules


def _scores(value: Value, seats: int) -> tuple[Score, ...]:
    raw = value.raw
    # Nearly all of a backup is rows like this, and naming each cell's place is most of the cost.
    if type(raw) is list and len(raw) == seats and all(type(n) is int and abs(n) <= MAX_SCORE for n in raw):
        return tuple(raw)
    cells = value.items("score", seats, seats)
    return tuple(cell.whole(-MAX_SCORE, MAX_SCORE) if cell.given else None for cell in cells)


def _rows(game: Value, rules: Rules, seats: int, is_finished: bool) -> tuple[Row, ...]:
    listed = game.field("rounds").items("round", int(is_finished), model.MAX_ROUNDS + 1)
    rows = [Row(_scores(each, seats)) for each in listed] or list(blank_rows(rules, seats))
    for detail in game.field("details", []).items("detail", 0, len(rows)):
        index = detail.field("row").whole(1, len(rows)) - 1
        kind = detail.field("kind", "round").one_of(get_args(model.RowKind))
        rows[index] = Row(rows[index].scores, kind, _sums(detail.field("sums", []), rows[index].scores))
    if rules.row_names and [row.kind for row in rows].count("round") != len(rules.row_names):
        game.refuse(f"the game must have one round for each of its {len(rules.row_names)} named rows.")
    if not (is_finished or rules.row_names or rows[-1].kind == "round"):
        game.refuse("the last row of a game in progress must be its open round.")
    return tuple(rows)


def _sums(value: Value, scores: tuple[Score, ...]) -> tuple[str, ...]:
    if value.raw == []:
        return ()
    sums = []
    for each, score in zip(value.items("sum", len(scores), len(scores)), scores, strict=True):
        typed = each.text(8 * MAX_PARTS)
        if typed and not (_SUM.fullmatch(typed) and Entry(typed).value == score):
            each.refuse("this is not a sum, such as 12+7-3, that comes to the score in its cell.")
        sums.append(typed)
    return tuple(sums) if any(sums) else ()


def _winners(value: Value, game: Game) -> tuple[str, ...]:
    if not value.given:
        # In a tie someone has to choose, which they can do later from the standings.
        ahead = front_runners(game) if game.finished is not None else ()
        return (game.players[ahead[0]].id,) if len(ahead) == 1 else ()
    winners = tuple(map(_id, value.items("winner", 0, 0 if game.finished is None else len(game.players))))
    if len({player.id for player in game.players}.intersection(winners)) < len(winners):
        value.refuse("each winner must be the id of a different player of this game.")
    return winners


def _opening(value: Value) -> Opening:
    stage = value.field("stage", "done").one_of(("settings", "rolls", "order", "done"))
    accepted = tuple(each.words(MAX_NAME) for each in value.field("accepted", []).items("acceptance", 0, 100))
    pairs = [each.items("item", 2, 2) for each in value.field("rolls", []).items("roll", 0, 1000)]
    rolls = tuple((name.words(MAX_NAME), roll.whole(MIN_ROLL, MAX_ROLL)) for name, roll in pairs)
    return Opening(stage, accepted, rolls)
