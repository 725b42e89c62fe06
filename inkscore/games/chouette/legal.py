"""Who may do what now. The reader and the phones offer only what `legal_actions` returns."""

from collections.abc import Iterator

from inkscore.games.chouette.actions import ANSWERS, RESULTS, Action, Side, other
from inkscore.games.chouette.refusals import refusal
from inkscore.games.chouette.state import Evening, Matchup, Round

SIDES: tuple[Side, Side] = ("box", "player")


def legal_actions(evening: Evening, seat: str | None = None) -> list[Action]:
    """Everything that a player's seat may do now or, with no seat, the organiser.

    What has to be typed is left open: the amount of `offer`, `enter`, `stake` and `pay`, the names of `pay`
    and `order`, a newcomer's `join`, and all of `set`. A `win` is listed for the board and for each game, and
    may name several games for which it is listed.
    """
    return [
        action
        for action in _candidates(evening, seat)
        if (seat is None or seat in _actors(evening, action)) and not refusal(evening, action)
    ]


def _results(names: tuple[str, ...]) -> list[Action]:
    return [Action("win", names, side, value=result) for side in SIDES for result in RESULTS]


def _candidates(evening: Evening, seat: str | None) -> Iterator[Action]:
    played = evening.round
    yield from (Action("tie"), Action("double-all"), *_results(()))
    # A full table asks for twelve seats after every action, and an opponent has a say in one game only.
    for game in [each for each in played.live() if seat in (None, played.box, each.name)]:
        names = (game.name,)
        if game.name == played.lone:
            yield from (Action("stand", names), Action("fold", names))
        elif game.pending:
            yield from (Action(verb, names) for verb in ANSWERS)
        elif not played.unanswered:
            yield from (Action(verb, names) for verb in ("double", "redouble", "accept", "decline", "enter"))
            yield from (Action("offer", names, side) for side in SIDES)
            yield from _results(names)
    for game in sorted(played.games, key=lambda game: not game.ending):
        yield Action("partner", (game.name,))
    yield from (Action("set"), Action("pay"))
    if played.phase == "waiting":
        yield from (Action("join"), Action("order"))
        for name in evening.accounts:
            verbs = ("stake", "leave") if name in evening.order else ("join",)
            yield from (Action(verb, (name,)) for verb in verbs)


def acting_side(game: Matchup, action: Action) -> Side | None:
    """Whose move an action in this game is; None if it is not one side's."""
    if action.verb in ANSWERS:
        return game.answerer
    if action.verb in ("accept", "decline"):
        return other(game.offer.side) if game.offer else None
    if action.verb in ("double", "stand", "fold"):
        return "player"
    if action.verb in ("redouble", "partner"):
        return "box"
    return action.side if action.verb == "offer" else None


def _actors(evening: Evening, action: Action) -> tuple[str, ...]:
    """The seats from which an action may come. Anything else is the organiser's alone."""
    played = evening.round
    if action.verb == "tie" and evening.settings.automatics != "box":
        return played.box, acting_captain(played)
    if action.verb in ("tie", "double-all", "win"):
        return played.box, *action.names
    game = played.game(action.name) if action.names else None
    side = acting_side(game, action) if game else None
    return (played.who(game, side),) if game and side else ()


def acting_captain(played: Round) -> str:
    return next((game.name for game in played.live()), "")


def awaited(played: Round) -> tuple[str, ...]:
    """The players who have a question to answer now."""
    if played.unanswered or played.lone:
        return played.unanswered or (played.lone,)
    asked = [
        played.who(game, other(game.offer.side) if game.offer else game.answerer)
        for game in played.games
        if game.pending or game.offer
    ]
    return tuple(dict.fromkeys(asked))


def advisers(evening: Evening) -> list[str]:
    """Who may advise the acting captain now."""
    rule, crew = evening.settings.consultation, evening.round.live()[1:]
    return [game.name for game in crew if rule == "full" or (rule == "after-cube" and game.owner)]
