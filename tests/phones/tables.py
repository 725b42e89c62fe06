"""An app with an open table on loopback, and phones to sit at it."""

import contextlib

from inkscore.exchange.chouette_log import read_log
from inkscore.games.chouette.opening import new_evening
from inkscore.games.chouette.replay import position_of
from inkscore.games.chouette.settings import Settings
from inkscore.games.commands.scoring import game_in_play
from inkscore.games.sheet.model import Rules
from tests.sheet.games import new_sheet, person, scores
from tests.support.player import LARGE, NOW, playing
from tools.phone import Phone

LOOPBACK = "127.0.0.1", 0
SIX = "Ada", "Bo", "Cy", "Dee", "Eli", "Fay"


def with_people(evening):
    people = [person(name) for name in position_of(evening).accounts]
    return evening._replace(members=tuple((person.name, person.id) for person in people)), *people


def chouette(log="", names=SIX, rules=""):
    joins = "".join(f"join '{name}' 2\n" for name in names)
    return with_people(read_log(rules + joins + log, "Tuesday club", NOW))


def fresh_chouette(names=SIX):
    return with_people(new_evening("Tuesday club", Settings(), [(name, 200) for name in names], NOW))


def sheet(names=SIX[:4], **rules):
    return new_sheet(Rules(**rules), names, "Rummy")


class Table:
    def __init__(self, reader, record_id):
        self.reader, self.record_id = reader, record_id
        shown = reader.script.look()["table"]
        self.url, self.code = shown["url"], shown["code"]

    def stranger(self, source=""):
        return Phone(self.url, self.reader.script.catch_up, source)

    def watcher(self):
        return self.stranger().scan()

    def seat(self, name):
        return self.watcher().press(name)

    def seats(self, *names):
        return [self.seat(name) for name in names]

    @property
    def lines(self):
        """The log, after the opening joins."""
        return [
            line
            for line in self.reader.records.evening(self.record_id).lines
            if line[:4] not in ("join", "set ")
        ]

    @property
    def game(self):
        records = self.reader.records
        return game_in_play(records, records.rivalry(self.record_id))

    @property
    def rows(self):
        return scores(self.game)

    def finish(self, *scores):
        """Plays the open round on the reader, and records the leader as the winner."""
        self.reader.tap("cell:1:1")
        self.reader.round(*scores)
        self.reader.tap("finish", "confirm", "again")

    @contextlib.contextmanager
    def unchanged(self):
        def everything():
            records = self.reader.records
            shelf = records.shelf()
            return (
                shelf,
                [records.game(entry.game_id) for entry in shelf if getattr(entry, "game_id", None)],
                records.setting("table"),
            )

        before = everything()
        yield
        self.reader.script.catch_up()
        assert everything() == before


@contextlib.contextmanager
def open_table(folder, records, panel=LARGE, theme=None, **traits):
    """The reader is left on the game's own screen."""
    with playing(folder, panel, records, theme, LOOPBACK, **traits) as reader:
        reader.tap("rivalry:1", "table", "table:open", "back")
        yield Table(reader, records[0].id)
