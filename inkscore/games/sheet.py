"""Moves on a scoresheet. Each takes a game and gives the next one."""

from typing import TypeVar

from inkscore.games.errors import Refused
from inkscore.games.model import MAX_ROUNDS, MAX_SCORE, Game, Player, Rivalry, Row, RowKind, Rules, Score
from inkscore.games.names import new_id
from inkscore.games.totals import has_score, open_row, seats_in_play, totals

T = TypeVar("T")


def blank_rows(rules: Rules, seats: int) -> tuple[Row, ...]:
    return (Row((None,) * seats),) * (len(rules.row_names) or 1)


def new_game(rivalry: Rivalry, number: int, now: int) -> tuple[Rivalry, Game]:
    """An empty sheet, and the rivalry with that as its game in progress."""
    rows = blank_rows(rivalry.rules, len(rivalry.players))
    game = Game(new_id(), rivalry.id, number, rivalry.players, rivalry.rules, rows, now)
    return rivalry._replace(game_id=game.id), game


def new_rivalry(name: str, player_names: tuple[str, ...], rules: Rules, now: int) -> tuple[Rivalry, Game]:
    players = tuple(Player(new_id(), each) for each in player_names)
    return new_game(Rivalry(new_id(), name, players, rules, game_id=""), 1, now)


def sum_in(row: Row, seat: int) -> str:
    return row.sums[seat] if row.sums else ""


def _with(cells: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*cells[:seat], value, *cells[seat + 1 :])


def set_score(game: Game, index: int, seat: int, score: Score, typed_sum: str = "") -> Game:
    rows = list(game.rows)
    scores, kind, sums = rows[index]
    if sums or typed_sum:
        sums = _with(sums or ("",) * len(scores), seat, typed_sum)
    rows[index] = Row(_with(scores, seat, score), kind, sums if any(sums) else ())
    return game._replace(rows=tuple(rows))


def zero_filled(game: Game) -> Game:
    """In a limit game, a round that is closed shows a 0 for everyone in play who scored nothing."""
    if game.rules.ending == "limit":
        for seat in seats_in_play(game):
            if game.rows[-1].scores[seat] is None:
                game = set_score(game, len(game.rows) - 1, seat, 0)
    return game


def can_finalize(game: Game) -> bool:
    return open_row(game) is not None and has_score(game.rows[-1:])


def finalize(game: Game) -> Game:
    if not can_finalize(game):
        raise Refused("Enter a score first.")
    if len(game.rows) > MAX_ROUNDS:
        raise Refused(f"A game holds {MAX_ROUNDS:,} rounds at most.")
    game = zero_filled(game)
    return game._replace(rows=game.rows + blank_rows(game.rules, len(game.players)))


def add_extra_row(game: Game, seat: int, score: int, kind: RowKind) -> Game:
    """Write a figure that belongs to no round. It goes above the open round."""
    if abs(score) > MAX_SCORE:
        raise Refused("A figure has six digits at most.")
    if len(game.rows) >= MAX_ROUNDS:
        raise Refused(f"A game holds {MAX_ROUNDS:,} rounds at most.")
    at = open_row(game)
    at = len(game.rows) if at is None else at
    row = Row(tuple(score if each == seat else None for each in range(len(game.players))), kind)
    return game._replace(rows=(*game.rows[:at], row, *game.rows[at:]))


def set_total(game: Game, seat: int, total: int) -> Game:
    """The difference becomes a row of its own, so the column still adds up."""
    before = totals(game)[seat]
    return game if before == total else add_extra_row(game, seat, total - (before or 0), "adjustment")


def reseat(game: Game, players: tuple[Player, ...]) -> Game:
    """Columns follow their players. A newcomer's is blank, and a leaver's goes."""
    old_seats = {player.id: seat for seat, player in enumerate(game.players)}
    seats = [old_seats.get(player.id) for player in players]
    rows = []
    for row in game.rows:
        scores = tuple(None if seat is None else row.scores[seat] for seat in seats)
        sums = tuple("" if seat is None else sum_in(row, seat) for seat in seats)
        rows.append(Row(scores, row.kind, sums if any(sums) else ()))
    kept = tuple(row for row in rows if row.kind == "round" or has_score([row]))
    return game._replace(players=players, rows=kept)


def finish(game: Game, winners: tuple[str, ...], now: int) -> Game:
    """Record the game. An open round with a score counts as it stands, and an empty one goes."""
    if not has_score(game.rows):
        raise Refused("A game without a score is not recorded.")
    if can_finalize(game):
        game = zero_filled(game)
    elif open_row(game) is not None:
        game = game._replace(rows=game.rows[:-1])
    return game._replace(finished=now if game.finished is None else game.finished, winners=winners)


def drop_open_round(game: Game) -> Game:
    return game._replace(rows=game.rows[:-1] + blank_rows(game.rules, len(game.players)))


def resume(game: Game) -> Game:
    """Put a finished game back in play."""
    rows = game.rows if game.rules.row_names else game.rows + blank_rows(game.rules, len(game.players))
    return game._replace(rows=rows, finished=None, winners=())
