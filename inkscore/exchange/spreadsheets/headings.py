"""What the headings say: which columns are no scores, and which belong to another."""

import re
from collections import Counter
from itertools import pairwise

from inkscore.exchange.spreadsheets import arithmetic
from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.blocks import Block
from inkscore.exchange.spreadsheets.cells import is_number
from inkscore.exchange.spreadsheets.columns import (
    Role,
    SourceColumn,
    make_side_figure,
    with_role,
)
from inkscore.exchange.spreadsheets.dates import counted_moment
from inkscore.exchange.spreadsheets.orientation import are_rounds
from inkscore.games.names import tidy

_LONGEST_TITLE = 300


def role_by_heading(column: SourceColumn, columns: list[SourceColumn]) -> Role | None:
    title, has_figures = column.title, column.holds == "figures"
    if title in words.ROUND_OR_GAME and column.holds == "words":
        return "game names" if any(each.title in words.DATE for each in columns) else "labels"
    if title in words.OF_THE_COURSE and any(each.title.casefold() == "hole" for each in columns):
        return "nothing"
    if title in words.DATE and column.filled and all(map(counted_moment, column.filled)):
        return "dates"
    if column.holds == "dates" and (not title or title in words.DATE or title in words.GAME):
        return "dates"
    is_numbered = words.is_numbered if title in words.GAME else is_number
    if title in words.GAME_NAME and sum(map(is_numbered, column.filled)) * 2 <= len(column.filled):
        return "game names" if column.filled else "nothing"
    if title in words.PLAYER and not column.filled:
        return "nothing"
    if title in words.GAME:
        counts = arithmetic.is_counter(column.figures) or arithmetic.is_stepped(column.figures)
        is_how_many = title.lower().endswith("s") and has_figures and not counts
        return "nothing" if is_how_many else "game numbers"
    if (
        title in words.ROUND
        and title.lower().endswith("s")
        and has_figures
        and not arithmetic.mostly_counts(column.figures)
    ):
        return "nothing"  # how many rounds a game had
    if title in words.ROUND or title in words.CATEGORY or title in words.COUNTER:
        return "labels"
    if title in words.ROUND_OR_NAME and arithmetic.is_counter(column.figures):
        return "labels"
    if title in words.OF_A_ROUND and column is columns[0] and arithmetic.mostly_counts(column.figures):
        return "labels"
    if title in words.PARTICULAR and (has_figures or title not in words.PLAYER):
        return "nothing"
    if title in words.STATISTIC:
        return "nothing"
    if title in words.TOTAL and column.holds != "words":
        return "sums"
    remarks: dict[words.Words, Role] = {
        words.WINNER: "winners",
        words.NOTE: "notes",
        words.REMARK: "nothing",
        words.DATE: "nothing",
    }
    role = next((role for each, role in remarks.items() if title in each), None)
    if role and has_figures and all(map(is_number, column.filled)):
        column.doubt = "holds numbers, so it may be a remark or a player's scores."
    return role


def role_by_content(column: SourceColumn, columns: list[SourceColumn], block: Block) -> Role:
    if column.holds == "dates":
        return "dates"
    if column is columns[0]:
        has_total = any(words.is_total(row.texts.get(column.index, "")) for row in block.rows)
        if not column.title or column.holds == "words" or has_total:
            return "labels"
    return "nothing" if column.holds == "words" or not (column.title or column.filled) else "scores"


def leave_out_side_table(columns: list[SourceColumn]) -> None:
    """Past an empty column, words start a table of their own, such as the standings so far."""
    for at, (before, column) in enumerate(pairwise(columns), 1):
        is_set_off = column.index > before.index + 1 and column.holds == "words"
        if is_set_off and len(with_role(columns[:at], "scores")) > 1:
            for each in columns[at:]:
                if each.role in ("scores", "sums", "nothing"):
                    each.role, each.holds = "nothing", "nothing" if each.holds == "words" else each.holds
            return


def keep_mistyped_players(columns: list[SourceColumn]) -> None:
    """Words under a name are mistakes to refuse, unless enough speaks for a column of remarks."""
    titles = [each.title.casefold() for each in with_role(columns, "scores")]
    for column in columns:
        if column.holds != "words" or not column.title or role_by_heading(column, columns):
            continue
        names_players = all(
            any(title.startswith(text.casefold()) for title in titles) for text in column.filled
        )
        if len(titles) > 1 and names_players:
            column.role = "nothing"
        elif len(titles) < 2 or (column.role != "labels" and len(column.filled) < 2):
            column.role = "scores"


def find_side_figures(columns: list[SourceColumn]) -> None:
    """Headings such as “Ada total” and “Ada (Bid)” belong to the player whom they name."""
    scored = [each for each in with_role(columns, "scores") if len(each.title) <= _LONGEST_TITLE]
    bare = {
        each: re.sub(r"(?i)[ _]+(?:score|points|pts)$", "", each.title.removeprefix("'")) for each in scored
    }
    parts = {}
    for column in scored:
        for owner in scored:
            name = re.escape(bare[owner])
            found = re.fullmatch(
                rf"(?i){name}(?:['’]s)?[ _]+(.+)|(.+?)[ _]+{name}", column.title.removeprefix("'")
            )
            if found and name and owner is not column:
                parts[column] = owner, found[1] or found[2]
    shared = Counter(rest.casefold() for _, rest in parts.values())
    for column, (owner, rest) in parts.items():
        is_for_all = shared[rest.casefold()] >= len(scored) - len(parts)
        is_summary = words.is_total(rest) or (is_for_all and words.may_sum_up(rest))
        if is_summary or arithmetic.running_total_of(column.figures, owner.figures):
            column.role = "nothing"
        elif rest in words.SIDE_FIGURE and (is_for_all or not rest.startswith("(")):
            make_side_figure(column, owner, re.sub(r"^\((.*)\)$", r"\1", rest))
        elif is_for_all and shared[rest.casefold()] > 1:
            column.doubt = f"may be a player, or a figure of {tidy(owner.title)}’s."
        if column.role != "scores" and not owner.title.startswith("'"):
            owner.name = bare[owner]


def doubt_split_scores(columns: list[SourceColumn]) -> None:
    """“Ada meld”, “Ada tricks”, “Bo meld” and “Bo tricks” are not four players."""
    scored = with_role(columns, "scores")
    parts = [each.title.casefold().rpartition(" ") for each in scored]
    starts, ends = {start for start, _, _ in parts}, {end for _, _, end in parts}
    if all(starts) and min(len(starts), len(ends)) > 1 and len(starts) * len(ends) == len(set(parts)):
        scored[0].doubt = "may be a player, or one of several columns that each player has."


def find_stated_score(columns: list[SourceColumn]) -> None:
    """Beside a name, a “Score” is the score itself unless the other figures are its parts."""
    figured = with_role(columns, "scores", "sums")
    stated = [each for each in figured if each.title in words.TOTAL or each.title in words.PERHAPS_TOTAL]
    if len(with_role(columns, "names")) != 1 or not figured:
        return
    if not with_role(columns, "scores"):
        figured[0].role = "scores"
    elif len(stated) == 1 and len(figured) > 1:
        others = [each for each in figured if each not in stated]
        score, parts = stated[0].figures, [each.figures for each in others]
        # A total that is wrong in only some rows, or that stands beside rounds, is a mistake to refuse.
        is_apart = stated[0].role == "sums" and arithmetic.never_totals(score, parts)
        if (is_apart or arithmetic.is_difference(score, parts)) and not are_rounds(
            [each.title for each in others]
        ):
            for column in figured:
                column.role = "scores" if column in stated else "nothing"
