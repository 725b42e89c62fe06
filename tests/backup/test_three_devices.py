"""Three devices play, correct, undo and merge in a seeded random order. INKSCORE_SEEDS asks for more runs."""

import os
import random
from collections import Counter
from contextlib import suppress
from itertools import count, permutations, repeat

import pytest

from inkscore.games import names
from inkscore.games.chouette.evening import Evening
from inkscore.games.commands import clubs, copies, corrections, details, finishing, people
from inkscore.games.commands import rivalry as rivalries
from inkscore.games.errors import Refused
from inkscore.games.merging.people import agreed_ids, with_person_ids
from inkscore.games.people import Person
from inkscore.games.records import LIST_SCOPE, PEOPLE_SCOPE, Change
from inkscore.games.sheet.model import Game, Rivalry, Rules
from tests.backup.devices import NOW, Device

NAMES = "Ada", "Bo", "Cy", "Dee", "Eli"


def figures(record):
    """Each figure and winner with its place, or the play in a log, said without the merge's own code."""
    if isinstance(record, Evening):
        return set(enumerate(line for line in record.lines if not line.startswith("pay ")))
    rounds = [row for row in record.rows if row.kind == "round"]
    cells = {
        (number, side.id, score)
        for number, row in enumerate(rounds)
        for side, score in zip(record.sides, row.scores, strict=True)
        if score is not None
    }
    return cells | set(record.winners)


def versions(device):
    """By id, the figures of each copy."""
    found = {}
    for record in device.everything():
        if isinstance(record, Game | Evening):
            found.setdefault(record.copy_of or record.id, []).append(figures(record))
    return found


def check(device):
    """Every game counts once, and the tally says what the games do."""
    records = device.records
    for rivalry in (entry for entry in records.shelf() if isinstance(entry, Rivalry)):
        games = [game for game in records.games_of(rivalry.id) if not game.copy_of]
        assert len({game.number for game in games}) == len({game.id for game in games}) == len(games)
        assert len({side.id for side in rivalry.sides}) == len(rivalry.sides)
        if rivalry.game_id:
            in_play = records.game(rivalry.game_id)
            assert (in_play.finished, in_play.sides) == (None, rivalry.sides)
            assert all(game.number < in_play.number for game in records.history(rivalry.id))
        wins = Counter()
        for game in (kept for kept in games if kept.counted):
            winners = (side for side in game.sides if side.id in game.winners)
            wins.update({records.people()[id].id for side in winners for id in side.people})
        assert records.tally(rivalry.id) == wins
        assert records.finished_count(rivalry.id) == sum(game.finished is not None for game in games)


def merge_losing_nothing(device, source):
    wanted = [versions(device), versions(source)]
    report, held = device.take(source), versions(device)
    for side_versions in wanted:
        for record_id, all_figures in side_versions.items():
            for some in filter(None, all_figures):
                assert any(some <= kept for kept in held[record_id]), record_id
    assert device.take(source).startswith("Nothing to add")
    return report


def move(device, chance):
    records, entry = device.records, chance.choice(device.records.shelf() or [None])
    if entry is None or chance.random() < 0.04:
        name = names.unused_name("Cards", [entry.name for entry in records.shelf()])
        device.create(name, chance.sample(NAMES, 2), Rules(dealer_mark=chance.random() < 0.5))
    elif chance.random() < 0.2:
        scope = chance.choice([entry.id, entry.id, entry.id, LIST_SCOPE, PEOPLE_SCOPE])
        for _ in range(chance.randint(1, 3)):
            (records.steps.undo if chance.random() < 0.7 else records.steps.redo)(scope)
    elif isinstance(entry, Evening):
        evening_move(device, entry, chance)
    else:
        sheet_move(device, entry, chance)


def evening_move(device, evening, chance):
    roll, others = chance.random(), device.records.copies(evening.id)
    if roll < 0.1:
        device.apply(clubs.rename_club(device.records, evening.id, f"Club {chance.randrange(3)}"))
    elif roll < 0.3 and others:
        device.apply(copies.swap(device.records, chance.choice(others)))
    else:
        line = chance.choice(("pay Bo Ada {}.00", "adjust Bo Ada {}")).format(chance.randint(1, 3))
        device.apply(Change(evening.id, "adding", (evening._replace(lines=(*evening.lines, line)),)))


def sheet_move(device, rivalry, chance):
    records, name, game = device.records, rivalry.name, device.in_play(rivalry.name)
    past = chance.choice([*records.history(rivalry.id)] or [None])
    others = [game for game in records.games_of(rivalry.id) if game.copy_of and records.has(game.copy_of)]
    waiting, roll = records.set_aside(rivalry.id), chance.randrange(26)
    if roll < 3:
        device.round(*(chance.randrange(4) for _ in game.sides), name=name)
    elif roll < 7:
        device.finish(name, chance.randrange(len(game.sides)))
    elif roll < 9 and past and past.rows:
        device.correct(past, chance.randrange(9), chance.randrange(9), chance.randrange(len(past.sides)))
    elif roll == 9 and past:
        device.apply(corrections.resume(records, records.finished_games(rivalry.id, 0, 1)[0]))
    elif roll == 10 and past:
        device.apply(corrections.set_note(records, past, chance.choice(["", "Close", "Late"]), NOW))
    elif roll == 11 and past:
        device.apply(
            chance.choice([corrections.delete(records, past), details.set_counted(past, not past.counted)])
        )
    elif roll == 12:
        device.seat(chance.choice(NAMES), name)
    elif roll == 13 and rivalry.sides[2:]:
        device.apply(rivalries.amend(records, rivalry._replace(sides=rivalry.sides[1:]), "leaving"))
    elif roll == 14 and others:
        device.apply(copies.swap(records, chance.choice(others)))
    elif roll == 15 and waiting:
        device.apply(copies.resume_set_aside(records, chance.choice(waiting)))
    elif roll == 16:
        person = chance.choice(records.named_people())
        device.apply(people.rename(records, person, f"{person.name[:2]} {chance.randrange(10**6)}"))
    elif roll == 17 and game.id:
        device.apply(finishing.reset(records, game))
    elif roll == 18 and past:
        device.apply(details.set_date(records, past, NOW - chance.randrange(9) * 86_400, NOW))
    elif roll == 19 and records.named_people()[1:]:
        device.apply(people.merge_people(records, *chance.sample(records.named_people(), 2)))
    elif roll == 20:
        other = chance.choice([entry for entry in records.shelf() if isinstance(entry, Rivalry)])
        device.apply(rivalries.merge_rivalries(records, rivalry, other))
    else:
        device.correct(game, chance.randrange(4), -1, chance.randrange(len(game.sides)))


def shared(device):
    """All but what belongs to one device: its ids for people, and which unfinished game it has in play."""
    ids, found = agreed_ids(device.records.people()), {}
    everything = device.everything()
    unfinished = {record.id for record in everything if isinstance(record, Game) and record.finished is None}
    for record in everything:
        if isinstance(record, Person):
            found[ids.get(record.id, record.id)] = record.name
        elif isinstance(record, Rivalry):
            found[record.id] = (
                names.unnumbered(record.name),
                record.rules,
                sorted(device.tally(record.name).items()),
            )
        elif isinstance(record, Game) and (record.copy_of or record.id) in unfinished:
            found[record.id] = figures(record), record.edits, record.note
        else:
            found[record.id] = with_person_ids(record, ids)
    return found


@pytest.mark.parametrize("seed", range(int(os.environ.get("INKSCORE_SEEDS", "10"))))
def test_they_converge_every_game_counts_once_and_no_figure_is_lost(seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(names, "urandom", chance.randbytes)
    first = Device(clock=repeat(NOW) if seed % 4 == 0 else count(NOW, 60))
    first.create()
    if seed % 2:
        first.club_night()
    devices = [first, first.clone(), first.clone()]
    for _ in range(150):
        device, source = chance.sample(devices, 2)
        if chance.random() < 0.12:
            merge_losing_nothing(device, source)
        else:
            with suppress(Refused):
                move(device, chance)
        check(device)

    for _ in range(3):
        pairs = chance.sample(list(permutations(devices, 2)), 6)
        reports = [merge_losing_nothing(device, source) for device, source in pairs]
    assert all(report.startswith("Nothing to add") for report in reports), reports
    assert shared(devices[0]) == shared(devices[1]) == shared(devices[2])
    for device in devices:
        check(device)
