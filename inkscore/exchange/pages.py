"""A document as one PNG, or as a PDF of A4 pages, drawn as the screens are."""

import io
import zlib
from collections.abc import Iterable

from PIL import Image
from PIL.PdfParser import PdfDict, PdfName, PdfParser

from inkscore.exchange.document import Document, Heading, Paragraph, Table
from inkscore.exchange.layout import Strip, least_width, strips_of
from inkscore.games.names import counted
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ink.painter import paint
from inkscore.ink.scene import Scene

_PICTURE = Page((1404, 1872), 226)
_LINES_IN_A_PICTURE = 80

# Laid out as a 280 dpi panel and printed at 300, which brings the type down to a printed page's size.
_PAPER = Page((2480, 3508), 280)
_PRINTED_DPI = 300


def _drawn(page: Page, size: tuple[int, int], area: Box, strips: Iterable[Strip]) -> Image.Image:
    canvas = Canvas(page)
    for strip in strips:
        box, area = area.cut_top(strip.height)
        strip.draw(canvas, box)
    return paint(Scene("export", page.theme.paper, (canvas.done(),)), (0, 0, *size))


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
    _drawn(page, (area.right + margin, area.bottom + margin), area, strips).save(file, "PNG")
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

    def pictures() -> Iterable[Image.Image]:
        for number, strips in enumerate(pages, 1):
            filler = Strip(area.h - sum(strip.height for strip in strips))
            yield _drawn(_PAPER, size, area, [*strips, filler, _footer(document.title, number, len(pages))])

    return _pdf(document.title, pictures(), len(pages))


def _pdf(title: str, pictures: Iterable[Image.Image], count: int) -> bytes:
    """Pillow's own `save` would hold every page in memory, and blur the figures with JPEG."""
    file = io.BytesIO()
    pdf = PdfParser(f=file, mode="w+b")
    pdf.info["Title"] = title
    pdf.start_writing()
    pdf.write_header()
    for _ in range(count):
        pdf.pages.append(pdf.next_object_id(0))
    pdf.write_catalog()
    for page, picture in zip(pdf.pages, pictures, strict=True):
        image = pdf.write_obj(
            None,
            stream=zlib.compress(picture.tobytes()),
            Type=PdfName("XObject"),
            Subtype=PdfName("Image"),
            Width=picture.width,
            Height=picture.height,
            ColorSpace=PdfName("DeviceGray"),
            BitsPerComponent=8,
            Filter=PdfName("FlateDecode"),
        )
        width, height = (round(side * 72 / _PRINTED_DPI) for side in picture.size)
        contents = pdf.write_obj(None, stream=b"q %d 0 0 %d 0 0 cm /picture Do Q\n" % (width, height))
        resources = PdfDict(XObject=PdfDict(picture=image))
        pdf.write_page(page, Resources=resources, MediaBox=[0, 0, width, height], Contents=contents)
    pdf.write_xref_and_trailer()
    return file.getvalue()
