"""Enters a log's lines on the screens, as an organiser would."""

from contextlib import contextmanager

from inkscore.games.chouette.moves import line_of, read_line
from inkscore.games.chouette.replay import position_of
from inkscore.games.commands.chouette import with_members
from inkscore.games.money import decimal, plain_points
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.store.store import Store
from tests.support.player import SMALL, playing


@contextmanager
def at_table(folder, evening, panel=SMALL, others=(), theme=None):
    with Store.open(folder) as store:
        for record in (*reversed(others), evening):
            store.apply(Change(LIST_SCOPE, "the import", with_members(store, record)))
    with playing(folder, panel, theme=theme) as player:
        player.tap("rivalry:1")
        yield player


def evening_on(player):
    return player.records.evening(player.app.state.stack[1].evening_id)


def key_in(player, figure):
    player.tap(*[f"key:{'point' if digit == '.' else digit}" for digit in str(figure)], "done")


def set_up(player, moves):
    """From the first screen to round 1, given the opening `set` and `join` actions."""
    joins = [move for move in moves if move.verb == "join"]
    player.tap("new-chouette", "rules")
    for move in moves[: -len(joins)]:
        player.find(f"rule:{move.setting}")
        player.tap(f"choose:{move.value}")
    player.tap("back", "add-players")
    for move in joins:
        player.type(move.name)
        player.tap("add")
    player.tap("done")
    for move in joins:
        player.find(f"stake:{move.name}")
        key_in(player, decimal(move.amount))
    player.tap("start", "accept-all")
    for place, move in enumerate(joins):
        player.find(f"roll:{move.name}")
        player.tap(f"rolled:{24 - place}")
    player.tap("accept-all")


def enter(player, line):
    move = read_line(line)
    one_tap = f"do:{line_of(move)}"
    if move.verb == "join":
        player.tap("players", "add-player")
        player.type(move.name)
        player.tap("done")
        key_in(player, decimal(move.amount))
        player.tap("back")
    elif move.verb == "leave":
        player.tap("players")
        player.find(one_tap)
        player.tap("back")
    elif move.verb == "pay":
        player.tap("settle-up", "payment", f"from:{move.name}", f"to:{move.names[1]}")
        key_in(player, decimal(move.amount))
        player.tap("back")
    elif move.verb == "correct":
        player.tap("history")
        player.find(f"round:{move.round}")
        player.find(f"correct:{move.name}")
        player.tap(f"payer:{'box' if move.amount > 0 else 'player'}")
        key_in(player, abs(move.amount))
        player.tap("back", "back")
    elif move.verb == "adjust":
        player.tap("history")
        if move.round:
            player.find(f"round:{move.round}")
        player.tap("adjust", f"from:{move.name}", f"to:{move.names[1]}")
        key_in(player, plain_points(move.amount))
        player.tap(*["back", "back"] if move.round else ["back"])
    elif move.verb == "partner":
        player.tap("partner", f"ask:{move.name}", one_tap)
    elif move.verb == "offer":
        box_pays = (move.amount > 0) == (move.side == "box")
        player.find(f"settle:{move.name}")
        player.tap(f"proposer:{move.side}", f"payer:{'box' if box_pays else 'player'}")
        key_in(player, abs(move.amount))
    elif move.verb == "enter":
        player.find(f"game:{move.name}")
        player.tap("enter", f"payer:{'box' if move.amount > 0 else 'player'}")
        key_in(player, abs(move.amount))
    elif move.verb == "win" and move.names:
        player.find(f"game:{move.name}")
        player.tap(one_tap)
    else:
        player.find(one_tap)
    assert evening_on(player).lines[-1] == line
    return position_of(evening_on(player))
