"""Which way round a table is: the players across the top, down the side, or beside their scores."""

import re

from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheets import arithmetic
from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.cells import is_number
from inkscore.exchange.spreadsheets.choices import ImportChoices
from inkscore.exchange.spreadsheets.columns import SourceColumn, with_role
from inkscore.exchange.spreadsheets.given_names import is_given_name, is_person
from inkscore.games.names import same_name


def find_names(columns: list[SourceColumn], choices: ImportChoices) -> None:
    """Gives the role “names” to the columns that hold them. With none, the players are across the top."""
    if choices.way == "across" or _find_pairs(columns):
        return
    titles = [each.title for each in with_role(columns, "scores", "sums") if each.title]
    on_top = [title for title in titles if not words.may_sum_up(title)]
    candidates = may_hold_names(columns)
    if named := _names_down(candidates, titles, on_top, choices):
        named.role = "names"
        for column in with_role(columns, "winners", "nothing"):
            column.doubt = ""  # Beside a player's name, numbers under “Won” or “Place” are their result.
    elif on_top and all(title in words.NUMBERED_ROUND or is_number(title) for title in on_top):
        with_role(columns, "scores")[0].doubt = "is a round, and no column holds the players' names."
    elif len(on_top) > 1:
        for column in candidates:
            if _may_be_players(column, columns, choices.known):
                column.doubt = f"holds words such as {quoted(column.filled[0])}, which may be the players."


def may_hold_names(columns: list[SourceColumn]) -> list[SourceColumn]:
    """Not a column headed “Round”, unless that heads the numbers beside it, as in Round,1,2,3."""
    has_numbers_on_top = any(is_number(each.title) for each in columns)
    return [
        each
        for each in columns
        if each.holds == "words"
        and each.role in ("labels", "nothing", "names")
        and (has_numbers_on_top or each.title not in words.ROUND)
        and not any(each.title in known for known in (words.CATEGORY, words.REMARK, words.DATE))
        and not all(text in words.NUMBERED_ROUND for text in each.filled)
    ]


def _names_down(
    candidates: list[SourceColumn], titles: list[str], on_top: list[str], choices: ImportChoices
) -> SourceColumn | None:
    """By the user's choice, by a heading, because the top row can't be people, or by who is known here."""
    found = []
    if not any(same_name(title, name) for title in titles for name in choices.players):
        chosen = {name.casefold() for name in choices.players}
        found += [each for each in candidates if chosen & _folded(each.filled)]
    # Beside a column of teams, the one with more names holds the players.
    headed = [each for each in candidates if each.title in words.PLAYER or each.title in words.MEMBER]
    found += sorted(headed, key=lambda each: -len(set(each.filled)))
    if not any(is_person(title, choices.known) for title in on_top):
        found += [each for each in candidates if _mostly(_folded(each.filled) & choices.known, each)]
    if choices.way == "down" or are_rounds(on_top) or (titles and not on_top and titles[0] in words.SCORE):
        found += candidates
    return next(iter(found), None)


def _folded(texts: list[str]) -> set[str]:
    return {text.casefold() for text in texts}


def _mostly(some: set[str], column: SourceColumn) -> bool:
    return len(some) > 1 and len(some) * 2 >= len(_folded(column.filled))


def _is_category(text: str) -> bool:
    return text in words.SCORED_FOR or text in words.COUNTS


def _may_be_players(column: SourceColumn, columns: list[SourceColumn], known: frozenset[str]) -> bool:
    """Words that are like names where the top row is not, have a total each, or come once in each game."""
    titles, scored = [each.title for each in columns], with_role(columns, "scores")
    # In a table of everyone against everyone, a player's points may be their row or their column.
    if not column.title and column.texts == [each.title for each in scored]:
        return all(each.figures[at] is None for at, each in enumerate(scored))
    # A few names look like part of a series, as Ruth and Vi do.
    others = {text for text in set(column.filled) if text in words.IN_A_SERIES or text in titles}
    if len(others) * 2 > len(set(column.filled)) or others & set(titles):
        return False
    if column.role == "labels" and with_role(columns, "sums"):
        return True
    if not any(is_person(each.title, known) for each in scored):
        people = {text for text in _folded(column.filled) if is_person(text, known)}
        if _mostly(people, column) or (column.role == "labels" and _are_categories(scored, column)):
            return True
    count = len(column.texts)
    return len(set(column.texts)) < count and any(
        len(set(key.texts)) < count == len(set(zip(key.texts, column.texts, strict=True)))
        for key in with_role(columns, "game numbers", "dates")
    )


def _are_categories(scored: list[SourceColumn], labels: SourceColumn) -> bool:
    """By their headings or by their figures, unless the labels down the side name categories too."""
    if any(map(_is_category, labels.filled)):
        return False
    named = sum(_is_category(each.title) for each in scored)
    return named >= max(2, len(scored) / 2) or arithmetic.are_unlike([each.figures for each in scored])


def are_rounds(titles: list[str]) -> bool:
    """Week 1 and Week 2, which are the same but for a number, or Monday, Tuesday and the like."""
    if len(titles) > 1 and all(title in words.PERIOD for title in titles):
        return not all(map(is_given_name, titles))  # April, May and June may be sisters.
    stems = {re.sub(r"\d+", "", title).casefold() for title in titles}
    numbered = [title for title in titles if words.is_numbered(title)]
    is_series = len(titles) > 1 and len(stems) == 1 and titles[0] not in words.NAMES_IN_A_SERIES
    return (is_series and all(re.search(r"\d", title) for title in titles)) or len(numbered) * 2 > len(titles)


def _find_pairs(columns: list[SourceColumn]) -> bool:
    """As many columns of names as of scores, as in Home, Away, Home score, Away score."""
    figured = with_role(columns, "scores", "sums")
    titles = _folded([each.title for each in figured])
    named = [
        each
        for each in columns
        if each.holds == "words"
        and (each.title in words.ONE_OF_THE_PLAYERS or each.title in words.PLAYER)
        and titles.isdisjoint(_folded(each.filled))
    ]
    if len(named) < 2:
        return False
    scored = [each for each in figured if each.title in words.SCORE]
    if not scored and _folded(named[0].filled) & _folded(named[1].filled):
        scored = figured  # Whatever heads them, the same people are in both columns.
    if len(scored) != len(named):
        return False
    # “Loser score” may come before “Winning score”.
    by_stem = {each.title[:3].casefold(): each for each in named}
    if sorted(by_stem) == sorted(each.title[:3].casefold() for each in scored):
        named = [by_stem[each.title[:3].casefold()] for each in scored]
    for column in figured:
        column.role = "nothing"
    for name, column in zip(named, scored, strict=True):
        name.role, column.role, column.owner = "names", "scores", name
    return True
