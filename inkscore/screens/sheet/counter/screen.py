"""The counter's page."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from inkscore.games.people import People
from inkscore.games.records import Step
from inkscore.games.sheet.endings import is_over
from inkscore.games.sheet.model import Game
from inkscore.games.sheet.scorecard import card_of, page_of
from inkscore.games.sheet.totals import totals, totals_through
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment, Scene
from inkscore.screens.sheet.counter import keys
from inkscore.screens.sheet.counter.drawing import (
    CounterPlaces,
    NameBand,
    band_fragment,
    keys_fragment,
    places,
    typed_fragment,
)
from inkscore.screens.sheet.counter.entries import Entries
from inkscore.screens.sheet.header import header
from inkscore.screens.sheet.last_result import keeps_last_result
from inkscore.screens.sheet.rows import BY_HAND
from inkscore.ui.routes import ToSheet
from inkscore.ui.state import State, opening
from inkscore.ui.undo import redo_button
from inkscore.ui.widgets import Button, draw_footer
from inkscore.views.counter import CounterEntry, entries, signed
from inkscore.views.progress import progress_line
from inkscore.views.sheet import Heading, headings, lines
from inkscore.wording import gettext, pgettext
from inkscore.wording.formats import figure, with_figure

_MOST_SHOWN = 30  # entries under a name, which is more than any page has room for


def belongs_on_counter(game: Game) -> bool:
    """Says whether a game is shown as a counter.

    A finished game, closing rows and a card that asks for more than a figure need the cells of a sheet.
    """
    if page_of(game.rules) != "counter" or game.finished is not None:
        return False
    asks = [(question.kind, question.per) for question in card_of(game.rules).asks]
    return asks == [("number", "column")] and game.rows[-1].kind != "closing"


class _Standing(NamedTuple):
    """All that the page shows of a game."""

    where: CounterPlaces
    bands: tuple[NameBand, ...]
    widest: str  # as wide as any total
    latest: str  # the last entry in words, if there is one
    is_over: bool
    progress: str


@dataclass(frozen=True)
class Counter(keys.Counting):
    def view(self, state: State, page: Page) -> Scene:
        records, draft, game = state.records, self.draft, self.shown(self.game(state))
        card, seat = card_of(game.rules), self.chosen(game)
        name = records.rivalry(self.rivalry_id).name
        where, bands, widest, latest, over, progress = _standing(page, records.people(), game, name)
        notice = (draft and draft.problem) or state.notice
        can_redo = records.steps.next_redo(self.rivalry_id)
        fragments = [
            header(page, self.rivalry_id, name, progress, game.rules, False, self.shows_undo(state)),
            *(
                band_fragment(page, box, band, widest, band.seat == seat)
                for band, box in zip(bands, where.bands, strict=True)
            ),
            _strip_fragment(page, where.strip, self.rivalry_id, str(notice), latest, can_redo is not None),
            keys_fragment(page, where.quick, card.quick, card.decimals, over),
        ]
        if draft and seat is not None and (typed := draft.entry.shown):
            typed = typed if typed.startswith("−") else f"+{typed}"
            fragments.append(typed_fragment(page, where.bands[seat], widest, typed))
        return Scene("counter", page.theme.paper, tuple(fragments), game.number)

    def ready(self, state: State) -> State:
        if self.draft or belongs_on_counter(self.game(state)):
            return state
        return state.then(ToSheet(self.rivalry_id))

    def key(self, state: State, name: str) -> State:
        if name == "backspace":
            return keys.press("delete", state)
        return keys.edit(lambda entry: entry.type(name), name.isdigit(), state) if len(name) == 1 else state

    def travelled(self, state: State, step: Step) -> State:
        return state.swap(self.armed(None))


@keeps_last_result
def _standing(page: Page, people: People, game: Game, title: str) -> _Standing:
    """Reads the game. Neither a digit nor a choice of name changes the arguments."""
    card, found, columns = card_of(game.rules), entries(game), headings(people, game, {})
    return _Standing(
        places(page, len(columns), bool(card.quick) or card.decimals),
        tuple(_band(column, found) for column in columns),
        "0" * max(3, *(len(column.total) for column in columns)),
        _latest_in_words(game, columns, found[-1]) if found else "",
        is_over(game),
        progress_line(game, title),
    )


@lru_cache(maxsize=1)
def _strip_fragment(
    page: Page, box: Box, rivalry_id: str, notice: str, latest: str, can_redo: bool
) -> Fragment:
    canvas = Canvas(page)
    canvas.rule_under(box._replace(y=box.y - page.gap // 2 - box.h), heavy=True)
    listing = keys.ending_entry(opening(Entries(rivalry_id))) if latest else None
    buttons = [Button("entries", gettext("Entries"), listing, why_not=gettext("There is no entry yet."))]
    if can_redo:
        buttons.insert(0, redo_button(rivalry_id, True))
    draw_footer(canvas, box, notice, latest or gettext("Tap a name, then the points"), buttons)
    return canvas.done()


def _band(column: Heading, found: list[CounterEntry]) -> NameBand:
    notes = [with_figure(carry.label, carry.text + BY_HAND * carry.by_hand) for carry in column.carries]
    if column.out or column.has_left:
        notes.insert(0, pgettext("eliminated", "Out") if column.out else gettext("Has left"))
    own = [entry.points for entry in found if entry.spot.seat == column.seat]
    return NameBand(
        column.seat,
        column.name,
        column.total or figure(0),
        tuple(notes),
        tuple(map(signed, own[-_MOST_SHOWN:])),
        column.leads,
        column.out or column.has_left,
    )


def _latest_in_words(game: Game, columns: tuple[Heading, ...], entry: CounterEntry) -> str:
    """Words the latest entry as a sum, unless the card has something to say about it."""
    (line,) = lines(game, entry.spot.row, entry.spot.row + 1, hidden=True)
    if line.flags:
        return " ".join(line.flags)
    seat = entry.spot.seat
    before, after = totals_through(game, entry.spot.row)[seat] or 0, totals(game)[seat] or 0
    if before + entry.points != after or game.rules.counts_down:
        return with_figure(columns[seat].name, signed(entry.points))
    sum = f"{figure(before)} {'−' if entry.points < 0 else '+'} {figure(abs(entry.points))} = {figure(after)}"
    return gettext("{name}: {sum}", name=columns[seat].name, sum=sum)
