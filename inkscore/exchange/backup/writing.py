"""Writes a backup. It has every key of versions 1 and 2, with the meaning that it had there."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from inkscore.cards.owned import own_texts
from inkscore.exchange.backup.fields import written_fields
from inkscore.exchange.backup.format import (
    MAX_LISTED,
    MAX_PERSONS,
    SETTINGS,
    VERSION,
    within_limits,
)
from inkscore.exchange.json_writing import in_blocks, json_pieces
from inkscore.exchange.reading import reworded
from inkscore.games.chouette.evening import Evening, Opening
from inkscore.games.errors import Refused
from inkscore.games.figures import json_number
from inkscore.games.merging.everything import everything_in, sources_of
from inkscore.games.merging.people import own_ids, with_person_ids
from inkscore.games.names import derived_id
from inkscore.games.people import People, Person, Side, identity_of, name_of
from inkscore.games.records import Records, of_kind
from inkscore.games.sheet.model import Game, Rivalry, Row, Rules
from inkscore.games.sheet.moves import blank_game
from inkscore.games.sheet.totals import counted_rows
from inkscore.wording import Words, nphrase, phrase

_RULES_OF_VERSION_1 = ("lowest_wins", "ending", "goal", "play_on", "dealer_mark", "round_sums")


def write_backup(records: Records, only: Sequence[Rivalry | Evening] | None = None) -> bytes:
    return b"".join(backup_pieces(records, only))


def backup_pieces(records: Records, only: Sequence[Rivalry | Evening] | None = None) -> Iterator[bytes]:
    """Backs up everything, or `only` some entries of the list. It holds one game at a time, to spare memory.

    The file names its people first, so the games are read twice, and must not change meanwhile.
    """
    entries, people = records.shelf() if only is None else only, records.people()
    ids, named = own_ids(people), dict[str, Person]()
    rivalries: list[Iterator[bytes]] = []
    chouettes: list[tuple[Evening, int]] = []
    for position, entry in enumerate(entries, 1):
        everything = everything_in(records, [entry], in_outline=True)
        named |= {person.id: person for person in of_kind(Person, everything)}
        first, *others = (
            with_person_ids(record, ids)
            for record in everything
            if isinstance(record, Rivalry | Game | Evening)
        )
        if isinstance(first, Rivalry):
            rivalries.append(_rivalry(records, first, of_kind(Game, others), position, ids))
        else:
            chouettes += ((evening, position) for evening in of_kind(Evening, (first, *others)))
    if max(len(rivalries), len(chouettes)) > MAX_LISTED:
        raise _over(
            nphrase(
                "A backup holds {count} rivalry and as many chouettes.",
                "A backup holds {count} rivalries and as many chouettes.",
                MAX_LISTED,
            )
        )
    if len(named) > MAX_PERSONS:
        raise _over(nphrase("A backup holds {count} person.", "A backup holds {count} people.", MAX_PERSONS))

    settings = {
        key: records.setting(key) for key, values in SETTINGS.items() if records.setting(key) in values
    }
    pieces = json_pieces(
        {
            "version": VERSION,
            "people": map(written_fields, named.values()),
            "rivalries": iter(rivalries),
            "chouettes": (
                _evening(evening, people) | {"position": position} for evening, position in chouettes
            ),
            "sources": map(written_fields, sources_of(records, only)),
            "settings": settings if only is None else {},
            **({"cards": cards} if only is None and (cards := own_texts(records)) else {}),
        }
    )
    with reworded(lambda limit: _over(limit).words):
        yield from within_limits(in_blocks(pieces))


def _over(limit: Words) -> Refused:
    return Refused(phrase("{limit} Export the rivalries one at a time.", limit=limit))


def _rivalry(
    records: Records, rivalry: Rivalry, games: list[Game], position: int, ids: dict[str, str]
) -> Iterator[bytes]:
    """Writes a rivalry. Its `games` are outlines, and `ids` maps each alias to its person's id."""
    people, blank = records.people(), None
    if rivalry.game_id is None:
        number = max((game.number for game in games if not game.copy_of), default=0) + 1
        blank = blank_game(rivalry, number)._replace(id=derived_id(rivalry.id, "next"))
        games = [*games, blank]
    games.sort(key=lambda game: (game.id == rivalry.game_id, game.number, game.copy_of))
    former = {identity_of(people, side): side for game in games if not game.copy_of for side in game.sides}
    for side in rivalry.sides:
        former.pop(identity_of(people, side), None)
    bench = tuple(side for side in rivalry.bench if all(id in people for id in side.people))
    cards: set[str] = set()
    rules = _rules(_with_card_once(rivalry.rules, cards))
    earlier = tuple(_with_card_once(former_rules, cards) for former_rules in rivalry.earlier_rules)
    rivalry = rivalry._replace(bench=bench, earlier_rules=earlier)
    whole = (game if game is blank else with_person_ids(records.game(game.id), ids) for game in games)
    fields = written_fields(rivalry, but=("sides", "rules", "game_id")) | {
        "players": _players(rivalry.sides, people),
        "former_players": _players(former.values(), people),
        "rules": rules,
        "games": (_game(game, people, cards) for game in whole),
        "position": position,
    }
    yield from json_pieces(fields, end=b"")


def _with_card_once(rules: Rules, written: set[str]) -> Rules:
    """Puts a card's id in place of a text that was written already, and else adds the text to `written`."""
    if rules.card and rules.card in written:
        return rules._replace(card=derived_id(rules.card))
    written.add(rules.card)
    return rules


def _players(sides: Iterable[Side], people: People) -> list[dict[str, Any]]:
    players = []
    for side in sides:
        name = name_of(people, side)
        player = {"name": name, "id": side.id, "people": [id for id in side.people if id in people]}
        players.append(player if name == side.name else player | {"own_name": side.name})
    return players


@lru_cache(maxsize=16)
def _rules(rules: Rules) -> dict[str, Any]:
    fields = written_fields(rules, always=_RULES_OF_VERSION_1)
    if rules.ending == "rounds":
        fields["goal"] = rules.round_count
    return fields | {"row_names": [spec.name for spec in rules.rows]}


def written_sheet(game: Game, cards: set[str]) -> dict[str, Any]:
    """Encodes a game's rules and rows. `cards` gathers the texts that the file has so far."""
    rows, details = counted_rows(game), []
    spec_ids = (spec.id for spec in game.rules.rows)
    for number, (row, counted) in enumerate(zip(game.rows, rows, strict=True), 1):
        usual = Row(row.scores, spec_id=next(spec_ids, "") if row.kind == "round" else "", points=row.points)
        if row != usual or row.scores != counted.scores:
            detail = written_fields(row, always=("kind", "sums"), but=("scores", "spec_id", "points"))
            if row.scores != counted.scores:
                detail["entered"] = list(map(json_number, row.scores))
            details.append({"row": number} | detail)
    rounds = [list(map(json_number, row.scores)) for row in rows]
    return {"rules": _rules(_with_card_once(game.rules, cards)), "rounds": rounds, "details": details}


def _game(game: Game, people: People, cards: set[str]) -> dict[str, Any]:
    others = ("rivalry_id", "sides", "rules", "rows", "started", "finished")
    return written_fields(game, always=("winners", "note", "counted", "edits"), but=others) | {
        "finished": game.finished is not None,
        "started_at": game.started,
        "finished_at": game.finished,
        "players": _players(game.sides, people),
        **written_sheet(game, cards),
    }


def _evening(evening: Evening, people: People) -> dict[str, Any]:
    return written_fields(evening, always=("edits",), but=("started", "lines", "opening", "members")) | {
        "started_at": evening.started,
        "opening": written_fields(evening.opening, always=Opening._fields),
        "members": [member for member in evening.members if member[1] in people],
        "log": evening.lines,
    }
