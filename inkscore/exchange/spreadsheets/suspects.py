"""What the figures say: columns under an unknown heading that number games, or follow from others."""

import re
from itertools import pairwise

from inkscore.exchange.spreadsheets import arithmetic
from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.columns import SourceColumn, with_role
from inkscore.exchange.spreadsheets.given_names import is_person
from inkscore.exchange.spreadsheets.orientation import are_rounds
from inkscore.games.figures import WHOLE, plain_figure

_ENOUGH_ROWS = 4  # In fewer rows, 1, 2, 3 may well be someone's scores.
_MANY_ROWS = 7  # In fewer rows, so may 3, 3, 4, 5.
_ODDS_BESIDE_NAMES = 20  # These are enough where every other heading is plainly a person's.
_NO_NAMES = words.NO_PERSON, words.BESIDE_SCORES, words.RESULT, words.PAID_IN, words.SIDE_FIGURE
_BESIDE = "may hold scores, or figures that are only kept beside them."


def _changes(texts: list[str]) -> list[bool]:
    return [bool(after) and after != before for before, after in pairwise(texts)]


def find_numberings(columns: list[SourceColumn], known: frozenset[str]) -> None:
    """Numbers under an unknown heading that count rounds, sittings or years."""
    names, scored = with_role(columns, "names"), with_role(columns, "scores")
    varying = [each for each in scored if len(set(each.figures)) > 1]
    sittings = [_changes(each.texts) for each in with_role(columns, "dates")]
    sittings += [[text == each.texts[0] for text in each.texts[1:]] for each in with_role(columns, "labels")]
    keys = with_role(columns, "dates", "labels", "game numbers", "game names")
    if names:
        sittings.append([text == names[0].texts[0] for text in names[0].texts[1:]])
    for column in scored:
        figures, is_long = column.figures, len(column.filled) >= _ENOUGH_ROWS
        if names and (words.is_numbered(column.title) or column.title in words.SCORE):
            continue
        if arithmetic.is_stepped(figures) and is_long:
            if _changes(column.texts) in sittings:
                column.role = "game numbers"
            elif len(varying) > 2 and (
                len(figures) >= _MANY_ROWS or (column is scored[0] and figures[0] == WHOLE)
            ):
                column.doubt = "rises in steps of 1, so it may number the games, or be a player's scores."
        elif arithmetic.is_counter(figures) and is_long and not with_role(columns, "labels"):
            column.doubt = "counts 1, 2, 3, 4, so it may number the rounds, or be a player's scores."
        elif not names and not with_role(columns, "labels") and _may_number_few_rounds(column, scored, known):
            count = ", ".join(map(plain_figure, filter(None, figures)))
            column.doubt = f"holds {count}, so it may number the rounds, or be a player's scores."
        elif column is columns[0] and not keys and arithmetic.is_ladder(figures):
            column.doubt = "goes in steps of 1, so it may name the rounds, or be a player's scores."
        elif arithmetic.is_recount(figures) and is_long:
            restarts = [figure == figures[0] for figure in figures[1:]]
            if column.title in words.ROUND_OR_NAME or restarts in [_changes(each.texts) for each in keys]:
                column.role = "labels"
            elif not with_role(columns, "labels"):
                column.doubt = (
                    "counts up and starts again, so it may number the rounds, or be a player's scores."
                )
        elif arithmetic.are_years(figures):
            column.doubt = "may hold years, or a player's scores."
        elif len(figures) > _ENOUGH_ROWS and column not in varying and figures[0] and len(varying) > 1:
            column.doubt = "is the same in every row, so it may not hold scores."


def _may_number_few_rounds(column: SourceColumn, scored: list[SourceColumn], known: frozenset[str]) -> bool:
    """1, 2, 3 in front of the scores, under a heading that is garbled or beside much larger figures."""
    first, *others = scored
    counts = column is first and column.figures[:1] == [WHOLE] and arithmetic.is_counter(column.figures)
    if not counts or not others or is_person(column.title, known):
        return False
    lines = [each.figures for each in others]
    if arithmetic.is_zero_sum([column.figures, *lines]):
        return False
    if words.is_garbled(column.title):
        return True
    # A single 1 says too little, however large the figures beside it are.
    odds = arithmetic.odds_against(column.figures, lines) if len(column.filled) > 1 else 0
    stands_out = len(others) > 1 and all(is_person(each.title, known) for each in others)
    return odds >= (_ODDS_BESIDE_NAMES if stands_out else arithmetic.TELLING_ODDS)


def find_subtotals(columns: list[SourceColumn]) -> None:
    """Among numbered rounds, a word over the sum of those before it, as Out and In are at golf."""
    rounds: list[SourceColumn] = []
    for column in with_role(columns, "scores", "sums") if len(with_role(columns, "names")) == 1 else ():
        if words.is_numbered(column.title):
            rounds.append(column)
            continue
        rows = list(zip(column.figures, *(each.figures for each in rounds), strict=True))
        right = sum(bool(figure) and figure == sum(filter(None, parts)) for figure, *parts in rows)
        if len(rounds) > 1 and right and right * 2 >= len(column.filled) and column.title not in words.COUNTS:
            column.role = "sums"
        rounds = []


def find_summaries(columns: list[SourceColumn]) -> None:
    """Columns that follow from the others. Those whose heading hints at it are tried first."""
    names = with_role(columns, "names")
    if len(names) > 1:
        return
    hinted = [
        each
        for each in with_role(columns, "scores", "sums")
        if not each.title or words.may_sum_up(each.title) or each.title in words.SCORE
    ]
    for column in [*hinted, *(each for each in reversed(columns) if each not in hinted)]:
        if column.role not in ("scores", "sums") or not column.filled:
            continue
        others = [each for each in with_role(columns, "scores") if each is not column and not each.doubt]
        unhinted = [each for each in others if each not in hinted]
        match = _match(column, unhinted) or (_match(column, others) if others != unhinted else None)
        if (
            match
            and column.role == "scores"
            and arithmetic.is_zero_sum([each.figures for each in (column, *others)])
        ):
            match = None  # The others don't balance without it.
        stands_last = all(each.index < column.index for each in unhinted)
        is_a_name = column.title.casefold() in ("max", "min") and not (match and match.is_telling)
        if column.role == "sums":
            if match and match.what == "the running total":
                column.role = "nothing"
        elif match and column in hinted and not is_a_name and match.is_exact:
            column.role = "nothing"
        elif match and (match.is_telling or (is_a_name and stands_last and match.what != "the total")):
            column.doubt = f"is {match.what} of other columns in every row, so it may not hold scores."
        elif column.title in words.SUBTOTAL and others:
            column.role = "sums"
        elif column.title in words.PERHAPS_TOTAL and (others or not names):
            column.doubt = "may be a total, or one score among others."
        elif column.title in words.PERHAPS_STATISTIC and names and others:
            column.doubt = "may be a statistic, or one score among others."
        elif not names and column.title in words.SCORE and not column.name and _names_a_result(column.title):
            column.doubt = "does not name a player."
        elif not names and _is_no_name(column, others):
            column.doubt = _BESIDE


def _is_no_name(column: SourceColumn, others: list[SourceColumn]) -> bool:
    """“Max points” is a player's only beside the likes of “Ada points”."""
    title = column.name or column.title
    if title in words.PERHAPS_STATISTIC and title in words.SCORE:
        return not any(each.title in words.SCORE for each in others)
    return any(title in each for each in _NO_NAMES)


def find_strays(columns: list[SourceColumn]) -> None:
    """Beside the names, a column that is not like the rest, unless a total says that it counts."""
    scored = with_role(columns, "scores")
    if len(with_role(columns, "names")) != 1 or len(scored) < 2:
        return
    has_rounds = are_rounds([each.title for each in scored])
    keys = [each.texts for each in with_role(columns, "game numbers", "game names", "dates", "labels")]
    games = list(zip(*keys, strict=True)) or [()] * len(scored[0].texts)
    for column in scored:
        others = [each.figures for each in scored if each is not column]
        if column.doubt or words.is_numbered(column.title) or column.title in words.PERIOD:
            continue
        if any(_covers(each, column, scored) for each in with_role(columns, "sums")):
            continue
        if column.title in words.PAID_IN:
            column.doubt = "is paid in, so it must not be added to the rest."
        elif any(column.title in each for each in (words.BESIDE_SCORES, words.RESULT, words.BID)):
            column.doubt = _BESIDE
        elif has_rounds and column.title not in words.IN_A_SERIES and column.title not in words.COUNTS:
            column.doubt = "stands among rounds, but is none, so it may not hold scores."
        elif len(games) > 2 and arithmetic.is_ranking(column.figures, others, games):
            column.doubt = "ranks the players, so it may not hold scores."


def _covers(total: SourceColumn, column: SourceColumn, scored: list[SourceColumn]) -> bool:
    """A total is checked against what stands before it, and may take in the whole row."""
    rows = zip(total.figures, *(each.figures for each in scored), strict=True)
    return (
        total.index > column.index
        or total.index < scored[0].index
        or all(figure == sum(filter(None, parts)) for figure, *parts in rows)
    )


def _names_a_result(title: str) -> bool:
    """Such as “Score 1” or “Winning score”, as against “Ada's score”."""
    return bool(re.search(r"(?i)\d|win|los|best|high|top", title))


def _match(column: SourceColumn, others: list[SourceColumn]) -> arithmetic.Match | None:
    line, lines = column.figures, [each.figures for each in others]
    if match := arithmetic.summary_of(line, lines):
        return match
    # A team's total follows its two members.
    pair = [each.figures for each in others if each.index < column.index][-2:]
    match = arithmetic.summary_of(line, pair) if len(lines) > len(pair) == 2 else None
    if match and match.what == "the total" and match.is_telling:
        return match
    running = (arithmetic.running_total_of(line, each) for each in lines)
    return next(filter(None, running), None) or arithmetic.nearly_sums(line, lines)
