"""Scenes as the pages of a PDF.

A page lists its marks: rules are rectangles, and each word or figure is a stencil that the file holds once.
As a picture, a page would take five times the room.
"""

import io
import zlib
from collections.abc import Iterable
from hashlib import blake2s

from PIL import Image
from PIL.PdfParser import IndirectReference, PdfDict, PdfName, PdfParser

from inkscore.ink.painter import paint
from inkscore.ink.scene import Fragment, Scene, Stencil

_POINTS_PER_INCH = 72


def write_pdf(title: str, scenes: Iterable[Scene], count: int, size: tuple[int, int], dpi: int) -> bytes:
    """`count` scenes on white paper, each `size` pixels."""
    file = io.BytesIO()
    pdf = PdfParser(f=file, mode="w+b")
    pdf.info["Title"] = title
    pdf.start_writing()
    pdf.write_header()
    for _ in range(count):
        pdf.pages.append(pdf.next_object_id(0))
    pdf.write_catalog()
    scale = _POINTS_PER_INCH / dpi
    masks: dict[bytes, IndirectReference] = {}
    for page, scene in zip(pdf.pages, scenes, strict=True):
        steps, used = [f"{scale} 0 0 {scale} 0 0 cm"], {}
        for left, top, right, bottom, tone, stencil in (
            mark for fragment in scene.fragments for mark in fragment.marks
        ):
            place = f"{tone / 255:.3f} g {right - left} 0 0 {bottom - top} {left} {size[1] - bottom} cm"
            if stencil:
                mask = _written_mask(pdf, stencil, masks)
                used[f"M{mask.object_id}"] = mask
                steps.append(f"q {place} /M{mask.object_id} Do Q")
            else:
                steps.append(f"q {place} 0 0 1 1 re f Q")
        pdf.write_page(
            page,
            Resources=PdfDict(XObject=PdfDict(used)),
            MediaBox=[0, 0, *(round(side * scale) for side in size)],
            Contents=_written_stream(pdf, "\n".join(steps).encode()),
        )
    pdf.write_xref_and_trailer()
    return file.getvalue()


def _written_mask(
    pdf: PdfParser, stencil: Stencil, masks: dict[bytes, IndirectReference]
) -> IndirectReference:
    edges = 0, 0, stencil.width, stencil.height
    black_on_white = Scene("stencil", 255, (Fragment([(*edges, 0, stencil)], [], [], {}),))
    bits = paint(black_on_white, edges).convert("1", dither=Image.Dither.NONE).tobytes()
    key = blake2s(b"%d " % stencil.width + bits).digest()
    if key not in masks:
        masks[key] = _written_stream(
            pdf, bits, Subtype=PdfName("Image"), ImageMask=True, Width=stencil.width, Height=stencil.height
        )
    return masks[key]


def _written_stream(pdf: PdfParser, content: bytes, **entries: object) -> IndirectReference:
    return pdf.write_obj(None, stream=zlib.compress(content), Filter=PdfName("FlateDecode"), **entries)
