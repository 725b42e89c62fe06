"""Gives each column its role: by its heading, then by its figures, and last by the user's choice."""

from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.blocks import Block
from inkscore.exchange.spreadsheets.cells import Notation
from inkscore.exchange.spreadsheets.choices import ImportChoices
from inkscore.exchange.spreadsheets.columns import (
    SourceColumn,
    columns_of,
    is_marked,
    make_side_figure,
    tick_name,
    with_role,
)
from inkscore.exchange.spreadsheets.headings import (
    doubt_split_scores,
    find_side_figures,
    find_stated_score,
    keep_mistyped_players,
    leave_out_side_table,
    role_by_content,
    role_by_heading,
)
from inkscore.exchange.spreadsheets.orientation import find_names
from inkscore.exchange.spreadsheets.suspects import (
    find_numberings,
    find_strays,
    find_subtotals,
    find_summaries,
)
from inkscore.games.names import same_name


def sort_columns(block: Block, notation: Notation, choices: ImportChoices) -> list[SourceColumn]:
    columns, players = columns_of(block, notation), choices.players
    if is_marked(columns):
        _take_as_marked(columns)
    else:
        for column in columns:
            column.role = role_by_heading(column, columns) or role_by_content(column, columns, block)
        leave_out_side_table(columns)
        find_names(columns, choices)
        if not with_role(columns, "names"):
            keep_mistyped_players(columns)
            find_side_figures(columns)
            doubt_split_scores(columns)
        find_stated_score(columns)
        find_numberings(columns, choices.known)
        find_subtotals(columns)
        find_summaries(columns)
        find_strays(columns)
    if ticked := [each for each in columns if any(same_name(tick_name(each), name) for name in players)]:
        _follow_ticks(columns, ticked)
    return columns


def _take_as_marked(columns: list[SourceColumn]) -> None:
    """A heading such as [Bid] belongs to the name on its left."""
    owner = None
    columns[0].role = "labels"
    for column in columns[1:]:
        if column.title.startswith("'"):
            owner, column.name = column, words.name_in(column.title, is_marked=True)
        else:
            make_side_figure(column, owner, column.title[1:-1])


def _follow_ticks(columns: list[SourceColumn], ticked: list[SourceColumn]) -> None:
    for column in columns:
        column.doubt = ""
        if column in ticked:
            column.role, column.name = "scores", column.name if column.role == "scores" else ""
        elif column.role in ("scores", "sums") or (
            column.role == "side figures" and column.owner not in ticked
        ):
            column.role = "nothing"
