"""What the diary says of a game, a day and a year."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from inkscore.games.chouette.evening import Evening
from inkscore.games.diary import DiaryDay, Played, wins_in
from inkscore.games.errors import Refused
from inkscore.games.people import name_of
from inkscore.games.records import DatedGame, Records
from inkscore.games.sheet.presence import withdrawn
from inkscore.views.results import outcome, ranks, side_won
from inkscore.views.shelf import evening_players
from inkscore.wording import gettext, ngettext
from inkscore.wording.formats import day_in_full, listed, number, signed_money, with_figures

_MOST_NAMES = 3  # in a headline


class DiaryScore(NamedTuple):
    name: str
    figure: str
    won: bool


class DiaryEntry(NamedTuple):
    title: str
    result: str
    scores: tuple[DiaryScore, ...] = ()  # the best first
    remark: str = ""

    @property
    def line(self) -> str:
        """The remark and the scores on one line."""
        scores = (text.rstrip(":\xa0") for text in with_figures((score[:2] for score in self.scores), "\xa0"))
        return " · ".join(filter(None, (self.remark, *scores)))


def name_of_played(records: Records, played: Played) -> str:
    return played.name if isinstance(played, Evening) else records.rivalry(played.rivalry_id).name


def entry_of(records: Records, played: Played) -> DiaryEntry:
    title = name_of_played(records, played)
    try:
        if isinstance(played, Evening):
            return _evening_entry(records, played)
        people, game = records.people(), records.game(played.id)
        gone = withdrawn(game)
        scores = tuple(
            DiaryScore(
                gettext("{name} (left early)", name=rank.name) if rank.seat in gone else rank.name,
                rank.total,
                rank.won,
            )
            for rank in ranks(people, game)
        )
        return DiaryEntry(
            title, outcome(people, game), scores, "" if game.counted else gettext("Not counted")
        )
    except Refused as damage:
        return DiaryEntry(title, "", (), str(damage))


def _evening_entry(records: Records, evening: Evening) -> DiaryEntry:
    players, currency = evening_players(records, evening)
    scores = tuple(
        DiaryScore(name, signed_money(cents, currency), 0 < cents == players[0][1]) for name, cents in players
    )
    ahead = [score.name for score in scores if score.won]
    result = ngettext("{names} came out ahead", "{names} came out ahead", len(ahead), names=listed(ahead))
    return DiaryEntry(evening.name, result if ahead else gettext("All square"), scores, gettext("Chouette"))


def by_game(played: Iterable[Played]) -> dict[str, list[Played]]:
    """Groups by the id of the rivalry or the club, in the order in which each was first played."""
    groups: dict[str, list[Played]] = {}
    for game in played:
        id = game.rivalry_id if isinstance(game, DatedGame) else game.club_id or game.id
        groups.setdefault(id, []).append(game)
    return groups


def group_entry(records: Records, played: Sequence[Played]) -> DiaryEntry:
    """Sums up several games of one rivalry, with the number that each person won."""
    if len(played) == 1:
        return entry_of(records, played[0])
    wins = wins_in(records.people(), played)
    scores = tuple(DiaryScore(name, number(count), count == wins[0][1]) for name, count in wins)
    return DiaryEntry(
        name_of_played(records, played[0]), amount_of(played), scores, gettext("Games won") if wins else ""
    )


def most_played(records: Records, played: Iterable[Played]) -> list[tuple[str, int]]:
    counts = ((name_of_played(records, group[0]), len(group)) for group in by_game(played).values())
    return sorted(counts, key=lambda pair: (-pair[1], pair[0].casefold()))


def games_in_words(records: Records, played: Iterable[Played]) -> str:
    """Writes Hearts × 3 · Wizard."""
    counts = most_played(records, played)
    return " · ".join(name if count == 1 else f"{name}\xa0×\xa0{number(count)}" for name, count in counts)


def amount_of(played: Sequence[Played]) -> str:
    """Writes 5 games · 1 chouette."""
    evenings = sum(isinstance(game, Evening) for game in played)
    games = len(played) - evenings
    parts = [ngettext("{count} game", "{count} games", games)] if games or not evenings else []
    if evenings:
        parts.append(ngettext("{count} chouette", "{count} chouettes", evenings))
    return " · ".join(parts)


def _result_of(records: Records, played: Played) -> str:
    """Says how one game came out. The usual one, with a single winner, need not be read for that."""
    people = records.people()
    if isinstance(played, DatedGame) and len(played.winners) == 1 and name_of(people, played.winners[0]):
        return side_won(people, played.winners[0])
    return entry_of(records, played).result


def headline(records: Records, played: Sequence[Played], wins: Sequence[tuple[str, int]] = ()) -> str:
    """Says in one true sentence who did best. The `wins` may have been counted already."""
    if len(played) == 1:
        return _result_of(records, played[0])
    wins = wins or wins_in(records.people(), played)
    if not wins:
        return amount_of(played)
    most = wins[0][1]
    best = [name for name, count in wins if count == most]
    if len(best) == 1:
        return ngettext("{name} won {count} game", "{name} won {count} games", most, name=best[0])
    if len(best) > _MOST_NAMES:
        return gettext("The wins were shared")
    return ngettext("{names} won {count} each", "{names} won {count} each", most, names=listed(best))


def day_title(day: DiaryDay) -> str:
    date = day.date
    return day_in_full(date.weekday(), date.day, date.month) if date else gettext("No date")


def day_subtitle(day: DiaryDay) -> str:
    return " · ".join([*([str(day.year)] if day.year else []), amount_of(day.played)])


def played_in(days: Iterable[DiaryDay]) -> list[Played]:
    return [played for day in days for played in day.played]


def year_subtitle(days: Sequence[DiaryDay]) -> str:
    return " · ".join(
        (ngettext("{count} day of play", "{count} days of play", len(days)), amount_of(played_in(days)))
    )
