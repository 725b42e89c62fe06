"""A way through the screens, written as one line."""

from tests.support.walk import check_scene


def tour(player, golden, route):
    """A word is a control to tap, `=text` is typed, and `@name` is a picture."""
    for word in route.split():
        if word.startswith("@"):
            check_scene(player)
            golden(player, word[1:])
        elif word.startswith("="):
            player.type(word[1:])
            player.wait(2)
        else:
            player.tap(word)
