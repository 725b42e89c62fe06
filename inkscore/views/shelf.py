"""What the first screen says of each rivalry and evening."""

from collections.abc import Iterable
from typing import NamedTuple

from inkscore.games.cards.words import worded_name
from inkscore.games.chouette.evening import Evening, present_names
from inkscore.games.errors import Refused
from inkscore.games.figures import Score
from inkscore.games.notes import closing_of, name_and_totals
from inkscore.games.people import People, identity_of, members_of, name_of, names_of
from inkscore.games.records import Records
from inkscore.games.sheet.endings import ranking
from inkscore.games.sheet.model import Game, Rivalry
from inkscore.games.sheet.totals import has_score
from inkscore.views.rules import game_title, rules_in_words, total_text
from inkscore.wording import gettext, ngettext, pgettext
from inkscore.wording.formats import date_of, signed_money, with_figures


class ShelfEntry(NamedTuple):
    last_played: str
    about: str
    figures: str


def totals_in_words(people: People, game: Game, known: Iterable[tuple[int, Score]] = ()) -> str:
    """Lists the totals with the best first, because a long line is cut short. They may be `known` already."""
    totals = known or ((placing.seat, placing.total) for placing in ranking(game))
    return _in_a_line(
        (name_of(people, game.sides[seat]), total_text(game.rules, total) or "–") for seat, total in totals
    )


def _in_a_line(figures: Iterable[tuple[str, object]]) -> str:
    return " · ".join(with_figures(figures, "\xa0"))


def shelf_entry(records: Records, entry: Rivalry | Evening) -> ShelfEntry:
    try:
        if isinstance(entry, Evening):
            return _evening_entry(records, entry)
        return _rivalry_entry(records, entry)
    except Refused as damage:
        return ShelfEntry("", str(damage), "")


def _evening_entry(records: Records, evening: Evening) -> ShelfEntry:
    """Lists the winnings, the largest first, or only the players until someone has won money."""
    people, date = records.people(), date_of(evening.started)
    is_first_table = evening.night_id in ("", evening.id)
    about = gettext("Chouette") if is_first_table else gettext("Chouette · another table")
    if evening.opening.stage != "done":
        names = {name: people[id].name if id in people else name for name, id in evening.members}
        about = " · ".join((about, pgettext("evening", "not begun")))
        return ShelfEntry(date, about, " · ".join(names.values()))
    players, currency = evening_players(records, evening)
    if not any(cents for _, cents in players):
        return ShelfEntry(date, about, " · ".join(name for name, _ in players))
    return ShelfEntry(
        date, about, _in_a_line((name, signed_money(cents, currency)) for name, cents in players)
    )


def evening_players(records: Records, evening: Evening) -> tuple[list[tuple[str, int]], str]:
    """Returns each player's present name and winnings in cents, the largest first, and the currency."""
    people, (members, currency) = records.people(), closing_of(records, evening)
    names = present_names(people, evening)
    players = [(names.get(member.name, member.name), member.cents) for member in members if member.joined]
    return sorted(players, key=lambda player: -player[1]), currency


def _rivalry_entry(records: Records, rivalry: Rivalry) -> ShelfEntry:
    people, count = records.people(), records.finished_count(rivalry.id)
    games = ngettext("{count} game", "{count} games", count)
    card, totals = name_and_totals(records, rivalry) if rivalry.rules.card else ("", [])
    wins, rules = (
        _wins_in_words(records, rivalry),
        worded_name(card) if card else rules_in_words(rivalry.rules),
    )
    rules = "" if rules == rivalry.name else rules  # as a card is worded by its name
    game = records.game(rivalry.game_id) if rivalry.game_id else None
    if game and has_score(game.rows):
        about = (games, gettext("won: {wins}", wins=wins)) if wins else (game_title(game), rules)
        now = gettext("Now: {totals}", totals=totals_in_words(people, game, totals))
        if totals and all(total is None for _, total in totals):
            now = " · ".join(names_of(people, game.sides))
        return ShelfEntry(date_of(game.started), " · ".join(filter(None, about)), now)
    finished = records.last_finished(rivalry.id)
    return ShelfEntry(
        "" if finished is None else date_of(finished),
        " · ".join(filter(None, (games if count else gettext("Not played yet"), rules))),
        gettext("Won: {wins}", wins=wins) if wins else " · ".join(names_of(people, rivalry.sides)),
    )


def _wins_in_words(records: Records, rivalry: Rivalry) -> str:
    """Lists the wins of those seated and of any other winner. It is empty before the first win."""
    people, tally = records.people(), records.tally(rivalry.id)
    wins = [(name_of(people, side), tally.get(identity_of(people, side), 0)) for side in rivalry.sides]
    seated = {person.id for side in rivalry.sides for person in members_of(people, side)}
    others = [(people[id].name, count) for id, count in tally.items() if id in people and id not in seated]
    wins += sorted(others, key=lambda pair: pair[0].casefold())
    if not any(count for _, count in wins):
        return ""
    return _in_a_line(sorted(wins, key=lambda pair: -pair[1]))
