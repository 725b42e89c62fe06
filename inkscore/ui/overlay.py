"""Lays a dialog over the screen beneath it."""

from inkscore.ink.canvas import Canvas
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment, Scene


def overlaid(dialog: Scene, beneath: tuple[Fragment, ...], page: Page) -> Scene:
    """Puts the dialog on a band of paper, which hides each paragraph and control wholly or not at all.

    The band runs right across the page, or the end of a figure could show beside it and read as another.
    """
    drawn = [fragment.edges for fragment in dialog.fragments if fragment.marks]
    top = min(edges[1] for edges in drawn) - page.gap // 2
    bottom = max(edges[3] for edges in drawn) + page.gap // 2
    spans = {(start, end) for part in beneath for _, start, _, end, _, stencil in part.marks if stencil}
    boxes = [text.paragraph or text.box for part in beneath for text in part.texts]
    boxes += [control.box for part in beneath for control in part.controls]
    spans |= {(box.y, box.bottom) for box in boxes}
    for start, end in sorted(spans, key=lambda span: -span[1]):
        if start < top < end:
            top = start
    for start, end in sorted(spans):
        if start < bottom < end:
            bottom = end
    band = Canvas(page)
    band.fill((0, top, page.box.w, bottom - top), page.theme.paper)
    backdrop = tuple(_outside(part, top, bottom) for part in beneath)
    return dialog._replace(fragments=(band.done(), *dialog.fragments), backdrop=backdrop)


def _outside(part: Fragment, top: int, bottom: int) -> Fragment:
    """Leaves out the marks that the band hides, which need no painting."""
    marks = [mark for mark in part.marks if mark[1] < top or bottom < mark[3]]
    return part if len(marks) == len(part.marks) else Fragment(marks, part.controls, part.texts, {})
