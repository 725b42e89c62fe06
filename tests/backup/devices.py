"""A store in memory that is played by commands, and takes other devices' backups."""

import json
from itertools import count

from inkscore.exchange.backup.importing import backup_changes
from inkscore.exchange.backup.reading import read_backup
from inkscore.exchange.backup.writing import write_backup
from inkscore.exchange.chouette_log import read_log
from inkscore.games.commands import clubs, details, finishing, scoring
from inkscore.games.commands import rivalry as rivalries
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.merging.everything import everything_in
from inkscore.games.names import new_id
from inkscore.games.people import Side, guest, names_of, person_called, side_of, team_of
from inkscore.games.sheet.model import ASIDE, Formula, Rivalry, RowSpec, Rules, Spot
from inkscore.store.store import Store
from tests.support.system import EXAMPLES

NOW = 1_749_985_200
PLAIN = Rules()
_MINUTES = count(NOW, 60)


class Device:
    def __init__(self, records=None, clock=_MINUTES):
        self.records, self.clock = records or Store(), clock
        self.apply = self.records.apply

    def backup(self):
        return write_backup(self.records)

    def take(self, source):
        """Merges a device's backup, bytes, or what JSON holds. Returns what the player is told."""
        content = source.backup() if isinstance(source, Device) else source
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        return self.merge(read_backup(content, next(self.clock)))

    def merge(self, backup):
        changes, report = backup_changes(self.records, backup)
        for change in changes:
            self.apply(change)
        return report

    def clone(self):
        other = Device(clock=self.clock)
        other.take(self)
        return other

    def everything(self):
        return everything_in(self.records)

    def person(self, name):
        return person_called(self.records.people(), name)

    def rivalry(self, name="Rummy"):
        return next(entry for entry in self.records.shelf() if entry.name == name)

    def in_play(self, name="Rummy"):
        return scoring.game_in_play(self.records, self.rivalry(name))

    def games(self, name="Rummy"):
        """By number, without copies."""
        return [game for game in self.records.games_of(self.rivalry(name).id) if not game.copy_of]

    def sheets(self, name="Rummy"):
        return [points(game) for game in self.games(name)]

    def tally(self, name="Rummy"):
        wins = self.records.tally(self.rivalry(name).id)
        return {person.name: wins[person.id] for person in self.records.named_people() if wins.get(person.id)}

    def create(self, name="Rummy", players=("Ada", "Bo"), rules=PLAIN):
        """A player is a name, a tuple of names for a team, or a side."""
        sides, everyone = [], []
        for player in players:
            if isinstance(player, Side):
                sides.append(player)
                continue
            members = [self.person(member) for member in ([player] if isinstance(player, str) else player)]
            sides.append(side_of(*members) if isinstance(player, str) else team_of(members))
            everyone += members
        self.apply(rivalries.create(self.records, Rivalry(new_id(), name, tuple(sides), rules), everyone))

    def seat(self, player, name="Rummy"):
        person, rivalry = self.person(player), self.rivalry(name)
        if player in names_of(self.records.people(), rivalry.sides):
            raise Refused(f"{player} has a seat.")
        larger = rivalry._replace(sides=(*rivalry.sides, side_of(person)))
        self.apply(rivalries.amend(self.records, larger, f"adding {player}", [person]))

    def keep(self, game):
        self.apply(scoring.keep(self.records, game, "a change", next(self.clock)))

    def correct(self, game, text, row=0, seat=0, aside=False):
        spot = Spot(row % len(game.rows), seat, ASIDE if aside else "")
        self.apply(scoring.enter(self.records, game, spot, Entry.read(str(text)), next(self.clock)))

    def enter(self, name, *figures, row=-1):
        for seat, text in enumerate(figures):
            self.correct(
                self.in_play(name), text, row if not self.rivalry(name).rules.rows else max(row, 0), seat
            )

    def round(self, *figures, name="Rummy"):
        self.enter(name, *figures)
        self.apply(scoring.close_round(self.records, self.in_play(name), next(self.clock)))

    def finish(self, name="Rummy", seat=None):
        game = self.in_play(name)
        winner = finishing.clear_winner(game) if seat is None else game.sides[seat].id
        self.apply(finishing.record(self.records, game, (winner,) if winner else (), next(self.clock)))

    def game(self, *figures, name="Rummy"):
        self.enter(name, *figures)
        self.finish(name)

    def club_night(self, name="Tuesday club"):
        log = (EXAMPLES / "club-night.chouette").read_text(encoding="utf-8")
        evening = read_log(log, name, next(self.clock))
        self.apply(clubs.start_evening(self.records, evening))
        return self.records.evening(evening.id)


def points(game):
    return [tuple(None if score is None else score / 100 for score in row.scores) for row in game.rows]


def rummy(device=None):
    """A game that Ada has won, and a game in progress."""
    device = device or Device()
    device.create()
    device.round(57, -55)
    device.game(40, 95)
    device.round(10, 20)
    return device


def every_kind_of_game(device=None):
    device = rummy(device)
    records = device.records
    device.correct(device.in_play(), "12+7-3*2", row=-1)
    device.apply(scoring.enter_total(records, device.in_play(), 1, 99_00, NOW))
    device.apply(details.set_counted(device.games()[0]._replace(note="Zoë’s “night”"), False))

    device.create(
        "Quiz", (guest("=Know-alls"), guest("李"), "Cy"), Rules(decimals=True, round_names=("Music",))
    )
    device.enter("Quiz", "0.1", "999999999.99", "-3")

    bids = Rules(ending="rounds", round_count=3, dealer_mark=True, aside="Bid", round_sums=(13_00,))
    device.create("Spades", (("Ada", "Bo"), ("Cy", "Dee")), bids)
    device.correct(device.in_play("Spades"), 4, aside=True)
    device.round(6, 7, name="Spades")

    rows = (
        RowSpec("twos", "Twos", Formula("times", points=2_50)),
        RowSpec("upper", "Upper", Formula("subtotal")),
        RowSpec("bonus", "Bonus", Formula("bonus", "upper", 10_00, 35_00)),
        RowSpec("chance", "Chance"),
    )
    device.create("Dice", rules=Rules(rows=rows))
    device.game(5, 1, name="Dice")

    darts = Rules(ending="target", goal=501_00, counts_down=True, exact=True, by_turns=True)
    device.create("Darts", rules=darts)
    device.round(461, 60, name="Darts")
    device.enter("Darts", 60)

    device.create("Patience", ("Solo",))
    device.finish("Patience", seat=0)
    night = device.club_night()
    device.apply(clubs.rename_club(records, night.id, "Club"))
    return device
