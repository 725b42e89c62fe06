"""Keeps a panel showing the latest scene, with the fewest and smallest refreshes."""

from PIL import Image, ImageChops

from inkscore.drivers.protocols import Intent, Panel
from inkscore.ink.damage import damaged_tiles
from inkscore.ink.painter import paint
from inkscore.ink.policy import GHOST_BUDGET, Ghosts, Update, merged
from inkscore.ink.scene import Edges, Scene


class Display:
    def __init__(self, panel: Panel, slow_flash: bool = False, ghost_budget: int = GHOST_BUDGET) -> None:
        self._panel, self._slow_flash, self._ghost_budget = panel, slow_flash, ghost_budget
        self._near = panel.dpi // 8  # about 3 mm
        self.forget()

    def forget(self) -> None:
        """The glass may show anything, so the next scene is painted whole and flashed."""
        self._scene: Scene | None = None
        self._ghosts = Ghosts(self._panel.size, self._panel.dpi * 2 // 3, self._ghost_budget)
        self.owes_flash = False

    def show(self, scene: Scene, may_flash: bool = True) -> bool:
        """Returns whether this was a pause: a new screen, or a new chapter of one."""
        old, self._scene = self._scene, scene
        if old is None or old.paper != scene.paper:
            whole = (0, 0, *self._panel.size)
            pixels = paint(scene, whole)
            self._panel.write(0, 0, pixels)
            self._refresh([Update(whole, Intent.GREY if self._slow_flash else Intent.FLASH)])
            self._frame = pixels.copy()
            self.owes_flash = self._slow_flash
            return True

        updates = []
        for tile in damaged_tiles(old, scene, self._panel.size):
            if update := self._repaint(scene, tile):
                updates.append(update)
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

    def _repaint(self, scene: Scene, tile: Edges) -> Update | None:
        """Brings one tile of the panel's memory up to date, and says which pixels changed and how."""
        pixels = paint(scene, tile)
        difference = ImageChops.difference(pixels, self._frame.crop(tile))
        changed = difference.getbbox()
        if changed is None:
            return None
        x, y = tile[:2]
        self._frame.paste(pixels, tile)
        self._panel.write(x, y, pixels)
        edges = x + changed[0], y + changed[1], x + changed[2], y + changed[3]
        return Update(edges, Intent.FAST if _two_tone(pixels, difference) else Intent.GREY)

    def _refresh(self, updates: list[Update]) -> None:
        for (left, top, right, bottom), intent in updates:
            self._panel.refresh((left, top, right - left, bottom - top), intent)
        for update in updates:
            self._ghosts.count(update)


def _two_tone(pixels: Image.Image, changed: Image.Image) -> bool:
    return not any(pixels.histogram(changed)[1:255])
