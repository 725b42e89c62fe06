"""Random play, compared after every move with a store that simply keeps whole records."""

import random
from collections import Counter

import pytest

from inkscore.games.chouette.evening import Evening, Opening
from inkscore.games.names import new_id
from inkscore.games.people import guest
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.games.sheet import moves as sheet
from inkscore.games.sheet.model import Game, Rivalry, Row, Rules, Spot
from inkscore.store import cache, record_table, undo_log
from inkscore.store.store import Store

MAX_STEPS = 25


class Model:
    def __init__(self):
        self.records, self.order, self.steps, self.tokens = {}, [], [], {}

    def games(self, rivalry_id):
        found = (
            record for record in self.records.values() if getattr(record, "rivalry_id", None) == rivalry_id
        )
        return sorted((game for game in found if game.finished is not None), key=lambda game: game.number)

    def next(self, scope, undone):
        found = [step for step in self.steps if step["scope"] == scope and step["undone"] == undone]
        return found[0 if undone else -1] if found else None

    def apply(self, change):
        after = {record.id: record for record in change.put} | {record.id: None for record in change.remove}
        after = {key: value for key, value in after.items() if self.records.get(key) != value}
        if not after:
            return
        self.forget([step for step in self.steps if step["scope"] == change.scope and step["undone"]])
        step = {"scope": change.scope, "undone": False, "other": {}}
        if change.token and self.tokens.get(change.scope) == change.token and self.next(change.scope, False):
            step = self.next(change.scope, False)
            self.steps = [other for other in self.steps if other is not step]
        step["other"] = self.swap(after) | step["other"]
        step["other"] = {key: old for key, old in step["other"].items() if old != self.records.get(key)}
        step["label"] = change.label
        self.tokens = {change.scope: change.token if step["other"] else ""}
        self.steps += [step] * bool(step["other"])
        while len(self.steps) > MAX_STEPS:
            oldest = self.steps[0]
            later = [other for other in self.steps if other["scope"] == oldest["scope"] and other["undone"]]
            self.forget(later if oldest["undone"] else [oldest])

    def forget(self, steps):
        holding = [step["other"] for step in steps if step["scope"] == LIST_SCOPE]
        lost = {key for other in holding for key in other if other[key]} - set(self.records)
        self.steps = [
            step for step in self.steps if step["scope"] not in lost and not any(step is s for s in steps)
        ]

    def turn(self, scope, undone):
        if step := self.next(scope, undone):
            step.update(other=self.swap(step["other"]), undone=not undone)
            self.tokens = {}

    def swap(self, new):
        old = {key: self.records.get(key) for key in new}
        for key, record in new.items():
            owner = getattr(record or old[key], "rivalry_id", key)
            self.order = [owner, *(other for other in self.order if other != owner)]
            self.records[key] = record
        self.records = {key: value for key, value in self.records.items() if value}
        return old

    def shelf(self):
        return [self.records[key] for key in self.order if key in self.records]


def list_change(model, chance):
    if model.shelf() and chance.random() < 0.45:
        return Change(LIST_SCOPE, "deleting", remove=(chance.choice(model.shelf()),))
    if chance.random() < 0.3:
        return Change(LIST_SCOPE, "a chouette", (Evening(new_id(), "Club", 5, (), Opening("settings")),))
    rivalry = Rivalry(new_id(), "Żółw", (guest("Ada"), guest("Βο")), Rules(goal=3))
    return Change(LIST_SCOPE, "a rivalry", with_new_game(rivalry, 1))


def with_new_game(rivalry, number):
    game = sheet.blank_game(rivalry, number)._replace(id=new_id())
    return rivalry._replace(game_id=game.id), game


def evening_change(evening, chance):
    lines = evening.lines[: chance.randrange(len(evening.lines) + 9)] + ("double Bo",) * chance.randrange(6)
    return (evening._replace(lines=lines, opening=Opening("rolls", ("Bo",), (("Bo", len(lines)),))),), ()


def rivalry_change(model, rivalry, chance):
    game, past, move = model.records[rivalry.game_id], model.games(rivalry.id), chance.randrange(12)
    if move == 0:
        done = game._replace(finished=7, winners=tuple(side.id for side in game.sides[: chance.randrange(3)]))
        return (done, *with_new_game(rivalry, game.number + 1)), ()
    if move == 1 and past:
        return (), (chance.choice(past),)
    if move == 2 and past:
        return (chance.choice(past)._replace(winners=(), note="close"),), ()
    if move == 3:
        sides = (*rivalry.sides[::-1][:3], guest("Cy"))
        return (rivalry._replace(sides=sides), sheet.reseat(game, sides)), ()
    if move == 4:
        return (sheet.add_extra_row(game, 0, -5, "adjustment"),), ()
    if move == 5:
        rows = game.rows[: chance.randrange(12)] + (Row((1,) * len(game.sides)),) * chance.randrange(1, 5)
        return (game._replace(rows=rows),), ()
    score, typed = chance.choice([(None, ""), (0, ""), (7, ""), (7, "3+4")])
    return (sheet.set_figure(game, Spot(chance.choice([0, len(game.rows) - 1]), 0), score, typed),), ()


def uncounted(records):
    """The model keeps no counts of edits or of revisions."""
    counts = {"edits": 0, "revisions": ()}
    return [record._replace(**{n: counts[n] for n in counts if n in record._fields}) for record in records]


def agree(store, model):
    assert uncounted(store.shelf()) == model.shelf()
    for scope in (LIST_SCOPE, *(entry.id for entry in model.shelf())):
        for step, undone in ((store.steps.next_undo(scope), False), (store.steps.next_redo(scope), True)):
            assert (step and step.label) == (model.next(scope, undone) or {}).get("label")
    for rivalry in (entry for entry in model.shelf() if isinstance(entry, Rivalry)):
        games = model.games(rivalry.id)
        assert uncounted([store.game(rivalry.game_id)]) == [model.records[rivalry.game_id]]
        assert uncounted(store.history(rivalry.id)) == games
        assert uncounted(store.finished_games(rivalry.id, 1, 2)) == games[::-1][1:3]
        assert store.finished_count(rivalry.id) == len(games)
        assert store.tally(rivalry.id) == Counter(winner for game in games for winner in game.winners)


@pytest.mark.parametrize("seed", range(12))
def test_random_play_agrees_with_the_model(seed, folder, monkeypatch):
    monkeypatch.setattr(undo_log, "MAX_STEPS", MAX_STEPS)
    monkeypatch.setattr(record_table, "ITEMS_PER_PART", 3)
    monkeypatch.setattr(cache, "RECENT_GAMES", 2 + seed)
    chance, model, store, scope, ids = random.Random(seed), Model(), Store.open(folder), LIST_SCOPE, set()
    for move in range(500):
        if chance.random() < 0.2 or scope not in model.records:
            scope = chance.choice([LIST_SCOPE, *(entry.id for entry in model.shelf())])
        roll, record = chance.random(), model.records.get(scope)
        if roll < 0.01:
            store.close()
            store, model.tokens = Store.open(folder), {}
        elif roll < 0.33:
            for _ in range(chance.randrange(1, 4)):
                (store.steps.redo if roll < 0.15 else store.steps.undo)(scope)
                model.turn(scope, roll < 0.15)
        else:
            if record is None:
                change = list_change(model, chance)
            else:
                is_evening = isinstance(record, Evening)
                edits = (
                    evening_change(record, chance) if is_evening else rivalry_change(model, record, chance)
                )
                change = Change(scope, f"move {move}", *edits, token=chance.choice(["", "a", "a", "a", "b"]))
            store.apply(change)
            model.apply(change)
            ids |= {record.id for record in change.put}
        if roll > 0.9:
            store.save()
        if seed % 2 or move % 7 == 0:
            agree(store, model)
    store.close()
    with Store.read_only(folder) as store:
        agree(store, model)
        for key in ids:
            record = model.records.get(key)
            owner = record.rivalry_id if isinstance(record, Game) else key
            assert store.has(key) == (record is not None and owner in model.records)
