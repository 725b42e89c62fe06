"""Files as other programs write them."""

import json
import uuid

from tools.benchmark import samples
from tools.benchmark.seeds import dice_for


def invented_backup(plays: int) -> bytes:
    """As BG Stats writes one, in the proportions of real ones: a game for five plays, a person for eleven."""
    dice = dice_for("plays", plays)

    def identity() -> dict[str, str]:
        return {"uuid": str(uuid.UUID(int=dice.getrandbits(128))), "modificationDate": "2024-06-01 12:00:00"}

    players = [{**identity(), "id": at, "name": f"Player {at}"} for at in range(max(6, plays // 11))]
    games = [{**identity(), "id": at, "name": f"Game {at}", "bggId": at + 1} for at in range(plays // 5 + 1)]

    def play(number: int) -> dict[str, object]:
        seated = dice.sample(players, dice.randint(1, 5))
        rounds = [[dice.randint(0, 30) for _ in seated] for _ in range(8 if dice.random() < 0.08 else 1)]
        totals, is_scored = [sum(column) for column in zip(*rounds, strict=True)], dice.random() < 0.58
        rows = [
            {
                "label": f"Part {at}",
                "scores": {player["uuid"]: str(n) for player, n in zip(seated, row, strict=True)},
            }
            for at, row in enumerate(rounds)
        ]
        seats = [
            {
                "playerRefId": player["id"],
                "score": str(total) if is_scored else None,
                "winner": total == max(totals),
            }
            | {
                "rank": 0,
                "seatOrder": 0,
                "newPlayer": False,
                "startPlayer": False,
                "role": "",
                "metaData": "",
            }
            for player, total in zip(seated, totals, strict=True)
        ]
        day = f"{2015 + number % 10}-{dice.randint(1, 12):02}-{dice.randint(1, 28):02} 20:15:00"
        return (
            {
                **identity(),
                "playDate": day,
                "entryDate": day,
                "gameRefId": dice.choice(games)["id"],
                "bggId": number,
            }
            | {"usesTeams": False, "ignored": False, "manualWinner": False, "durationMin": 45, "comments": ""}
            | {
                "playerScores": seats,
                "scoresheet": json.dumps({"groups": [{"rows": rows}]}) if rows[1:] else "",
            }
        )

    return json.dumps({"players": players, "games": games, "plays": list(map(play, range(plays)))}).encode()


def sheet_of(rounds: int) -> bytes:
    dice = dice_for("rounds", rounds)
    rows = (f"{at + 1},{','.join(str(dice.randint(-60, 120)) for _ in range(4))}\n" for at in range(rounds))
    return f"Round,Ada,Bo,Cy,Dee\n{''.join(rows)}".encode()


def log_of(games: int) -> bytes:
    dice = dice_for("games", games)
    rows = (
        f"{at + 1},{2015 + at % 10}-03-{at % 28 + 1:02},Game {at % 40},{name},{dice.randint(0, 99)}\n"
        for at in range(games)
        for name in dice.sample(samples.CLUB, 4)
    )
    return f"Play,Date,Title,Player,Score\n{''.join(rows)}".encode()
