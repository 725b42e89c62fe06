"""The scoresheet."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from inkscore.games.people import credited, name_of
from inkscore.games.records import PEN_USED, Step
from inkscore.games.sheet.cells import figure_at
from inkscore.games.sheet.endings import winning_seats
from inkscore.games.sheet.model import ASIDE, Game, Spot
from inkscore.games.sheet.moves import is_blank
from inkscore.games.sheet.order import first_blank, spots_in
from inkscore.games.sheet.totals import has_score, open_row
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment, Scene
from inkscore.screens.sheet import keypad
from inkscore.screens.sheet.body import Body, Viewpoint
from inkscore.screens.sheet.editor import Editor, entry_at
from inkscore.screens.sheet.figure_keys import press, type_character
from inkscore.screens.sheet.folding import sheet_page
from inkscore.screens.sheet.grid import body_of, outgrows
from inkscore.screens.sheet.header import header, with_unseen_undo
from inkscore.screens.sheet.last_result import keeps_by_key
from inkscore.screens.sheet.layout import FormPage, pattern_of
from inkscore.screens.sheet.moving import ARROWS, main_key, tap_arrow, tap_main
from inkscore.screens.sheet.rows import armed_fragment
from inkscore.screens.sheet.strip import Strip, strip_fragment
from inkscore.ui.routes import ToStandings
from inkscore.ui.state import State, opening
from inkscore.ui.undo import UndoNotice
from inkscore.ui.writing_box import WritingBox
from inkscore.views.co_operative import is_only_won_or_lost, wins_and_losses
from inkscore.views.progress import progress_line, progress_source
from inkscore.views.results import game_outcome
from inkscore.wording import Words, phrase
from inkscore.wording.formats import figure

if TYPE_CHECKING:
    from inkscore.screens.sheet.form.drawing import RoundForm

_subtitle = keeps_by_key(progress_line)


@dataclass(frozen=True)
class Sheet(Editor):
    takes_ink = True

    def view(self, state: State, page: Page) -> Scene:
        game = self.game(state)
        return self.fitting(game)._scene(state, page, game)

    def _scene(self, state: State, page: Page, game: Game) -> Scene:
        records, spot = state.records, self.spot
        shown, draft = self.shown(game), self.draft_in(game)
        page, form = self._laid_out(state, page, shown)
        problem = draft.problem if draft and not draft.is_short else ""
        entry = spot and (draft.entry if draft and not problem else entry_at(game, spot))
        typed = entry.shown if entry else ""

        people, tally = records.people(), self._tally(state, game, shown)
        in_form = form is not None and form.holds(spot)
        at = self._viewpoint(page, shown, in_form)
        body = body_of(page, people, shown, tally, at)
        if spot and typed and not in_form and outgrows(page, body, spot, typed):
            body = body_of(page, people, shown, tally, at._replace(typed=pattern_of([typed], 0)))
        notice = phrase("{problem} Delete it, or move on.", problem=problem) if problem else state.notice
        typed_sum = f"{entry.spelt_out} = {typed}" if entry and entry.is_sum else ""

        strip, extras = self._strip(state, shown, body, notice, typed_sum), []
        is_in_a_cell = True
        if game.rules.card:
            from inkscore.screens.sheet.card import asking, prompts

            strip = strip._replace(prompt=prompts.prompt_of(page, people, shown, spot, body.bands))
            is_in_a_cell = spot is not None and asking.is_in_a_cell(game, spot)
        armed: tuple[Fragment, ...] = ()
        if spot and is_in_a_cell:
            band, line = body.bands[spot.row]
            held = "" if band.plan else figure(figure_at(game, spot))
            armed = (armed_fragment(page, band, line, spot, typed, held),)
        if records.setting(PEN_USED) or any(shown.rows[row].inks for row in body.bands):
            from inkscore.screens.sheet.pen import marking, offers

            strip, extras = (
                offers.with_offers(strip, page, self, shown, body),
                marking.ink_fragments(page, shown, body, armed),
            )

        if is_only_won_or_lost(shown):
            from inkscore.screens.sheet.won_or_lost import result_keys

            record = wins_and_losses(records, self.rivalry_id)
            extras.append(result_keys(page, self.rivalry_id, name_of(people, game.sides[0]), record))

        is_finished = game.finished is not None
        label, action = (form and form.main_key(game)) or (main_key(game, body.over), tap_main)
        # On a blank sheet the next step is a score, so Finish is drawn as any other key.
        is_next_step = is_finished or action is not tap_main or has_score(shown.rows)
        fragments = (
            self._header(state, page, shown),
            # A figure joins its line when its cell is left, and whatever lay between would be repainted.
            *body.fragments[: body.armed_at],
            *armed,
            *body.fragments[body.armed_at :],
            *extras,
            *(form.fragments(spot.ask if spot and in_form else "", typed) if form else ()),
            strip_fragment(page, form.strip(strip, shown) if form else strip),
            keypad.small_keys(page, spot is not None or (form is not None and form.is_unfinished)),
            keypad.big_key(page, label, action, is_next_step),
        )
        return Scene("sheet", page.theme.paper, fragments, (game.number, len(game.rows)))

    def _header(self, state: State, page: Page, game: Game) -> Fragment:
        name, shows_undo = state.records.rivalry(self.rivalry_id).name, self.shows_undo(state)
        subtitle = _subtitle((page, name, progress_source(game)), game, name)
        about = page, self.rivalry_id, name, subtitle, game.rules, game.finished is not None
        if shows_undo or state.records.steps.next_undo(self.rivalry_id) is None:
            return header(*about, shows_undo)
        return with_unseen_undo(header(*about, False), header(*about, True))

    def _laid_out(self, state: State, page: Page, game: Game) -> "tuple[Page, RoundForm | None]":
        """Returns the page as this sheet divides it, and the form of a card that asks about the round."""
        if game.rules.card:
            from inkscore.screens.sheet.form.plan import form_of

            place = page, state.records.people(), game, self.form_row(game), self.spot, self.form_at
            form = form_of(*place, False)
            # Typing changes the plan only where it keeps the field's page in view.
            if self.draft and form and form.holds(self.spot) and not form.shows(self.spot):
                form = form_of(*place, True)
            if form:
                return form.page, form
        return sheet_page(state.records, page), None

    def _viewpoint(self, page: Page, game: Game, in_form: bool = False) -> Viewpoint:
        row = self.form_row(game) if isinstance(page, FormPage) else None
        return Viewpoint(
            self.top,
            self.left,
            None if in_form else self.spot,
            self.focus,
            reopened=None if row == open_row(game) else row,
        )

    def _tally(self, state: State, game: Game, shown: Game) -> Mapping[str, int]:
        """Returns the tally as it was before the typing began, since each digit could move a win."""
        tally, people = state.records.tally(self.rivalry_id), state.records.people()
        if shown.winners == game.winners or not game.counted:
            return tally
        then, now = (
            credited(people, (version.sides[seat] for seat in winning_seats(version)))
            for version in (shown, game)
        )
        return Counter(tally) + Counter(then) - Counter(now)

    def _strip(self, state: State, game: Game, body: Body, notice: Words, typed_sum: str) -> Strip:
        records, spot, hints = state.records, self.spot, body.hints
        if is_blank(game) and (last := records.finished_games(self.rivalry_id, 0, 1)):
            hints = (game_outcome(records.people(), last[0]),)
        return Strip(
            self.rivalry_id,
            game.rules,
            notice,
            " · ".join(map(str, hints)),
            typed_sum,
            armed=spot is not None,
            has_aside=spot is not None and body.bands[spot.row][0].asides,
            on_aside=spot is not None and spot.ask == ASIDE,
            decimals=body.decimals,
            can_redo=self.shows_redo(state),
            after_undo=isinstance(notice, UndoNotice),
            tops=body.tops,
            left=body.left,
        )

    def writing_box(self, state: State, page: Page, x: int, y: int) -> WritingBox | None:
        from inkscore.screens.sheet.pen.boxes import cell_box

        game = self.game(state)
        shown = self.shown(game)
        page = self._laid_out(state, page, shown)[0]
        at = self._viewpoint(page, shown)
        body = body_of(page, state.records.people(), shown, self._tally(state, game, shown), at)
        return cell_box(page, game, body, self.spot, x, y)

    def ready(self, state: State) -> State:
        if (game := self.game(state)).rules.card:
            from inkscore.screens.sheet.counter import screen as counter

            if counter.belongs_on_counter(game):
                return state.swap(counter.Counter(self.rivalry_id))
        return super().ready(state)

    def key(self, state: State, name: str) -> State:
        if name in ARROWS:
            return tap_arrow(name, state)
        if name == "backspace":
            return press("delete", state)
        return type_character(name, state) if len(name) == 1 else state

    def travelled(self, state: State, step: Step) -> State:
        records, place = state.records, step.place
        game_id = place.game_id if place else self.game_id
        if game_id is None or not records.has(game_id) or records.game(game_id).finished is None:
            game_id, state = None, state.home()
        elif self.game_id is None:
            state = state.home(Sheet(self.rivalry_id)).then(ToStandings(self.rivalry_id))
        else:
            state = state.pop()
        game = Sheet(self.rivalry_id, game_id).game(state)
        # Undoing a game's first figure leaves a blank sheet, which has no id.
        spot = place.spot if place and game.id in (place.game_id, "") else None
        if spot is None or spot not in spots_in(game, spot.row):
            spot = first_blank(game)
        top = self.top if place and game_id == self.game_id else None
        # With no cell to arm, the step was about the open round, if there is one.
        index = open_row(game)
        focus = self.focus if index is None else Spot(index, self.left)
        sheet = Sheet(self.rivalry_id, game_id, spot, top=top, left=self.left, last_armed=focus)
        return state.then(opening(sheet))


def open_sheet(state: State, rivalry_id: str, row: int | None = None) -> State:
    """Opens the game in play, ready for its next score."""
    spot = None if row is None else next(iter(spots_in(Sheet(rivalry_id).game(state), row)), None)
    return state.home(Sheet(rivalry_id, spot=spot, arming=spot is None))
