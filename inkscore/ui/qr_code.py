"""A link or a text as a QR code."""

from functools import lru_cache

from inkscore.ink import shapes
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.wording import gettext

_QUIET_MODULES = 4  # the blank border that a scanner needs
_LEAST_MODULE = 3  # pixels
_LONG, _MOST_BYTES = 100, 2953


@lru_cache(maxsize=1)
def _modules(content: str) -> tuple[tuple[int, ...], ...]:
    import segno

    # A long one is kept coarse by less correction, and quick by not trying all eight masks.
    error, mask = ("M", None) if len(content) < _LONG else ("L", 2)
    return tuple(map(tuple, segno.make_qr(content, error=error, mask=mask, encoding="utf-8").matrix))


def fits_qr(content: str, side: int) -> bool:
    """Tells whether a code can hold it, and be drawn in a square of that many pixels."""
    if len(content.encode()) > _MOST_BYTES:
        return False
    return (len(_modules(content)) + 2 * _QUIET_MODULES) * _LEAST_MODULE <= side


def draw_qr(canvas: Canvas, square: Box, content: str) -> None:
    """Draws the code black on white in both themes, as not every camera reads an inverted code."""
    rows = _modules(content)
    across = len(rows) + 2 * _QUIET_MODULES
    side = square.w // across
    square = square.centred(across * side, across * side)
    code = square.inset(_QUIET_MODULES * side)
    canvas.fill(square, 0xFF)
    for index, row in enumerate(shapes.modules(rows, side)):
        canvas.stamp(row, code.x, code.y + index * side, 0x00)
    canvas.describe(gettext("QR code"), code)
