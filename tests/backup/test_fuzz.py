"""A mangled backup is read or refused in one line. Whatever is read can be shown, exported and read again."""

import json
import random
import unicodedata

from inkscore.exchange import exporting
from inkscore.games.errors import Refused
from inkscore.games.sheet.deal import dealer
from inkscore.games.sheet.endings import is_over
from inkscore.games.sheet.model import Rivalry
from inkscore.games.sheet.statistics import running_totals, statistics
from tests.backup.devices import Device, every_kind_of_game
from tests.support.mangling import mangled_bytes, mangled_json
from tests.support.player import playing
from tests.support.system import cases
from tests.support.walk import walk

ROUNDS = cases(600)


def samples():
    """A backup for each entry of a varied list."""
    whole = json.loads(every_kind_of_game().backup())
    empty = whole | {"rivalries": [], "chouettes": []}
    entries = [(key, entry) for key in ("rivalries", "chouettes") for entry in whole[key]]
    return [json.dumps(empty | {key: [entry]}).encode() for key, entry in entries]


def accepted_backups(count):
    """The backups that were taken, out of that many, each with the device that took it."""
    chance, contents = random.Random(3), samples()
    for _ in range(count):
        mangle = mangled_json if chance.random() < 0.85 else mangled_bytes
        backup, device = mangle(chance.choice(contents), chance), Device()
        try:
            device.take(backup)
        except Refused as problem:
            assert len(str(problem).splitlines()) == 1 and not device.records.shelf(), backup
        else:
            yield backup, device


def respelt(value, chance):
    """The same backup as another program might save it."""
    if isinstance(value, dict):
        keys = chance.sample(list(value), len(value))
        return {chance.choice((key, key.title())): respelt(value[key], chance) for key in keys} | {"x": 1}
    if isinstance(value, list):
        return [respelt(item, chance) for item in value]
    if isinstance(value, str) and not value.isascii():
        return unicodedata.normalize(chance.choice(("NFC", "NFD")), value).replace(" ", "\xa0")
    return float(value) if type(value) is int and chance.random() < 0.5 else value


def test_a_valid_backup_is_accepted_however_it_is_spelt():
    chance, source = random.Random(4), every_kind_of_game()
    for _ in range(20):
        text = json.dumps(respelt(json.loads(source.backup()), chance), indent=chance.choice((None, 2, "\t")))
        device = Device()
        device.take(text.encode(chance.choice(("utf-8", "utf-8-sig", "utf-16"))))
        assert device.everything() == source.everything()


def test_mangled_backups():
    accepted = list(accepted_backups(ROUNDS))
    assert ROUNDS // 10 < len(accepted) < ROUNDS * 9 // 10
    for backup, device in accepted:
        records = device.records
        assert device.take(backup).startswith("Nothing to add"), backup
        assert device.clone().backup() == device.backup(), backup
        for entry in records.shelf():
            if isinstance(entry, Rivalry):
                statistics(records.people(), entry, list(records.summaries(entry.id)))
                for game in (*records.games_of(entry.id), device.in_play(entry.name)):
                    dealer(game), is_over(game), running_totals(game)
                    exporting.made(exporting.subject_of(records, exporting.Pick(entry, game)), "text")
            else:
                for form in ("chouette", "text"):
                    exporting.made(exporting.subject_of(records, exporting.Pick(entry)), form)


def test_whatever_backup_is_accepted_can_be_played(tmp_path):
    devices = [device for _, device in accepted_backups(40) if device.records.shelf()]
    assert len(devices) >= 4
    for seed, device in enumerate(devices):
        with playing(tmp_path / str(seed), records=device.everything()) as player:
            assert list(player.records.shelf()) == list(device.records.shelf())
            if "rivalry:1" in player.controls:
                player.tap("rivalry:1")
            walk(player, seed, 12, avoid=("table", "doctor", "share", "export", "files"))
