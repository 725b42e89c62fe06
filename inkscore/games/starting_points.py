"""Settings for well-known games. Each only fills in the form for a new rivalry."""

from inkscore.games.model import Rules

STARTING_POINTS = {
    "Plain": Rules(),
    "Hearts": Rules(lowest_wins=True, ending="limit", goal=100, round_sums=(26, 78)),
    "Rummy 500": Rules(ending="target", goal=500),
    "Uno": Rules(ending="target", goal=500),
    "Skyjo": Rules(lowest_wins=True, ending="limit", goal=100),
    "Golf": Rules(lowest_wins=True, ending="rounds", goal=9),
    "Yahtzee": Rules(
        row_names=(
            *("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes", "Upper bonus"),
            *("3 of a kind", "4 of a kind", "Full house", "Small straight", "Large straight"),
            *("Yahtzee", "Chance", "Yahtzee bonus"),
        )
    ),
    "7 Wonders": Rules(
        row_names=("Military", "Treasury", "Wonder", "Civilian", "Commerce", "Guilds", "Science")
    ),
    "Wingspan": Rules(
        row_names=("Birds", "Bonus cards", "Round goals", "Eggs", "Cached food", "Tucked cards")
    ),
}
