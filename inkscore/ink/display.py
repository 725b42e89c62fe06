"""Keeps a panel showing the latest scene, with the fewest and smallest refreshes."""

from operator import itemgetter

from PIL import Image

from inkscore.drivers.protocols import Intent, Panel
from inkscore.ink.damage import changed_marks, damaged_tiles, extent, inked_tiles
from inkscore.ink.painter import Frame, paint
from inkscore.ink.policy import GHOST_BUDGET, Ghosts, Update, joined, merged, within
from inkscore.ink.scene import Edges, Fragment, Scene, box_of

_NEW_PAGE = 40  # tiles


class Display:
    def __init__(self, panel: Panel, slow_flash: bool = False, ghost_budget: int = GHOST_BUDGET) -> None:
        self._panel, self._slow_flash, self._ghost_budget = panel, slow_flash, ghost_budget
        self._frame = Frame(panel.size)
        self.forget()

    def forget(self) -> None:
        """Forgets what the panel shows, so that the next scene is painted whole and flashed."""
        self._scene: Scene | None = None
        if self._frame.size != self._panel.size:
            self._frame = Frame(self._panel.size)
        self._near = self._panel.dpi // 8  # about 3 mm
        self._ghosts = Ghosts(self._panel.size, self._panel.dpi * 2 // 3, self._ghost_budget)
        self._owes_flash = False

    def show(self, scene: Scene, pause: bool = False, turned: bool = False) -> None:
        """Refreshes what has changed. At a pause, such as a new screen, it also flashes ghosts away."""
        old, self._scene = self._scene, scene
        if old is None or old.paper != scene.paper:
            self._paint_whole(scene)
            return

        marks, page = changed_marks(old, scene), (0, 0, *self._panel.size)
        is_new_page = turned or old.name != scene.name
        tiles = [] if is_new_page else damaged_tiles(marks, page)
        # A tile of half the page comes of a dialog that has moved, and would be slow to compare.
        if is_new_page or any(2 * (x1 - x0) * (y1 - y0) > page[2] * page[3] for x0, y0, x1, y1 in tiles):
            updates = [self._replace_page(scene, area)] if (area := extent(marks, page)) else []
        elif len(tiles) < _NEW_PAGE:
            updates = [update for tile in tiles if (update := self._repaint(scene, tile))]
        else:
            updates = [update for part in self._parts(tiles) for update in self._repaint_part(scene, part)]
        if pause and not self._slow_flash:
            updates = [*map(self._ghosts.cleaning, updates), *self._ghosts.spent()]
        width, height = self._panel.size
        self._refresh(merged(updates, self._near, waste=width * height // 25))

    def add(self, fragment: Fragment) -> None:
        """Shows one more fragment on top of the last scene, with no comparing of scenes. It is for live ink.

        The next scene wipes it, unless that holds it too.
        """
        assert self._scene is not None
        self._scene = self._scene._replace(fragments=(*self._scene.fragments, fragment))
        tile = extent(fragment.marks, (0, 0, *self._frame.size))
        if tile and (update := self._repaint(self._scene, tile)):
            # Ink on paper leaves no ghost. Wiping it does, and is counted then.
            self._panel.refresh(box_of(update.edges), update.intent)

    @property
    def needs_cleaning(self) -> bool:
        return self._owes_flash or self._ghosts.are_spent()

    def clean(self) -> None:
        """Flashes ghosts away, in an idle moment. Where any flash is slow, it takes in the whole page."""
        if self._slow_flash:
            self.flash()
        else:
            self._refresh(self._ghosts.spent())

    def flash(self) -> None:
        self._owes_flash = False
        self._refresh([Update((0, 0, *self._panel.size), Intent.FLASH)])

    def _paint_whole(self, scene: Scene) -> None:
        page = 0, 0, *self._panel.size
        self._replace_page(scene, page)
        self._refresh([Update(page, Intent.GREY if self._slow_flash else Intent.FLASH)])
        self._owes_flash = self._slow_flash

    def _repaint(self, scene: Scene, tile: Edges) -> Update | None:
        """Brings one tile of the panel's memory up to date, and says which pixels changed and how."""
        image = paint(scene, tile)
        change = self._frame.compare(image, tile)
        if change is None:
            return None
        self._write(image, tile)
        edges, has_grey = change
        return Update(edges, Intent.GREY if has_grey else Intent.FAST)

    def _parts(self, tiles: list[Edges]) -> list[list[Edges]]:
        """Groups the tiles from top to bottom, parting them wherever a wide band of the page is unchanged."""
        parts: list[list[Edges]] = []
        reach = -1
        for tile in sorted(tiles, key=itemgetter(1)):
            if tile[1] > reach:
                parts.append([])
            parts[-1].append(tile)
            reach = max(reach, tile[3] + 3 * self._near)
        return parts

    def _repaint_part(self, scene: Scene, tiles: list[Edges]) -> list[Update]:
        """Repaints the tiles as one update. The outermost set its edges, so the rest need no comparing."""
        outermost = [pick(tiles, key=itemgetter(side)) for side, pick in enumerate((min, min, max, max))]
        found: list[Update] = []
        for tile in dict.fromkeys(outermost + tiles):
            if found and found[0].intent is Intent.GREY and within(tile, found[0].edges):
                self._write(paint(scene, tile), tile)
            elif update := self._repaint(scene, tile):
                found = [joined(found[0], update) if found else update]
        return found

    def _replace_page(self, scene: Scene, area: Edges) -> Update:
        """Paints the area without comparing pixels, since another page differs wherever its marks do."""
        self._panel.fill(box_of(area), scene.paper)
        tiles = inked_tiles(scene, area)
        if 2 * (area[3] - area[1]) < self._frame.size[1]:  # A dialog is not worth painting the whole page.
            self._frame.fill(area, scene.paper)
            for tile in tiles:
                self._write(paint(scene, tile), tile)
        else:
            self._frame.paint(scene)
            for tile in tiles:
                self._panel.write(tile[0], tile[1], self._frame.read(tile))
        return Update(area, Intent.GREY)

    def _write(self, image: Image.Image, tile: Edges) -> None:
        self._frame.write(image, tile)
        self._panel.write(tile[0], tile[1], image)

    def _refresh(self, updates: list[Update]) -> None:
        for update in updates:
            self._panel.refresh(box_of(update.edges), update.intent)
        for update in updates:
            self._ghosts.count(update)
