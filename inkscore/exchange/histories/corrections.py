"""Which of a spreadsheet's games are ones that are here, corrected. Such a file has no ids to say so."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from inkscore.exchange.histories.marks import sitting_of
from inkscore.games.sheet.model import Game

_Gap = tuple[str, str]  # a sitting, and the id of our game after which its games differ


def corrected_rows(ours: list[Game], theirs: list[Game], twins: Mapping[str, Game]) -> dict[str, Game]:
    """By their id, the game of ours that is gone from the file, and in whose place it stands."""
    sittings = set(map(sitting_of, theirs)) - {""}
    unchanged = {game.id: game.id for game in twins.values()}
    gone = _gaps((game for game in ours if sitting_of(game) in sittings), unchanged)
    # Another file may have the same title, day and players. The same one has most of its games unchanged.
    if not gone or sum(map(len, gone.values())) > len(unchanged):
        return {}
    new = _gaps(theirs, {id: game.id for id, game in twins.items()})
    return {
        game.id: old
        for gap, olds in gone.items()
        for old, game in zip(olds, new[gap], strict=False)
        if (game.finished and len(olds) == len(new[gap])) or _are_alike(old, game)
    }


def _gaps(games: Iterable[Game], unchanged: Mapping[str, str]) -> defaultdict[_Gap, list[Game]]:
    gaps = defaultdict(list)
    above: dict[str, str] = {}
    for game in games:
        sitting = sitting_of(game)
        if game.id in unchanged:
            above[sitting] = unchanged[game.id]
        else:
            gaps[sitting, above.get(sitting, "")].append(game)
    return gaps


def _are_alike(one: Game, other: Game) -> bool:
    """Half the figures of each are in the other, perhaps in another column."""
    figures = [
        {(at, score) for at, row in enumerate(game.rows) for score in row.scores if score}
        for game in (one, other)
    ]
    return 2 * len(figures[0] & figures[1]) >= max(1, *map(len, figures))
