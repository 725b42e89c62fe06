"""Plays for BG Stats: a .bgsplay file of any number, or a link that carries one."""

import time
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from inkscore.exchange.backup.writing import written_sheet
from inkscore.exchange.histories.bgstats_format import NUMBERED_ROW, OWN_SHEET, JsonObject
from inkscore.exchange.histories.ids import bgg_key, uuid_of
from inkscore.exchange.json_writing import compact, json_pieces
from inkscore.games.figures import Score, json_number
from inkscore.games.names import derived_id
from inkscore.games.people import People, Person, Side, members_of, name_of
from inkscore.games.sheet.endings import ranking
from inkscore.games.sheet.model import Game, Rivalry, Row
from inkscore.games.sheet.totals import counted_rows, has_score, totals
from inkscore.views.sheet import lines
from inkscore.wording.formats import plain_figure
from inkscore.wording.language import ENGLISH, speaking

_LINK = "https://app.bgstatsapp.com/createPlay.html?data="
_ANONYMOUS = Person(derived_id("anonymous"), "Anonymous player")
_DATE = "%Y-%m-%d %H:%M:%S"


def _bgg_id(kind: str, aliases: tuple[str, ...]) -> int:
    key = bgg_key(kind, aliases)
    return int(key) if key.isdecimal() else 0


def _minutes(game: Game) -> int:
    return max(0, (game.finished or 0) - game.started) // 60 if game.started else 0


def _seats(people: People, game: Game) -> Iterator[tuple[int, Side, Person | None, Score, int]]:
    """Lists a seat for each person or guest, as BG Stats has them, with its column's total and place."""
    places = {rank.seat: rank.place for rank in ranking(game)}
    for column, (side, total) in enumerate(zip(game.sides, totals(game), strict=True)):
        members: Sequence[Person | None] = members_of(people, side)
        for person in members or [None]:
            yield column, side, person, total, places[column]


@speaking(ENGLISH)
def write_bgsplay(people: People, rivalries: Iterable[tuple[Rivalry, list[Game]]]) -> bytes:
    """Writes these finished games of each rivalry. The file is the same in every language."""
    players: dict[Person, int] = {}
    titles, plays, cards = [], list[bytes](), set[str]()
    for number, (rivalry, games) in enumerate(rivalries, 1):
        titles.append(_title(rivalry, games) | {"id": number})
        plays += (
            compact(_play(people, game, players, cards) | {"gameRefId": number}).encode() for game in games
        )
    file = {
        "about": "These plays were exported by inkscore, for Board Game Stats.",
        "players": [_player(person) | {"id": number} for person, number in players.items()],
        "locations": [],
        "games": titles,
        "plays": iter(plays),
        # A file comes from one of its players. We have no owner, so the first stands in.
        "userInfo": {"meRefId": 1},
    }
    return b"".join(json_pieces(file))


def _player(person: Person) -> JsonObject:
    return {
        "uuid": uuid_of(person.id, person.aliases),
        "name": person.name,
        "isAnonymous": person is _ANONYMOUS,
        "bggUsername": bgg_key("user", person.aliases),
    }


def _is_co_operative(game: Game) -> bool:
    return len(game.sides) == 1 and len(game.sides[0].people) > 1


def _title(rivalry: Rivalry, games: list[Game]) -> JsonObject:
    return {
        "uuid": uuid_of(rivalry.id, rivalry.aliases),
        "name": rivalry.name,
        "bggId": _bgg_id("game", rivalry.aliases),
        "highestWins": not rivalry.rules.lowest_wins,
        "noPoints": not any(has_score(game.rows) for game in games),
        "cooperative": all(map(_is_co_operative, games)),
        "usesTeams": False,
    }


def _play(people: People, game: Game, players: dict[Person, int], cards: set[str]) -> JsonObject:
    """Writes one play, and adds its people to `players` and its card to `cards`."""
    has_teams = any(len(side.people) > 1 for side in game.sides)
    keys = [str(seat) if has_teams else uuid_of(derived_id(game.id, seat)) for seat in range(len(game.sides))]
    seats = []
    for order, (column, side, person, total, place) in enumerate(_seats(people, game), 1):
        seat: JsonObject = {
            "playerRefId": players.setdefault(person or _ANONYMOUS, len(players) + 1),
            "score": plain_figure(total),
            "winner": side.id in game.winners,
            "rank": place if has_score(game.rows) else 0,
            "seatOrder": order,
            "startPlayer": False,
            "newPlayer": False,
        }
        if person is None:
            seat["anonymousName"] = name_of(people, side)
        if has_teams:
            seat |= {"team": keys[column], "teamRole": side.name if len(side.people) > 1 else ""}
        else:
            seat["metaData"] = compact({"scoreUuid": keys[column]})
        seats.append(seat)
    direction = 2 if game.rules.lowest_wins else 1
    return {
        "uuid": uuid_of(game.id, game.aliases),
        "bggId": _bgg_id("play", game.aliases),
        "playDate": time.strftime(_DATE, time.localtime(game.finished or 0)),
        "durationMin": _minutes(game),
        "usesTeams": has_teams,
        "ignored": not game.counted,
        "manualWinner": True,
        "scoringSetting": direction + 3 if _is_co_operative(game) else direction,
        "comments": game.note,
        "playerScores": seats,
        "scoresheet": compact(_scoresheet(game, keys)) if len(game.rows) > 1 or game.rules.rows else "",
        "metaData": compact({OWN_SHEET: written_sheet(game, cards) | {"started_at": game.started}}),
    }


def _scoresheet(game: Game, keys: list[str]) -> JsonObject:
    counted = counted_rows(game)
    rows = [
        _sheet_row(counted[line.row], line.label if line.label == line.short_label else NUMBERED_ROW, keys)
        | {"templateId": str(line.row + 1)}
        for line in lines(game, 0, len(game.rows))
        if line.kind != "subtotal"
    ]
    group = {"templateId": "1", "repetition": 1, "rows": rows}
    return {"version": 1, "bggId": 0, "langCode": "en", "scoreType": "bestTotalWins", "groups": [group]}


def _sheet_row(row: Row, label: str, keys: list[str]) -> JsonObject:
    cells = {
        key: plain_figure(score) for key, score in zip(keys, row.scores, strict=True) if score is not None
    }
    return {"label": label, "repetition": 1, "repeatable": False, "negative": False, "scores": cells}


def play_link(people: People, rivalry: Rivalry, game: Game) -> str:
    """Makes the link, with every optional key, as BG Stats on Android is reported to need them all."""
    play = {
        "sourceName": "inkscore",
        "sourcePlayId": game.id,
        "playDate": time.strftime(_DATE, time.gmtime(game.finished or 0)),
        "durationMin": _minutes(game),
        "location": "",
        "board": "",
        "comments": game.note[:100],
        "game": {
            "name": rivalry.name,
            "sourceGameId": rivalry.id,
            "bggId": _bgg_id("game", rivalry.aliases),
            "highestWins": not game.rules.lowest_wins,
            "noPoints": not has_score(game.rows),
        },
        "players": [
            {
                "name": person.name if person else side.name,
                "sourcePlayerId": (person or side).id,
                "score": json_number(total or 0),
                "rank": place,
                "role": "",
                "winner": side.id in game.winners,
                "startPlayer": False,
            }
            for _, side, person, total, place in _seats(people, game)
        ],
    }
    # A query may hold colons and commas as they are, which keeps the QR code coarser.
    return _LINK + quote(compact(play), safe=":,")
