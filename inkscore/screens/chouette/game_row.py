"""One opponent's row in a round: name, cube, what the game waits for, and the moves that are legal in it."""

from functools import lru_cache, partial
from typing import NamedTuple

from inkscore.games.chouette import words
from inkscore.games.chouette.legal import acting_side
from inkscore.games.chouette.money import signed_money
from inkscore.games.chouette.state import Matchup, Offer, Round
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment
from inkscore.screens.base import State
from inkscore.screens.chouette.recording import Move, move_button
from inkscore.screens.chouette.rows import (
    draw_pill,
    first_to_fit,
    heading_size,
    note_size,
    squeezed,
    two_lines,
)
from inkscore.screens.widgets import Button

# A row has four places. No move shares one with a move that can follow it, so a second tap records nothing.
_PLACES = {
    **dict.fromkeys(("double", "redouble", "raccoon", "stand"), 0),
    **dict.fromkeys(("take", "accept"), 1),
    **dict.fromkeys(("pass", "decline", "fold"), 2),
    **dict.fromkeys(("beaver", "offer"), 3),
}
_SHORT_ROLES = {"Captain": "capt.", "Acting captain": "acting", "Partner": "partner", "Crew": ""}


class GameRow(NamedTuple):
    """All that a row shows. One that is unchanged is not drawn again."""

    session_id: str
    box: str
    game: Matchup
    role: str
    cents: int
    currency: str
    status: str
    asked: str  # whose answer is awaited here, in a few words
    moves: tuple[Move, ...]


def row_of(
    session_id: str, played: Round, game: Matchup, cents: int, currency: str, legal: list[Move]
) -> GameRow:
    moves = tuple(
        move
        for move in legal
        if move.names == (game.name,) and move.verb in _PLACES and move.side != "player"
    )
    sides = [acting_side(game, move) for move in moves if move.verb in ("take", "accept", "stand")]
    asked = "" if not sides else "Box to answer" if sides[0] == "box" else "To answer"
    role, status = words.role(played, game.name), words.status(played, game)
    return GameRow(session_id, played.box, game, role, cents, currency, status, asked, moves)


def _place_of(game: Matchup, verb: str) -> int:
    after_standing = verb == "raccoon" and game.held > 1
    return 3 if after_standing or (verb == "stand" and not game.pending) else _PLACES[verb]


def roomy_height(page: Page) -> int:
    """Of a row that has its status on a line above its buttons."""
    return page.button + page.small * 4 // 3 + page.gap


def _is_wide(page: Page) -> bool:
    return page.area.w > page.mm(110)


def label_size(page: Page) -> int:
    return page.body if _is_wide(page) else page.small


def name_width(page: Page) -> int:
    return page.area.w * 24 // 100


def _ask_about_game(session_id: str, name: str, state: State) -> State:
    from inkscore.screens.chouette.asks import ask_about_game

    return ask_about_game(session_id, name, state)


def _ask_offer(session_id: str, name: str, state: State) -> State:
    from inkscore.screens.chouette.asks import ask_offer

    return ask_offer(session_id, name, state)


@lru_cache(maxsize=48)
def game_row(page: Page, box: Box, row: GameRow) -> Fragment:
    canvas, game = Canvas(page), row.game
    canvas.rule_under(box)
    roomy = box.h >= roomy_height(page)
    label, box = box.cut_left(name_width(page))
    side = min(page.unit(13), page.area.w // 11, box.h - page.gap)
    cube, box = box.cut_left(side, page.margin if roomy and _is_wide(page) else page.gap)
    if game.ending:
        label = label.union(cube)
    else:
        # A high cube grows into the name's room, so that no button moves.
        needed = width_of(_face(game), page.least_figure, True) + 2 * page.heavy + page.gap // 2
        cube, label = label.union(cube).cut_right(max(side, needed))
    _draw_name(canvas, label.cut_right(page.gap // 2)[1], row, roomy)
    if game.ending:
        _draw_status(canvas, box, row)
        return canvas.done()
    canvas.control(
        f"game:{game.name}", game.name, label.union(cube), partial(_ask_about_game, row.session_id, game.name)
    )
    _draw_cube(canvas, cube.centred(h=side), game)

    if roomy:
        block = box.centred(h=min(box.h - page.gap // 2, roomy_height(page) + page.gap))
        line, box = block.cut_top(page.small * 3 // 2)
        _draw_status(canvas, line, row)
    places, moves = _places(page, box), {_place_of(game, move.verb): move for move in row.moves}
    if not roomy and game.offer:
        moves.pop(0, None)  # the terms matter more, and the game's dialog has the double
        canvas.figure(_terms(game.offer), places[0], page.small, bold=True, align="centre")
    elif not roomy and 1 not in moves and 2 not in moves:
        free = places[0 in moves].union(places[2 if 3 in moves else 3])
        _draw_status(canvas, free.cut_left(page.gap // 2)[1], row)
    for at, move in moves.items():
        draw_pill(canvas, _button(page, row, move, places[at].w), places[at], size=label_size(page))
    return canvas.done()


def _draw_status(canvas: Canvas, box: Box, row: GameRow) -> None:
    page, bold = canvas.page, bool(row.asked)
    status = squeezed(row.status, (row.box, row.game.name), page.small, box.w, bold)
    canvas.text(status, box, page.small, bold, None if bold else page.theme.muted, least=page.small * 7 // 8)


def _terms(offer: Offer) -> str:
    if not offer.points:
        return "A push"
    box_pays = (offer.points > 0) == (offer.side == "box")
    return f"{'Box pays' if box_pays else 'Pays box'} {abs(offer.points)}"


def _places(page: Page, box: Box) -> list[Box]:
    gap = page.gap * 2 // 3 if box.w < page.mm(80) else page.gap
    first, rest = box.cut_left(box.w * 34 // 100, gap)
    return [first, *rest.columns(3, gap)]


def _button(page: Page, row: GameRow, move: Move, width: int) -> Button:
    if move.verb == "offer":
        return Button(f"settle:{move.name}", "Settle", partial(_ask_offer, row.session_id, move.name))
    label = move.verb.capitalize()
    if move.verb in ("double", "redouble"):
        named = f"{move.name if move.verb == 'double' else row.box} doubles"
        short = "Doubles" if move.verb == "double" else "Box doubles"
        label = named if width_of(named, label_size(page)) <= width - 2 * page.gap else short
    return move_button(row.session_id, move, label)


def _draw_name(canvas: Canvas, box: Box, row: GameRow, roomy: bool) -> None:
    """The role goes before the money where there is room, and otherwise after the name."""
    page, out, muted = canvas.page, bool(row.game.ending), canvas.theme.muted
    size, small = heading_size(page, box), note_size(page)
    name, under = two_lines(page, box, size, small)
    won, note = signed_money(row.cents, row.currency), ""
    if row.asked and not roomy:
        canvas.text(row.asked, under, page.small, bold=True, least=page.small * 3 // 4)
    else:
        note = first_to_fit([f"{row.role.removesuffix(' captain')} · {won}"] * _is_wide(page), small, box.w)
        alone = first_to_fit([won, signed_money(row.cents, "")], small, box.w)
        canvas.figure(note or alone, under, small, tone=muted, align="left")
    role = "" if note else _SHORT_ROLES[row.role]
    room = name.cut_right(width_of(role, page.small), page.gap // 2 if role else 0)[1]
    drawn = canvas.text(row.game.name, room, size, not out, muted if out else None, least=page.small)
    canvas.text(role, name.cut_left(drawn.w, page.gap // 2)[1], page.small, tone=muted)


def _face(game: Matchup) -> str:
    return str(2 * game.cube if game.pending else game.cube)


def _draw_cube(canvas: Canvas, box: Box, game: Matchup) -> None:
    """A cube that waits for an answer is solid, and shows the value on offer."""
    page = canvas.page
    if game.pending:
        canvas.slab(box, page.radius * 3 // 4)
    else:
        canvas.frame(box, page.radius * 3 // 4, page.heavy if game.owner else page.hairline)
    size, tone = max(box.h * 11 // 20, page.least_figure), page.theme.paper if game.pending else None
    canvas.figure(
        _face(game), box.inset(page.heavy, 0), size, bool(game.owner or game.pending), tone, "centre"
    )
