"""What was understood of a file, shown before anything is stored, and the choices that change it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from inkscore.collector import without_collecting
from inkscore.exchange import importing
from inkscore.exchange.backup.reading import Backup
from inkscore.exchange.chouette_log import LogFile
from inkscore.exchange.histories.history import History
from inkscore.exchange.histories.matching import arrivals
from inkscore.exchange.opening import Spreadsheet, open_file
from inkscore.exchange.reading import blaming
from inkscore.exchange.spreadsheets.choices import Ambiguous, ImportChoices, Split, Way
from inkscore.exchange.spreadsheets.dates import DateOrder
from inkscore.exchange.spreadsheets.reader import understand
from inkscore.exchange.spreadsheets.records import history_of_cards
from inkscore.games.entry import Entry
from inkscore.games.figures import Points
from inkscore.games.names import counted, tidy
from inkscore.games.people import People, by_id
from inkscore.games.records import Change
from inkscore.games.sheet.model import Rules
from inkscore.games.sheet.totals import has_score
from inkscore.ink.canvas import Canvas, paragraph_height
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.files.work import MANY_GAMES, NOTHING_IMPORTED, Steps, at_once, slowly
from inkscore.ui.dialogs import confirming, message
from inkscore.ui.forms import choice
from inkscore.ui.header import draw_header
from inkscore.ui.number_entry import NumberEntry
from inkscore.ui.rows import ListRow, draw_long_list, draw_rows, draw_two_lines
from inkscore.ui.state import Action, Screen, State, opening, showing
from inkscore.ui.widgets import Button, cut_list, draw_buttons, draw_footer, paging, turn_to
from inkscore.views import sheet
from inkscore.views.dates import date_of
from inkscore.views.results import NO_SCORE, outcome
from inkscore.views.shelf import totals_in_words

_SPLITS: dict[Split, str] = {"one": "One game", "rows": "A game a row", "days": "A game a day"}
_WAYS: dict[Way, str] = {"across": "Players across", "down": "Players down"}
_DATE_ORDERS: dict[DateOrder, str] = {"dmy": "Day first", "mdy": "Month first"}


def previewing(state: State, path: Path) -> Steps[Action]:
    name = tidy(path.name)
    with blaming(path), without_collecting():
        opened = open_file(path, state.now, state.services.read_save)
        if isinstance(opened, Spreadsheet):
            choices = ImportChoices(known=importing.known_names(state.records))
            return opening(_understood(state, name, opened, choices))
    if isinstance(opened, History):
        if len(opened.games) > MANY_GAMES:
            yield f"Looking through {counted(len(opened.games), 'game')}"
        button = Button("confirm", "Import", _storing(lambda state: opened), "main")
        return opening(_preview(state, name, opened, [], (button,)))
    text = (
        f"It becomes an evening of {opened.evening.name}, unless that club has it already."
        if isinstance(opened, LogFile)
        else "Its games are added to those that are here."
    )
    return confirming(f"Import {name}?", text, "Import", _storing(lambda state: opened))


def _storing(found: Callable[[State], History | LogFile | Backup]) -> Action:
    def work(state: State) -> Steps[Action]:
        content = found(state)
        plan = importing.plan_import(state.records, content)
        records = sum(len(change.put) for change in plan.changes if isinstance(change, Change))
        if records > MANY_GAMES:
            yield "Storing the games"
        return lambda state: state.home(message("Import", plan.report)).then(*plan.changes)

    return slowly(work, NOTHING_IMPORTED)


def _understood(state: State, name: str, source: Spreadsheet, choices: ImportChoices) -> Screen:
    """The preview or, where a column may or may not hold scores, the page that asks."""
    try:
        found = understand(source.worksheets, choices)
    except Ambiguous as doubt:
        return ColumnTicks(name, source, choices, tuple(doubt.ticks.items()), doubt.way, doubt=doubt.cause)

    def storing(rules: Rules) -> Action:
        return _storing(lambda state: history_of_cards(found, source.name, rules, state.now))

    def accept_limit(state: State, limit: Points) -> State:
        return storing(importing.rules_to_limit(limit))(state)

    text = "A player is out at this total or more, and the lowest wins. Blanks become 0."
    buttons = (
        Button("import:highest", "Highest wins", storing(Rules())),
        Button("import:lowest", "Lowest wins", storing(Rules(lowest_wins=True))),
        Button(
            "import:limit",
            "Out at a limit",
            opening(NumberEntry("Limit", text, accept_limit, entry=Entry(signed=False))),
        ),
    )
    history = history_of_cards(found, source.name, Rules(), state.now)
    sentences = list(importing.understanding_in_words(found).values())
    chosen = choices._replace(split=choices.split or found.split)
    asks_dates = bool(choices.dates or found.unclear_date)
    ticks = ColumnTicks(name, source, chosen, tuple(found.ticks.items()), found.way, asks_dates)
    change = Button("import:columns", "Change", showing(ticks))
    return replace(_preview(state, name, history, sentences, buttons), change=(change,))


def _preview(
    state: State, name: str, history: History, sentences: list[str], buttons: tuple[Button, ...]
) -> "Preview":
    new = arrivals(state.records, history)
    game = history.games[0]
    if game.finished is None:
        size = f"{importing.size_of(game)} for {counted(len(game.sides), 'player')}."
    else:
        known = len(history.games) - len(new.games)
        size = (
            f"{counted(len(history.games), 'game')}{f', of which {known:,} already here' if known else ''}."
        )
    arriving = importing.corrections_in_words(new) + importing.people_in_words(new)
    words = " ".join([size, *sentences, *arriving, *history.remarks])
    return Preview(name, history, words, buttons)


@dataclass(frozen=True)
class Preview(Screen):
    file_name: str
    history: History
    words: str
    buttons: tuple[Button, ...]  # each of which imports
    change: tuple[Button, ...] = ()
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        area = _draw_words(canvas, draw_header(canvas, "Import", self.file_name, self.change), self.words)
        foot, area = area.cut_bottom(page.button, page.gap)
        draw_buttons(canvas, self.buttons, foot)
        people, game = by_id(self.history.people), self.history.games[0]
        hint = "Nothing is stored yet. Who wins?" if self.change else "Nothing is stored yet."
        if game.finished is None:
            rows = [
                ListRow(each.name, figure=each.total or NO_SCORE) for each in sheet.headings(people, game, {})
            ]
            draw_rows(canvas, area, rows, self.first, state.notice, hint)
        else:
            footer, area = cut_list(canvas, area)
            arrows = self._draw_games(canvas, area, people)
            draw_footer(canvas, footer, state.notice, hint, arrows)
        return Scene("import-preview", page.theme.paper, (canvas.done(),))

    def _draw_games(self, canvas: Canvas, area: Box, people: People) -> tuple[Button, ...]:
        """Returns the page arrows."""
        page, names = canvas.page, {each.id: each.name for each in self.history.rivalries}
        shown = paging(len(self.history.games), self.first, area.stack(page.list_row + page.gap), turn_to)
        for game, box in shown.of(self.history.games):
            when = date_of(game.finished) if game.finished else f"game {game.number}"
            result = totals_in_words(people, game) if has_score(game.rows) else outcome(people, game)
            draw_two_lines(canvas, box, f"{names[game.rivalry_id]} · {when}", result)
            canvas.rule_under(box)
        return shown.arrows


def _draw_words(canvas: Canvas, area: Box, words: str) -> Box:
    """Returns what is left below them."""
    page = canvas.page
    size = page.body if paragraph_height(words, area.w, page.body) <= area.h // 4 else page.small
    box, area = area.cut_top(min(area.h // 2, paragraph_height(words, area.w, size)), page.gap)
    canvas.paragraph(words, box, size)
    return area


@dataclass(frozen=True)
class ColumnTicks(Screen):
    file_name: str
    source: Spreadsheet
    choices: ImportChoices
    ticks: tuple[tuple[str, bool], ...]
    way: Way | None  # how the table was taken, where it could be turned
    asks_dates: bool = False
    doubt: str = ""
    is_changed: bool = False
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        ask = "Say where the players are, or tick" if self.way else "Tick"
        words = f"{self.doubt[:1].upper()}{self.doubt[1:]} {ask} the columns that hold scores.".strip()
        area = _draw_words(canvas, draw_header(canvas, "Import", self.file_name), words)
        for buttons in self._ways_to_read():
            box, area = area.cut_top(page.button, page.gap)
            draw_buttons(canvas, buttons, box, pill=False)

        def row_at(index: int) -> ListRow:
            title, is_ticked = self.ticks[index]
            ticks = tuple((each, was != (each == title)) for each, was in self.ticks)
            toggle = showing(replace(self, ticks=ticks, is_changed=True))
            tick = choice(f"column:{title}", "Scores", is_ticked, toggle)._replace(
                icon="tick" if is_ticked else "cross"
            )
            return ListRow(title, "scores" if is_ticked else "left out", buttons=(tick,), bold=is_ticked)

        read = self._reading(self._as_ticked()) if any(ticked for _, ticked in self.ticks) else None
        done = Button("done", "Done", read, "main", keys=("enter",), why_not="Tick a column first.")
        draw_long_list(canvas, area, len(self.ticks), row_at, self.first, state.notice, "", [done])
        return Scene("import-columns", page.theme.paper, (canvas.done(),))

    def _ways_to_read(self) -> list[list[Button]]:
        """A row of buttons for each thing that the file leaves open."""

        def option(id: str, label: str, choices: ImportChoices) -> Button:
            return choice(id, label, choices == self.choices, showing(replace(self, choices=choices)))

        splits = [
            option(f"games:{each}", label, self.choices._replace(split=each))
            for each, label in _SPLITS.items()
        ]
        orders = [
            option(f"dates:{each}", label, self.choices._replace(dates=each))
            for each, label in _DATE_ORDERS.items()
        ]
        ways = [
            choice(f"players:{each}", label, each == self.way and not self.doubt, self._turning(each))
            for each, label in _WAYS.items()
        ]
        rows = (ways, self.way), (splits, self.choices.split), (orders, self.asks_dates)
        return [row for row, is_open in rows if is_open]

    def _turning(self, way: Way) -> Action:
        """That changes what the columns are, so the table is read again at once."""
        return self._reading(self.choices._replace(way=way, players=(), split=None))

    def _as_ticked(self) -> ImportChoices:
        players = tuple(title for title, is_ticked in self.ticks if is_ticked)
        return self.choices._replace(players=players) if self.doubt or self.is_changed else self.choices

    def _reading(self, choices: ImportChoices) -> Action:
        def work(state: State) -> Steps[Action]:
            return (yield from at_once(showing(_understood(state, self.file_name, self.source, choices))))

        return slowly(work, NOTHING_IMPORTED)
