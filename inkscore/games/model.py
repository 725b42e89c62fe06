"""The facts of a scoresheet. Totals, leaders and tallies are derived from them, never kept."""

from typing import Literal, NamedTuple

MIN_PLAYERS, MAX_PLAYERS = 2, 10
MAX_SCORE = 999_999
MAX_ROUNDS = 10_000
MAX_NAMED_ROWS = 40
MAX_NAME = 60
MAX_NOTE = 200

Score = int | None
"""None is a blank: not entered yet, which is not the same as zero."""

Ending = Literal["none", "limit", "target", "rounds"]
RowKind = Literal["round", "adjustment", "start"]


class Player(NamedTuple):
    id: str
    name: str


class Rules(NamedTuple):
    lowest_wins: bool = False
    ending: Ending = "none"
    goal: int = 0  # the limit, the target or the number of rounds
    play_on: bool = False  # at a limit: the eliminated drop out and the rest go on
    row_names: tuple[str, ...] = ()  # a fixed sheet of named rows, which has no ending
    dealer_mark: bool = False
    round_sums: tuple[int, ...] = ()  # what a round may add up to; empty for no check


class Row(NamedTuple):
    scores: tuple[Score, ...]  # by seat
    kind: RowKind = "round"  # or an edited total's difference, or a latecomer's starting score
    sums: tuple[str, ...] = ()  # by seat, as typed ("12+7-3") or ""; empty when the row has none


class Game(NamedTuple):
    """In a game in progress the last row is the open round, unless its rows are named."""

    id: str
    rivalry_id: str
    number: int
    players: tuple[Player, ...]  # by seat; `Rivalry.name_of` gives today's names
    rules: Rules
    rows: tuple[Row, ...]
    started: int  # seconds since 1970
    finished: int | None = None
    winners: tuple[str, ...] = ()  # player ids: several for a shared win, none for no winner
    note: str = ""


class Rivalry(NamedTuple):
    id: str
    name: str
    players: tuple[Player, ...]  # by seat, as in the game in progress
    rules: Rules
    game_id: str  # the game in progress, of which there is always one
    former_players: tuple[Player, ...] = ()

    def name_of(self, player: Player) -> str:
        """A rename carries through history. A merged game may hold players unknown here."""
        for known in self.players + self.former_players:
            if known.id == player.id:
                return known.name
        return player.name

    def names_in(self, game: Game) -> tuple[str, ...]:
        return tuple(self.name_of(player) for player in game.players)
