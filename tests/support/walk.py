"""A seeded random walk over whatever a finger can reach."""

from collections import Counter
from random import Random

from inkscore.drivers.protocols import Signal
from inkscore.ink.geometry import Box
from tests.support.wording import check_wording

_WORDS = (
    "Ada",
    "Bo",
    "Zoë",
    "Ωμέγα",
    "Александра Константиновна",
    "Wolfgang Amadeus",
    "7",
    "120",
    "-5",
    "999999",
    "3+4",
)
_KEYS = (
    "enter",
    "tab",
    "backspace",
    "escape",
    "left",
    "right",
    "up",
    "down",
    "page-up",
    "page-down",
    "undo",
    "redo",
)


def _level_pairs(parts):
    """Yields each pair of controls or texts, unless one is wholly below the other."""
    downwards = sorted(parts, key=lambda part: part.box.y)
    for index, one in enumerate(downwards, 1):
        bottom = one.box.bottom
        for other in downwards[index:]:
            if other.box.y >= bottom:
                break
            yield one, other


def check_scene(player):
    scene, panel = player.app.shown, player.script.panel
    page, least = Box(0, 0, *panel.size), 7 * panel.dpi / 25.4
    controls = list(scene.controls())
    assert len({control.id for control in controls}) == len(controls), "two controls share an id"
    for control in controls:
        assert min(control.box.w, control.box.h) >= least, f"{control.id} is under 7 mm on {scene.name}"
        assert page.union(control.box) == page, f"{control.id} is off the page on {scene.name}"
    for one, other in _level_pairs(controls):
        assert not one.box.overlaps(other.box), f"{one.id} overlaps {other.id} on {scene.name}"
    texts = scene.texts()
    for text in texts:
        assert page.union(text.box) == page, f"{text.text!r} is off the page on {scene.name}"
    for one, other in _level_pairs(texts):
        assert not one.box.overlaps(other.box), f"{one.text!r} overlaps {other.text!r} on {scene.name}"
    if scene.backdrop:
        _, top, _, bottom = scene.fragments[0].edges
        for text in (text for fragment in scene.backdrop for text in fragment.texts):
            cut = text.box.y < top < text.box.bottom or text.box.y < bottom < text.box.bottom
            assert not cut, f"a sliver of {text.text!r} shows beside {scene.name}"
    assert player.glass_is_fresh(), f"the glass is stale on {scene.name}"
    check_wording(player)


def walk(player, seed, steps, avoid=(), check=lambda player: None):
    """Prefers the kinds of control that it has tried least. Returns the screens that it saw."""
    dice, tried, seen, trail = Random(seed), Counter(), set(), []
    # A figure drops the spaces that are typed into it.
    player.typed.update(_WORDS, (word.replace(" ", "") for word in _WORDS))
    for _ in range(steps):
        seen.add(player.screen)
        line = _next_move(player, dice, tried, ("quit", *avoid))
        trail.append(f"{player.screen}: {line}")
        try:
            if isinstance(line, Signal):
                player.script.send(line)
            else:
                reply = player.script.reply_to(line)
                assert "error" not in reply, reply
            check_scene(player)
            check(player)
        except Exception as failure:
            failure.add_note(f"seed {seed}, after {len(trail)} steps, ending: {trail[-12:]}")
            raise
    return seen


def _next_move(player, dice, tried, avoid):
    # A walk stays in the language that it is checking.
    ids = [id for id in player.controls if id not in avoid and not id.startswith("language")]
    luck = dice.random()
    if luck < 0.01:
        return dice.choice([Signal.SLEEP, Signal.POWER, Signal.WAKE])
    if luck < 0.04 or not ids:
        return f"swipe {dice.choice(['up', 'down', 'left', 'right'])}"
    if luck < 0.06:
        return "wait 3"
    if luck < 0.10:
        return f"key {dice.choice(_KEYS)}"
    if luck < (0.4 if player.screen in ("keyboard", "number") else 0.16):
        return f"type {dice.choice(_WORDS)}"

    def kind(id):
        head = id.split()[0]
        return player.screen, "char" if head.startswith(("char:", "known:")) else head.strip(
            "0123456789:"
        ) if head[-1].isdigit() else head

    kinds = sorted({kind(id) for id in ids})
    # Leaving is weighed down, or the walk would seldom get deep.
    weights = [
        (0.3 if name in ("back", "cancel") else 1) / (1 + tried[screen, name]) for screen, name in kinds
    ]
    (chosen,) = dice.choices(kinds, weights)
    tried[chosen] += 1
    return f"tap {dice.choice([id for id in ids if kind(id) == chosen])}"
