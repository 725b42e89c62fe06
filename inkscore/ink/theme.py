"""The greys. Both themes keep one order of contrast: ink, muted, faint, rule."""

from typing import NamedTuple


class Theme(NamedTuple):
    paper: int
    ink: int
    muted: int
    faint: int  # the label of a control that is switched off
    rule: int
    solid: int  # the opposite of paper, which is all that a fast refresh can draw


LIGHT = Theme(paper=0xFF, ink=0x10, muted=0x48, faint=0x88, rule=0xB0, solid=0x00)
DARK = Theme(paper=0x00, ink=0xEF, muted=0xB8, faint=0x80, rule=0x58, solid=0xFF)
