"""A table that plays a card by the commands that every front end sends. Figures are in hundredths."""

import pytest

from inkscore.cards.library import listings, shipped_text
from inkscore.games.cards.loading import load
from inkscore.games.commands import answers, finishing, scoring, turns
from inkscore.games.commands import rivalry as rivalries
from inkscore.games.entry import Entry
from inkscore.games.people import Person, Side
from inkscore.games.sheet.endings import front_runners, is_over
from inkscore.games.sheet.model import Rivalry, Rules
from inkscore.games.sheet.order import first_blank
from inkscore.games.sheet.questions import row_questions
from inkscore.games.sheet.scorecard import closing_rows, with_answer, with_card
from tests.backup.devices import NOW, Device

TO_TEN = """name = "To ten"
columns = [2, 4]
ends = "highest(total) >= 10"
[ask.made]
label = "Made"
per = "column"
[score]
points = "made * columns"
"""


class Table:
    def __init__(self, card, members=(1, 1), house=(), store=None, rules=None):
        self.device = Device(store)
        self.store, self.card = self.device.records, load(shipped_text(card) or card)
        teams = [
            [Person(f"p{seat}{n}", f"P{seat}{n}") for n in range(size)] for seat, size in enumerate(members)
        ]
        sides = tuple(Side("".join(p.id for p in team), "", tuple(p.id for p in team)) for team in teams)
        rules = with_card(Rules(), self.card.text)
        for id, value in dict(house).items():
            rules = rules._replace(
                house=with_answer(rules.house, id, 100 * value if type(value) is bool else value)
            )
        rules = with_card(rules, rules.card)
        people = [person for team in teams for person in team]
        self.store.apply(rivalries.create(self.store, Rivalry("table", "Table", sides, rules), people))

    @property
    def game(self):
        return scoring.game_in_play(self.store, self.store.rivalry("table"))

    def do(self, command, *arguments):
        if change := command(self.store, self.game, *arguments, NOW):
            self.store.apply(change)

    def answer_all(self, index, given, entering=None):
        """Answers whatever shows, until nothing more does."""
        given = dict(given)
        while True:
            shown = [asked for asked in row_questions(self.game, index) if asked.source.slot in given]
            shown = [asked for asked in shown if entering in (None, asked.spot.seat)]
            if not shown:
                return
            spot, value = shown[0].spot, given.pop(shown[0].source.slot)
            if isinstance(value, tuple):
                self.do(answers.pick, index, spot.ask, value)
            else:
                self.do(answers.answer, spot, value)

    def type(self, *figures):
        """Types each figure at the next blank. A turn is followed up as the screen does it."""
        for figure in figures:
            self.do(scoring.enter, first_blank(self.game), Entry.read(str(figure)))
            self.do(turns.after_turn)

    def round(self, *figures):
        self.type(*figures)
        self.do(scoring.close_round)

    def finish(self):
        game = self.game
        self.do(finishing.record, tuple(game.sides[seat].id for seat in front_runners(game)))
        return self.store.game(game.id)

    @property
    def last_game(self):
        return self.store.finished_games("table", 0, 1)[0]


def playable_examples():
    """Those that start from the first deal, with every hand in its turn and some answer in it."""
    for listing in listings():
        card = load(shipped_text(listing.id))
        for number, example in enumerate(card.examples):
            hands = [answers for round in example.rounds for _, answers in round.hands]
            if not example.start and not example.dealer and all(hands) and (hands or example.rows):
                yield pytest.param(listing.id, example, id=f"{listing.id}-{number}")


def played_example(id, example):
    table = Table(id, example.members, example.house)
    for round in example.rounds:
        if is_over(table.game) and round.flagged:
            break
        for entering, given in round.hands:
            index = len(table.game.rows) - 1
            table.answer_all(index, given, entering)
            if not closing_rows(table.game) and table.game.rows[-1].is_entered:
                table.do(scoring.close_round)
    if example.finished and table.card.page != "pad":
        table.do(answers.begin_closing)
    for index, row in enumerate(table.game.rows):
        if row.spec_id:
            table.answer_all(index, example.rows)
    return table
