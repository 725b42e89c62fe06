"""A document as one PNG, or as a PDF of A4 pages, drawn as the screens are."""

import io
from collections.abc import Iterable

from inkscore.exchange.document import Document, Heading, Paragraph, Table
from inkscore.exchange.layout import Strip, least_width, strips_of
from inkscore.exchange.pdf import write_pdf
from inkscore.games.names import counted
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ink.painter import paint
from inkscore.ink.scene import Scene

_PICTURE = Page((1404, 1872), 226)
_LINES_IN_A_PICTURE = 80

# Laid out as a 560 dpi panel and printed at 600, which brings the type down to a printed page's size.
_PAPER = Page((4960, 7016), 560)
_PRINTED_DPI = 600


def _stacked(page: Page, area: Box, strips: Iterable[Strip]) -> Scene:
    canvas = Canvas(page)
    for strip in strips:
        box, area = area.cut_top(strip.height)
        strip.draw(canvas, box)
    return Scene("export", page.theme.paper, (canvas.done(),))


def _abridged(document: Document) -> Document:
    """A picture as tall as a thousand rounds opens nowhere, so a long table shows its end."""
    parts: list[Heading | Paragraph | Table] = []
    for part in document.parts:
        if isinstance(part, Table) and len(part.lines) > _LINES_IN_A_PICTURE:
            start = len(part.lines) - _LINES_IN_A_PICTURE
            start += part.lines[start].kind == "sum"
            hidden = counted(sum(line.kind == "plain" for line in part.lines[:start]), "earlier row")
            parts += [
                part._replace(lines=part.lines[start:]),
                Paragraph(f"Not shown: {hidden}. The PDF has all."),
            ]
        else:
            parts.append(part)
    return document._replace(parts=tuple(parts))


def as_png(document: Document) -> bytes:
    page, margin = _PICTURE, _PICTURE.unit(7)
    width = max(page.size[0] - 2 * margin, least_width(document, page))
    strips = list(strips_of(_abridged(document), page, width))
    area = Box(margin, margin, width, sum(strip.height for strip in strips))
    file = io.BytesIO()
    paint(_stacked(page, area, strips), (0, 0, area.right + margin, area.bottom + margin)).save(file, "PNG")
    return file.getvalue()


def _paginated(strips: Iterable[Strip], height: int) -> list[list[Strip]]:
    pages: list[list[Strip]] = [[]]
    room, joined = height, []
    for strip in strips:
        joined.append(strip)
        if strip.joins_next:
            continue
        if sum(each.height for each in joined) > room:
            joined = [*filter(None, [joined[0].heading]), *joined]
            pages.append([])
            room = height
        pages[-1] += joined
        room -= sum(each.height for each in joined)
        joined = []
    pages[-1] += joined
    return pages


def _footer(title: str, number: int, pages: int) -> Strip:
    def draw(canvas: Canvas, box: Box) -> None:
        right, left = box.cut_right(box.w // 4)
        canvas.text(title, left, _PAPER.small, tone=canvas.theme.muted)
        canvas.text(f"Page {number} of {pages}", right, _PAPER.small, tone=canvas.theme.muted, align="right")

    return Strip(_PAPER.unit(12), draw)


def as_pdf(document: Document) -> bytes:
    margin = _PAPER.mm(18)
    is_wide = least_width(document, _PAPER) > _PAPER.size[0] - 2 * margin
    size = _PAPER.size[::-1] if is_wide else _PAPER.size
    area = Box(0, 0, *size).inset(margin)
    pages = _paginated(strips_of(document, _PAPER, area.w), area.h)

    def scenes() -> Iterable[Scene]:
        for number, strips in enumerate(pages, 1):
            filler = Strip(area.h - sum(strip.height for strip in strips))
            yield _stacked(_PAPER, area, [*strips, filler, _footer(document.title, number, len(pages))])

    return write_pdf(document.title, scenes(), len(pages), size, _PRINTED_DPI)
