"""Keeps a panel showing the latest scene, with the fewest and smallest refreshes."""

from operator import itemgetter

from PIL import Image

from inkscore.drivers.protocols import Intent, Panel
from inkscore.ink.damage import damaged_tiles
from inkscore.ink.painter import filled, paint
from inkscore.ink.policy import GHOST_BUDGET, Ghosts, Update, merged
from inkscore.ink.scene import Edges, Scene

_BAND = 128
_NEW_PAGE = 30  # tiles


class Display:
    def __init__(self, panel: Panel, slow_flash: bool = False, ghost_budget: int = GHOST_BUDGET) -> None:
        self._panel, self._slow_flash, self._ghost_budget = panel, slow_flash, ghost_budget
        self._near = panel.dpi // 8  # about 3 mm
        self._frame = filled(panel.size, 0)  # what the panel's memory holds
        self.forget()

    def forget(self) -> None:
        """The glass may show anything, so the next scene is painted whole and flashed."""
        self._scene: Scene | None = None
        if self._frame.size != self._panel.size:
            self._frame = filled(self._panel.size, 0)
        self._ghosts = Ghosts(self._panel.size, self._panel.dpi * 2 // 3, self._ghost_budget)
        self.owes_flash = False

    def show(self, scene: Scene, may_flash: bool = True) -> bool:
        """Returns whether this was a pause: a new screen, or a new chapter of one."""
        old, self._scene = self._scene, scene
        if old is None or old.paper != scene.paper:
            self._paint_whole(scene)
            return True

        tiles = damaged_tiles(old, scene, self._panel.size)
        if len(tiles) < _NEW_PAGE:
            updates = [update for tile in tiles if (update := self._repaint(scene, tile))]
        elif old.name == scene.name:
            updates = self._repaint_page(scene, tiles)
        else:
            updates = [self._replace_page(scene, tiles)]
        paused = may_flash and (old.name != scene.name or old.chapter != scene.chapter)
        if paused and (spent := self._ghosts.spent()):
            if self._slow_flash:
                self.owes_flash = True
            else:
                updates.append(Update(spent, Intent.FLASH))
        self._refresh(merged(updates, self._near) if len(updates) > 1 else updates)
        return paused

    def flash(self) -> None:
        self.owes_flash = False
        self._refresh([Update((0, 0, *self._panel.size), Intent.FLASH)])

    def _paint_whole(self, scene: Scene) -> None:
        """In bands, so that a second copy of the page is never held."""
        width, height = self._panel.size
        for top in range(0, height, _BAND):
            band = 0, top, width, min(height, top + _BAND)
            self._write(paint(scene, band), band)
        self._refresh([Update((0, 0, width, height), Intent.GREY if self._slow_flash else Intent.FLASH)])
        self.owes_flash = self._slow_flash

    def _repaint(self, scene: Scene, tile: Edges) -> Update | None:
        """Brings one tile of the panel's memory up to date, and says which pixels changed and how."""
        image = paint(scene, tile)
        pixels = image.im
        difference = pixels.chop_difference(self._frame.crop(tile))
        changed = difference.getbbox()
        if changed is None:
            return None
        x, y, _, _ = tile
        self._write(image, tile)
        # Only a grey is above zero both as it is and inverted.
        has_grey = pixels.chop_invert().chop_darker(pixels).chop_darker(difference).getbbox()
        edges = x + changed[0], y + changed[1], x + changed[2], y + changed[3]
        return Update(edges, Intent.GREY if has_grey else Intent.FAST)

    def _repaint_page(self, scene: Scene, tiles: list[Edges]) -> list[Update]:
        """One update for all. The outermost tiles set its edges, and those within need no comparing."""
        outermost = [pick(tiles, key=itemgetter(side)) for side, pick in enumerate((min, min, max, max))]
        found: list[Update] = []
        for tile in dict.fromkeys(outermost + tiles):
            if found and found[0].intent is Intent.GREY and _within(tile, found[0].edges):
                self._write(paint(scene, tile), tile)
            elif update := self._repaint(scene, tile):
                found = merged([*found, update], sum(self._panel.size))
        return found

    def _replace_page(self, scene: Scene, tiles: list[Edges]) -> Update:
        """Another screen differs wherever its marks do, so no pixel is compared."""
        for tile in tiles:
            self._write(paint(scene, tile), tile)
        lefts, tops, rights, bottoms = zip(*tiles, strict=True)
        return Update((min(lefts), min(tops), max(rights), max(bottoms)), Intent.GREY)

    def _write(self, image: Image.Image, tile: Edges) -> None:
        self._frame.paste(image.im, tile)
        self._panel.write(tile[0], tile[1], image)

    def _refresh(self, updates: list[Update]) -> None:
        for (left, top, right, bottom), intent in updates:
            self._panel.refresh((left, top, right - left, bottom - top), intent)
        for update in updates:
            self._ghosts.count(update)


def _within(inner: Edges, outer: Edges) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]
