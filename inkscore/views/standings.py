"""A rivalry's tally, its finished games and its statistics, in words and figures."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from inkscore.games.people import People, name_of
from inkscore.games.records import Records, games_by_side
from inkscore.games.sheet.model import Game, Rivalry, Rules
from inkscore.games.sheet.statistics import Form, Statistics, contenders
from inkscore.games.sheet.totals import has_score
from inkscore.views.results import NO_SCORE, outcome
from inkscore.views.rules import game_title, money_text, total_text
from inkscore.views.shelf import totals_in_words
from inkscore.wording import formats, gettext, ngettext, pgettext
from inkscore.wording.formats import date_of


class TallyLine(NamedTuple):
    name: str
    wins: int
    played: int
    person_id: str  # empty for a team or a guest


class GameLine(NamedTuple):
    result: str
    when: str
    totals: str
    remark: str


class Statistic(NamedTuple):
    heading: str
    cells: list[str]


def tally_lines(records: Records, rivalry: Rivalry) -> list[TallyLine]:
    """Lists everyone who has a seat or has played a game that counts, with the most wins first."""
    people, tally = records.people(), records.tally(rivalry.id)
    games = games_by_side([result for result in records.outcomes(rivalry.id) if result.counted])
    standing_for = contenders(people, rivalry.sides, games)
    everyone = {identity: side for sides in standing_for.values() for identity, side in sides.items()}
    played: Counter[str] = Counter()
    for side, count in games.items():
        for identity in standing_for[side]:
            played[identity] += count
    lines = (
        TallyLine(name_of(people, side), tally.get(id, 0), played[id], id if id in people else "")
        for id, side in everyone.items()
    )
    return sorted(lines, key=lambda line: -line.wins)


def game_of_rivalry(records: Records, game: Game) -> str:
    rivalry = records.rivalry(game.rivalry_id)
    return gettext("{rivalry} · game {number}", rivalry=rivalry.name, number=game.number)


def game_line(people: People, game: Game, copies: int = 0) -> GameLine:
    if game.copy_of:
        result = (
            gettext("Other copy: unfinished")
            if game.finished is None
            else gettext("Other copy: {outcome}", outcome=outcome(people, game))
        )
    else:
        result = gettext("Set aside, unfinished") if game.finished is None else outcome(people, game)
    remarks = [] if game.counted or game.copy_of else [gettext("Not counted")]
    if copies:
        remarks.append(ngettext("{count} differing copy", "{count} differing copies", copies))
    if game.note:
        remarks.append(game.note)
    if has_score(game.rows):
        totals = totals_in_words(people, game)
    else:
        totals = " · ".join(name_of(people, side) for side in game.sides)
    when = date_of(game.started if game.finished is None else game.finished)
    return GameLine(result, f"{game_title(game)} · {when}", totals, " · ".join(remarks))


def games_counted(figures: Statistics) -> str:
    games = ngettext("{count} game", "{count} games", figures.games)
    left_out = ngettext("{count} left out", "{count} left out", figures.left_out)
    return f"{games} · {left_out}" if figures.left_out else games


def statistics_columns(rules: Rules, forms: Sequence[Form]) -> list[Statistic]:
    """Returns the columns of the table. Best and average are left out where nobody has one."""

    def rate(form: Form) -> str:
        return NO_SCORE if form.win_percent is None else gettext("{percent}%", percent=form.win_percent)

    def average(form: Form) -> str:
        if form.average is None:
            return NO_SCORE
        return money_text(rules, form.average) if rules.currency else formats.average(form.average)

    columns = [
        Statistic(pgettext("statistic", "Won"), [str(form.won) for form in forms]),
        Statistic(pgettext("statistic", "Played"), [str(form.played) for form in forms]),
        Statistic(pgettext("statistic", "Rate"), [rate(form) for form in forms]),
        Statistic(pgettext("statistic", "Streak"), [str(form.streak) for form in forms]),
        Statistic(pgettext("statistic", "Longest"), [str(form.longest_streak) for form in forms]),
    ]
    if any(form.best is not None for form in forms):
        bests = [total_text(rules, form.best) or NO_SCORE for form in forms]
        columns.append(Statistic(pgettext("statistic", "Best"), bests))
        columns.append(Statistic(pgettext("statistic", "Average"), [average(form) for form in forms]))
    return columns
