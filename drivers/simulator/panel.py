"""A panel with no hardware that is as unforgiving as the real thing."""

from PIL import Image

from inkscore.drivers.protocols import Intent, Region

WAVEFORM_SECONDS = {Intent.FAST: 0.26, Intent.GREY: 0.45, Intent.FLASH: 0.45}

_SIXTEEN_LEVELS = [(value >> 4) * 17 for value in range(256)]
_PURE = [255 if value in (0, 255) else 0 for value in range(256)]


def in_sixteen_greys(pixels: Image.Image) -> Image.Image:
    return pixels.point(_SIXTEEN_LEVELS)


def develop(glass: Image.Image, pixels: Image.Image, at: tuple[int, int], intent: Intent) -> None:
    """Drive the glass towards `pixels`. A fast waveform cannot make grey, so it leaves those alone."""
    levels = in_sixteen_greys(pixels)
    glass.paste(levels, at, levels.point(_PURE) if intent is Intent.FAST else None)


def check_region(region: Region, size: tuple[int, int]) -> None:
    x, y, width, height = region
    if not (0 <= x < x + width <= size[0] and 0 <= y < y + height <= size[1]):
        raise ValueError(f"{region} is not on a panel of {size}")


class SimulatedPanel:
    """The glass shows only what was refreshed, so a forgotten or wrong refresh is visible."""

    def __init__(self, size: tuple[int, int], dpi: int) -> None:
        self.dpi = dpi
        self.resize(size)

    def resize(self, size: tuple[int, int]) -> None:
        self.size = size
        self.memory = Image.new("L", size, 255)
        self.glass = Image.new("L", size, 255)

    def write(self, x: int, y: int, pixels: Image.Image) -> None:
        check_region((x, y, *pixels.size), self.size)
        self.memory.paste(pixels, (x, y))

    def fill(self, region: Region, grey: int) -> None:
        check_region(region, self.size)
        x, y, width, height = region
        self.memory.paste(grey, (x, y, x + width, y + height))

    def refresh(self, region: Region, intent: Intent) -> None:
        check_region(region, self.size)
        x, y, width, height = region
        develop(self.glass, self.memory.crop((x, y, x + width, y + height)), (x, y), intent)

    def close(self) -> None:
        """Nothing is held, and e-ink keeps its picture."""
