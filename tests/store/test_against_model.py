"""Random play, compared after every move with a library that simply keeps whole records."""

import random
from collections import Counter

import pytest

from inkscore.games import sheet
from inkscore.games.chouette.session import Opening, Session
from inkscore.games.model import Game, Player, Rivalry, Row, Rules
from inkscore.games.names import new_id
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.store import contents, history, ledger
from inkscore.store.library import Library

MAX_STEPS = 25


class Model:
    def __init__(self):
        self.records, self.order, self.steps, self.tokens = {}, [], [], {}

    def games(self, rivalry_id):
        found = (each for each in self.records.values() if getattr(each, "rivalry_id", None) == rivalry_id)
        return sorted((each for each in found if each.finished is not None), key=lambda game: game.number)

    def next(self, scope, undone):
        found = [step for step in self.steps if step["scope"] == scope and step["undone"] == undone]
        return found[0 if undone else -1] if found else None

    def apply(self, change):
        after = {each.id: each for each in change.put} | {each.id: None for each in change.remove}
        after = {key: value for key, value in after.items() if self.records.get(key) != value}
        if not after:
            return
        self.forget([step for step in self.steps if step["scope"] == change.scope and step["undone"]])
        step = {"scope": change.scope, "undone": False, "other": {}}
        if change.token and self.tokens.get(change.scope) == change.token and self.next(change.scope, False):
            step = self.next(change.scope, False)
            self.steps = [each for each in self.steps if each is not step]
        step["other"] = self.swap(after) | step["other"]
        step["other"] = {key: old for key, old in step["other"].items() if old != self.records.get(key)}
        step["label"] = change.label
        self.tokens[change.scope] = change.token if step["other"] else ""
        self.steps += [step] * bool(step["other"])
        while len(self.steps) > MAX_STEPS:
            oldest = self.steps[0]
            later = [each for each in self.steps if each["scope"] == oldest["scope"] and each["undone"]]
            self.forget(later if oldest["undone"] else [oldest])

    def forget(self, steps):
        holding = [step["other"] for step in steps if step["scope"] == LIST_SCOPE]
        lost = {key for other in holding for key in other if other[key]} - set(self.records)
        self.steps = [
            each for each in self.steps if each["scope"] not in lost and not any(each is s for s in steps)
        ]

    def turn(self, scope, undone):
        if step := self.next(scope, undone):
            step.update(other=self.swap(step["other"]), undone=not undone)
            self.tokens = {}

    def swap(self, new):
        old = {key: self.records.get(key) for key in new}
        for key, record in new.items():
            owner = getattr(record or old[key], "rivalry_id", key)
            self.order = [owner, *(each for each in self.order if each != owner)]
            self.records[key] = record
        self.records = {key: value for key, value in self.records.items() if value}
        return old

    def shelf(self):
        return [self.records[key] for key in self.order if key in self.records]


def list_change(model, chance):
    if model.shelf() and chance.random() < 0.45:
        return Change(LIST_SCOPE, "deleting", remove=(chance.choice(model.shelf()),))
    if chance.random() < 0.3:
        return Change(LIST_SCOPE, "a chouette", (Session(new_id(), "Club", 5, (), Opening("settings")),))
    return Change(LIST_SCOPE, "a rivalry", sheet.new_rivalry("Żółw", ("Ada", "Βο"), Rules(goal=3), 1))


def session_change(session, chance):
    lines = session.lines[: chance.randrange(len(session.lines) + 9)] + ("double Bo",) * chance.randrange(6)
    return (session._replace(lines=lines, opening=Opening("rolls", ("Bo",), (("Bo", len(lines)),))),), ()


def rivalry_change(model, rivalry, chance):
    game, past, move = model.records[rivalry.game_id], model.games(rivalry.id), chance.randrange(12)
    if move == 0:
        done = game._replace(
            finished=7, winners=tuple(each.id for each in game.players[: chance.randrange(3)])
        )
        return (done, *sheet.new_game(rivalry, game.number + 1, 9)), ()
    if move == 1 and past:
        return (), (chance.choice(past),)
    if move == 2 and past:
        return (chance.choice(past)._replace(winners=(game.players[-1].id,), note="close"),), ()
    if move == 3:
        players = (*rivalry.players[::-1][:3], Player(new_id(), "Cy"))
        return (
            rivalry._replace(players=players, former_players=game.players),
            sheet.reseat(game, players),
        ), ()
    if move == 4:
        return (sheet.add_extra_row(game, 0, -5, "adjustment"),), ()
    if move == 5:
        rows = game.rows[: chance.randrange(12)] + (Row((1,) * len(game.players)),) * chance.randrange(1, 5)
        return (game._replace(rows=rows),), ()
    score, typed = chance.choice([(None, ""), (0, ""), (7, ""), (7, "3+4")])
    return (sheet.set_score(game, chance.choice([0, -1]), 0, score, typed),), ()


def agree(library, model):
    assert list(library.shelf()) == model.shelf()
    for scope in (LIST_SCOPE, *(each.id for each in model.shelf())):
        for step, undone in ((library.next_undo(scope), False), (library.next_redo(scope), True)):
            assert (step and step.label) == (model.next(scope, undone) or {}).get("label")
    for rivalry in (each for each in model.shelf() if isinstance(each, Rivalry)):
        games = model.games(rivalry.id)
        assert library.game(rivalry.game_id) == model.records[rivalry.game_id]
        assert list(library.history(rivalry.id)) == games
        assert list(library.finished_games(rivalry.id, 1, 2)) == games[::-1][1:3]
        assert library.finished_count(rivalry.id) == len(games)
        assert library.tally(rivalry.id) == Counter(winner for game in games for winner in game.winners)


@pytest.mark.parametrize("seed", range(12))
def test_random_play_agrees_with_the_model(seed, folder, monkeypatch):
    monkeypatch.setattr(history, "MAX_STEPS", MAX_STEPS)
    monkeypatch.setattr(ledger, "ITEMS_PER_PART", 3)
    monkeypatch.setattr(contents, "GAMES_AT_HAND", 2 + seed)
    chance, model, library, scope, ids = random.Random(seed), Model(), Library.open(folder), LIST_SCOPE, set()
    for move in range(500):
        if chance.random() < 0.2 or scope not in model.records:
            scope = chance.choice([LIST_SCOPE, *(each.id for each in model.shelf())])
        roll, record = chance.random(), model.records.get(scope)
        if roll < 0.01:
            library.close()
            library, model.tokens = Library.open(folder), {}
        elif roll < 0.33:
            for _ in range(chance.randrange(1, 4)):
                (library.redo if roll < 0.15 else library.undo)(scope)
                model.turn(scope, roll < 0.15)
        else:
            if record is None:
                change = list_change(model, chance)
            else:
                is_session = isinstance(record, Session)
                edits = (
                    session_change(record, chance) if is_session else rivalry_change(model, record, chance)
                )
                change = Change(scope, f"move {move}", *edits, token=chance.choice(["", "a", "a", "a", "b"]))
            library.apply(change)
            model.apply(change)
            ids |= {each.id for each in change.put}
        if roll > 0.9:
            library.save()
        if seed % 2 or move % 7 == 0:
            agree(library, model)
    library.close()
    with Library.read_only(folder) as library:
        agree(library, model)
        for key in ids:
            record = model.records.get(key)
            owner = record.rivalry_id if isinstance(record, Game) else key
            assert library.has(key) == (record is not None and owner in model.records)
