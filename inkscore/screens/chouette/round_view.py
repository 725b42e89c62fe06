"""The round in play: the box above, a row for each opponent, and the board's result below."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from inkscore.games.chouette import words
from inkscore.games.chouette.actions import RESULTS
from inkscore.games.chouette.legal import SIDES, awaited, legal_actions
from inkscore.games.chouette.money import points_in_words, signed_money
from inkscore.games.chouette.refusals import refusal
from inkscore.games.chouette.rules import tie_doubles
from inkscore.games.chouette.state import Account, Evening, accounts_now, earnings, last_man
from inkscore.games.names import counted, listed
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment
from inkscore.screens.base import Action, State
from inkscore.screens.chouette.game_row import game_row, label_size, name_width, roomy_height, row_of
from inkscore.screens.chouette.recording import Move, move_button
from inkscore.screens.chouette.rows import (
    draw_figures,
    draw_pill,
    first_to_fit,
    note_size,
    squeezed,
    two_lines,
)
from inkscore.screens.widgets import Button, draw_footer, paging

_DOUBLE_ALL, _TIE, _RESULT = Move("double-all"), Move("tie"), Move("win", (), "box", value="single")


class _Layout(NamedTuple):
    box: Box
    rows: list[Box]
    prompt: Box
    results: Box
    results_stacked: bool


@lru_cache(maxsize=4)
def _layout(page: Page, area: Box, games: int) -> _Layout:
    """Gives up comfort step by step so that every game stays in view, and only then pages."""
    stacked, in_line = 2 * page.button + page.gap, page.button + page.small * 5 // 4
    tall, low = page.button + page.unit(8), page.button + page.gap + 2 * page.heavy
    stretched = Box(area.x, area.y - page.gap // 2, area.w, area.h + page.gap // 2 + page.margin // 2)
    steps = (
        (area, tall, stacked, roomy_height(page)),
        (area, low, stacked, roomy_height(page)),
        (area, low, stacked, page.touch + page.gap // 2),
        (stretched, low - page.gap // 2, in_line, page.touch),
    )
    for whole, top, bottom, least in steps:
        box, rest = whole.cut_top(top)
        results, rest = rest.cut_bottom(bottom, page.gap // 2 if bottom == stacked else 0)
        prompt, rest = rest.cut_bottom(max(page.button, page.small * 8 // 3) + page.gap // 2)
        if rest.h >= games * least:
            break
    count = min(games, rest.h // page.touch)
    height = min(rest.h // count, roomy_height(page) + page.unit(15))
    spare = (rest.h - count * height) * (height == rest.h // count)  # odd pixels go to the box
    rows = rest.cut_top(spare)[1].stack(height)[:count]
    box = box._replace(h=box.h + spare)
    return _Layout(box, rows, prompt, results, bottom == stacked)


def round_fragments(
    state: State,
    page: Page,
    area: Box,
    session_id: str,
    evening: Evening,
    request: tuple[str, Button] | None,
    first: int,
    turn: Callable[[int], Action],
) -> list[Fragment]:
    played, currency = evening.round, evening.settings.currency
    layout = _layout(page, area, len(played.games))
    legal, accounts = legal_actions(evening), accounts_now(evening)
    pages = paging(len(played.games), first, layout.rows, turn)
    rows = [
        game_row(page, box, row_of(session_id, played, game, accounts[game.name].cents, currency, legal))
        for game, box in pages.of(played.games)
    ]

    def why_not(move: Move) -> str:
        return "" if move in legal else refusal(evening, move)

    may_partner = any(move.verb == "partner" for move in legal)
    no_partner = "" if may_partner else why_not(Move("partner", (played.games[0].name,)))
    ties = played.ties, tie_doubles(evening)
    reasons = why_not(_DOUBLE_ALL), why_not(_TIE), no_partner
    box = _box(page, layout.box, session_id, accounts[played.box], currency, played.partner, ties, reasons)

    canvas = Canvas(page)
    canvas.rule_under(layout.prompt.cut_top(0)[0], heavy=True)
    asked, buttons = (request[0], [request[1]]) if request else (_waiting_for(evening), [])
    urgent = squeezed(state.notice or asked, evening.order, page.small, area.w * 3 // 2, True)
    line = layout.prompt.inset(0, page.gap // 4)
    draw_footer(canvas, line, urgent, _remark(evening, may_partner), [*buttons, *pages.arrows])
    results = _results(
        page, layout.results, layout.results_stacked, session_id, evening.rounds_played, why_not(_RESULT)
    )
    return [box, *rows, canvas.done(), results]


def _waiting_for(evening: Evening) -> str:
    played = evening.round
    if played.lone:
        return words.last_man_terms(evening, played.lone)
    if played.unanswered and (lone := last_man(evening, played.games)):
        return f"Last man: take or pass. {words.last_man_terms(evening, lone)}"
    # An offer does not hold up the result.
    names = awaited(played._replace(games=tuple(game for game in played.games if game.pending)))
    if names:
        return f"Scoring waits for {listed(names) if len(names) < 5 else f'{len(names)} players'} to answer."
    return f"{listed(awaited(played))} to accept or decline an offer." if awaited(played) else ""


def _remark(evening: Evening, may_partner: bool) -> str:
    played, last = evening.round, evening.last_round
    remarks = [f"{words.consulting(evening)}."]
    if played.phase != "playing" and may_partner:
        remarks.insert(0, f"{played.box} may take a partner.")
    if played.phase == "waiting" and last:
        won = signed_money(earnings(last)[last.box][1], evening.settings.currency)
        remarks.insert(0, f"Round {evening.rounds_played}: {last.box} {won}.")
    elif played.phase == "rolling" and played.ties:
        remarks.insert(0, f"{counted(played.ties, 'tie')}: cubes on {played.centre}.")
    elif not last:
        remarks.append("Tap a name to score one game.")
    return " ".join(remarks)


@lru_cache(maxsize=4)
def _box(
    page: Page,
    box: Box,
    session_id: str,
    account: Account,
    currency: str,
    partner: str,
    ties: tuple[int, bool],  # how many so far, and whether the next one doubles
    reasons: tuple[str, str, str],
) -> Fragment:
    def ask_partner(state: State) -> State:
        from inkscore.screens.chouette import asks

        return asks.ask_partner(session_id, state)

    canvas = Canvas(page)
    canvas.rule_under(box.cut_top(page.heavy)[0], heavy=True)
    canvas.rule_under(box, heavy=True)
    box, won = box.inset(0, page.heavy), signed_money(account.cents, currency)
    wide = box.w >= page.mm(120)
    if wide:
        place, box = box.cut_right(name_width(page), page.gap)
        draw_figures(canvas, place, won, points_in_words(account.halves))
    buttons, name = box.cut_right(page.unit(74), page.gap)
    small = page.small if wide else note_size(page)
    above, name = two_lines(page, name, small, page.title)
    spellings = () if wide else (f"BOX · {won}", f"BOX {signed_money(account.cents, '')}")
    canvas.text(first_to_fit(spellings, small, above.w, wide) or "BOX", above, small, wide, page.theme.muted)
    names = squeezed(f"{account.name} + {partner}", (account.name, partner), page.body, name.w, True)
    size = min(page.figure, name.h * 9 // 10)
    canvas.text(names if partner else account.name, name, size, bold=True, least=page.body)

    double, rest = buttons.cut_left(buttons.w * 42 // 100, page.gap)
    tie, last = rest.cut_left(rest.w * 42 // 100, page.gap)
    draw_pill(
        canvas, move_button(session_id, _DOUBLE_ALL, "Double all", reasons[0])._replace(style="main"), double
    )
    tied = move_button(session_id, _TIE, "Tie ×2" if ties[1] else "Tie", reasons[1])
    draw_pill(canvas, tied, tie, guard=f" ({ties[0] + 1})")
    draw_pill(
        canvas, Button("partner", "Partner", None if reasons[2] else ask_partner, why_not=reasons[2]), last
    )
    return canvas.done()


@lru_cache(maxsize=4)
def _results(
    page: Page, box: Box, stacked: bool, session_id: str, rounds_played: int, why_not: str
) -> Fragment:
    canvas = Canvas(page)
    size = label_size(page)
    halves = box.rows(2, page.gap) if stacked else box.columns(2, page.gap * 3 // 2)
    for side, title, half in zip(SIDES, ("Box wins", "Team wins"), halves, strict=True):
        label, half = half.cut_left(half.w * 22 // 100) if stacked else half.cut_top(half.h - page.button)
        canvas.text(
            title, label, page.body if stacked else page.small, True, page.theme.muted if why_not else None
        )
        places = half.columns(3, page.gap) if stacked else _by_length(page, half)
        for result, place in zip(RESULTS, places, strict=True):
            button = move_button(
                session_id, Move("win", (), side, value=result), result.capitalize(), why_not
            )
            # The same button scores the next round, which must not be what a second tap does.
            draw_pill(canvas, button, place, guard=f" (round {rounds_played + 1})", pill=False, size=size)
    return canvas.done()


def _by_length(page: Page, box: Box) -> list[Box]:
    widths = [width_of(result.capitalize(), page.small) for result in RESULTS]
    spare = (box.w - sum(widths) - 2 * page.heavy) // 3
    single, rest = box.cut_left(widths[0] + spare, page.heavy)
    return [single, *rest.cut_left(widths[1] + spare, page.heavy)]
