"""A chouette's finished rounds, as one player looks back on them."""

from itertools import takewhile
from typing import NamedTuple

from inkscore.games.chouette.replay import Story
from inkscore.games.memo import remembering_last
from inkscore.games.names import listed
from inkscore.games.open_table import OpenTable
from inkscore.phones.parts import Ended, ListItem, Location, Section, column_heads, items
from inkscore.views.chouette import rounds
from inkscore.views.chouette.rounds import Happening, RoundReport

ROUNDS_A_PAGE = 8


class PastRound(NamedTuple):
    number: int
    summary: ListItem
    is_over: bool
    happenings: list[tuple[str, str]]  # what happened, and who entered it and agreed to it
    made: list[ListItem]


def history(story: Story, table: OpenTable, seat: str, before: int) -> dict[str, object]:
    position, count = story.position, len(story.starts)
    last = min(before - 1, count) if before > 1 else count
    first, later = max(1, last - ROUNDS_A_PAGE + 1), last + ROUNDS_A_PAGE
    grid = takewhile(lambda row: max(1, row.after_round) >= first, rounds.grid_backwards(position))
    return {
        "names": rounds.grid_names(position),
        "heads": column_heads(rounds.grid_names(position)),
        "grid": [row for row in grid if row.after_round <= last][::-1],
        "currency": position.settings.currency,
        "rounds": [_past_round(story, table, seat, report) for report in _reports(story, first, last)],
        "earlier": first > 1 and Location("history", first).path,
        "later": last < count and Location("history", later + 1 if later < count else 0).path,
    }


@remembering_last  # Every seat's page shows the same ones.
def _reports(story: Story, first: int, last: int) -> list[RoundReport]:
    return [rounds.round_report(story, number) for number in range(last, first - 1, -1)]


def last_result(story: Story, seat: str) -> Ended:
    number = story.position.rounds_played
    report = rounds.round_report(story, number)
    title = f"Round {number} is over"
    return Ended(
        number, title, f"{report.happenings[-1].sentence}.", [Section("", _made(report, seat))], "Next round"
    )


def _made(report: RoundReport, seat: str) -> list[ListItem]:
    return sorted(items(report.made, seat), key=lambda item: not item.own)


def _past_round(story: Story, table: OpenTable, seat: str, report: RoundReport) -> PastRound:
    is_over = report.number <= story.position.rounds_played
    made, (summary,) = _made(report, seat), items([report.summary], "")
    if seat and is_over and made[0].own:
        summary = made[0]._replace(title=summary.title, note=summary.note, own=False)
    elif seat and is_over:
        summary = ListItem(summary.title, summary.note, aside="Not playing")
    happenings = [(each.sentence, _source(each, table)) for each in report.happenings]
    return PastRound(
        report.number, summary, is_over, happenings + [(each, "") for each in report.adjustments], made
    )


def _source(happening: Happening, table: OpenTable) -> str:
    if not happening.seat:
        return "Reader"
    phone, asked = f"{happening.seat}’s phone", listed(happening.asked)
    if not happening.asked:
        return phone
    if table.first_line is None or happening.line < table.first_line:
        return f"{phone}, agreed by {asked} or the organiser"
    if happening.line in table.agreed_on_reader:
        return f"{phone}, agreed by the organiser for {asked}"
    return f"{phone}, agreed by {asked}"
