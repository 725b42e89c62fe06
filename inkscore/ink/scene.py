"""What a screen is made of: marks to paint, and controls to touch."""

from collections.abc import Callable, Collection, Hashable, Iterator
from typing import Any, NamedTuple

from inkscore.ink.geometry import Box

Action = Callable[[Any], Any]
"""From one state to the next. The toolkit only carries it."""

Edges = tuple[int, int, int, int]
"""Left, top, right and bottom, as Pillow wants them."""


Piece = tuple[int, int, int, int, int, Any]
"""A mask's edges from the pen, how far the pen then moves on, and the mask as one of Pillow's core images."""


class Stencil:
    """Masks to paint through: one shape, or a line's glyphs. They are cached, so identity is equality."""

    __slots__ = ("height", "pen", "pieces", "width")

    def __init__(
        self, size: tuple[int, int], pieces: tuple[Piece, ...], pen: tuple[int, int] = (0, 0)
    ) -> None:
        self.width, self.height = size
        self.pieces = pieces
        self.pen = pen  # where it starts, from the top left corner


Mark = tuple[int, int, int, int, int, Stencil | None]
"""Edges, a grey, and the stencil that it goes through, or None to fill."""

Part = tuple[int, int, int, int, Stencil | None]
"""A mark that has no grey yet, with its edges from the corner of a shape."""


def edges_of(marks: Collection[Mark]) -> Edges:
    """Returns one rectangle around the marks, which is empty if there are none."""
    if not marks:
        return 0, 0, 0, 0
    lefts, tops, rights, bottoms, _, _ = zip(*marks, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def box_of(edges: Edges) -> Box:
    left, top, right, bottom = edges
    return Box(left, top, right - left, bottom - top)


class Control(NamedTuple):
    id: str
    label: str
    box: Box
    action: Action | None  # None when it is switched off
    why_not: str = ""  # said when it is tapped while switched off
    relabels: bool = False  # its label changes while it keeps its purpose, as a letter key's does


class Text(NamedTuple):
    text: str
    box: Box
    uncut: str = ""  # the whole of a key's label, if it had to be cut
    paragraph: Box | None = None  # all the lines, where it is one of several


class Fragment:
    """A part of a scene. One that is reused from the last scene costs nothing to compare."""

    __slots__ = ("controls", "edges", "marks", "shortcuts", "texts")

    def __init__(
        self, marks: list[Mark], controls: list[Control], texts: list[Text], shortcuts: dict[str, Action]
    ) -> None:
        self.marks, self.controls, self.texts, self.shortcuts = marks, controls, texts, shortcuts
        self.edges = edges_of(marks)


class Scene(NamedTuple):
    name: str
    paper: int
    fragments: tuple[Fragment, ...]
    # A change of name or chapter is a pause, when ghosts may be flashed away.
    chapter: Hashable = None
    # Under a dialog: painted first, and out of reach.
    backdrop: tuple[Fragment, ...] = ()

    def controls(self) -> Iterator[Control]:
        return (control for fragment in self.fragments for control in fragment.controls)

    def control_at(self, x: int, y: int, slop: int = 0) -> Control | None:
        """Returns the control under a finger or, failing that, one that it missed by at most `slop`."""
        for fragment in reversed(self.fragments):
            for control in fragment.controls:
                left, top, width, height = control.box
                if top <= y < top + height and left <= x < left + width:
                    return control
        return next((control for control in self.controls() if control.box.inset(-slop).holds(x, y)), None)

    def shortcut(self, key: str) -> Action | None:
        return next((part.shortcuts[key] for part in self.fragments if key in part.shortcuts), None)

    def keys_for(self, action: Action) -> list[str]:
        shortcuts = [part.shortcuts for part in self.fragments if part.shortcuts]
        return [key for keys in shortcuts for key, bound in keys.items() if bound == action]

    def texts(self) -> list[Text]:
        """Returns the texts that can be read, which leaves out whatever a dialog covers."""
        covers = [box_of(fragment.edges) for fragment in self.fragments]
        behind = [text for fragment in self.backdrop for text in fragment.texts]
        uncovered = [text for text in behind if not any(text.box.overlaps(cover) for cover in covers)]
        return uncovered + [text for fragment in self.fragments for text in fragment.texts]
