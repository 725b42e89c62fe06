"""What a rivalry's finished games say about its players."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from inkscore.games.model import Game, Player, Rivalry, Score
from inkscore.games.totals import has_score, open_row, totals


class Form(NamedTuple):
    player: Player
    played: int = 0
    won: int = 0
    streak: int = 0  # wins in a row, up to their latest game
    longest_streak: int = 0
    # Of the games played in the rivalry's present direction, as the others don't compare.
    best: Score = None
    scored_games: int = 0
    points: int = 0

    @property
    def win_percent(self) -> int | None:
        return _rounded(100 * self.won, self.played)

    @property
    def average(self) -> int | None:
        return _rounded(self.points, self.scored_games)


class Statistics(NamedTuple):
    forms: tuple[Form, ...]  # most wins first
    games: int
    first_played: int | None
    last_played: int | None


def _rounded(total: int, count: int) -> int | None:
    """Halves go away from zero, as they do on paper."""
    if not count:
        return None
    size = (2 * abs(total) + count) // (2 * count)
    return size if total >= 0 else -size


def statistics(rivalry: Rivalry, history: Iterable[Game]) -> Statistics:
    forms = {player.id: Form(player) for player in rivalry.players}
    better = min if rivalry.rules.lowest_wins else max
    dates = []
    for game in history:
        dates.append(game.finished or game.started)
        comparable = game.rules.lowest_wins == rivalry.rules.lowest_wins
        for player, total in zip(game.players, totals(game), strict=True):
            who, played, won, streak, longest, best, scored, points = forms.get(player.id) or Form(player)
            streak = streak + 1 if player.id in game.winners else 0
            if comparable and total is not None:
                best, scored, points = (
                    total if best is None else better(best, total),
                    scored + 1,
                    points + total,
                )
            won += bool(streak)
            forms[player.id] = Form(who, played + 1, won, streak, max(longest, streak), best, scored, points)
    ranked = tuple(sorted(forms.values(), key=lambda form: -form.won))
    return Statistics(ranked, len(dates), min(dates, default=None), max(dates, default=None))


def running_totals(game: Game) -> list[list[int]]:
    """For each seat, 0 and then the total after each row."""
    unplayed = open_row(game) is not None and not has_score(game.rows[-1:])
    rows = game.rows[:-1] if unplayed else game.rows
    return [
        list(accumulate((row.scores[seat] or 0 for row in rows), initial=0))
        for seat in range(len(game.players))
    ]
