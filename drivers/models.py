"""Every reader that inkscore knows, one row each."""

from typing import Literal, NamedTuple

from inkscore.drivers.errors import DeviceError
from inkscore.drivers.transform import HALF_TURN, STRAIGHT, Transform
from inkscore.drivers.transform import SWAP as XY
from inkscore.drivers.transform import SWAP_MIRROR_X as MX
from inkscore.drivers.transform import SWAP_MIRROR_Y as MY

Driver = Literal["qtfb", "rm1", "mk7", "hwtcon", "inkview", "ntx", "sunxi", "plain"]


class Model(NamedTuple):
    title: str
    size: tuple[int, int]  # upright portrait
    dpi: int
    driver: Driver
    ids: str = ""  # what the firmware calls it, comma-separated
    # The rest matters only where inkscore opens the framebuffer or an event node itself.
    rotate: int | None = None  # the framebuffer's rotation as it reads back when upright
    touch: Transform = STRAIGHT
    phoenix: bool = False  # the touch dialect in which a contact of no size has lifted
    can_wait: bool = True  # False where waiting for an update times out at random
    pen: Transform | None = None  # where the pen is a sensor of its own, laid unlike the touch panel
    stylus: bool = False  # a pen is one of the touch panel's contacts

    @property
    def name(self) -> str:
        return self.title.lower().replace(" ", "-")

    @property
    def family(self) -> str:
        return self.title.split()[0]


# fmt: off
MODELS = (
    Model("reMarkable 1",              (1404, 1872), 226, "rm1",  "1.0,Prototype 1", 1, HALF_TURN, pen=MY),
    Model("reMarkable 2",              (1404, 1872), 226, "qtfb", "2.0",     pen=MY),
    Model("reMarkable Paper Pro",      (1620, 2160), 229, "qtfb", "Ferrari", pen=STRAIGHT),
    Model("reMarkable Paper Pro Move", (954, 1696),  264, "qtfb", "Chiappa", pen=STRAIGHT),
    Model("reMarkable Paper Pure",     (1404, 1872), 226, "qtfb", "Tatsu",   pen=STRAIGHT),

    # Two boards answer to the codenames "snow" and "star", so only their numbers tell them apart.
    Model("Kobo Aura H2O 2 r2", (1080, 1440), 265, "mk7",    "378",                 1, MX),
    Model("Kobo Aura 2 r2",     (758, 1024),  212, "mk7",    "379",                 3, MX, phoenix=True),
    Model("Kobo Clara HD",      (1072, 1448), 300, "mk7",    "376,nova",            3, MX),
    Model("Kobo Forma",         (1440, 1920), 300, "mk7",    "377,380,frost",       3, MX),
    Model("Kobo Libra H2O",     (1264, 1680), 300, "mk7",    "384,storm",           0, MX, can_wait=False),
    Model("Kobo Nia",           (758, 1024),  212, "mk7",    "382,luna",            3, MX, phoenix=True,
          can_wait=False),
    Model("Kobo Libra 2",       (1264, 1680), 300, "mk7",    "388,io",              1, XY, can_wait=False),
    Model("Kobo Clara 2E",      (1072, 1448), 300, "mk7",    "386,goldfinch",       3, MX, can_wait=False),
    Model("Kobo Elipsa 2E",     (1404, 1872), 227, "hwtcon", "389,condor",          1, MY, stylus=True),
    Model("Kobo Clara BW",      (1072, 1448), 300, "hwtcon", "391,395,691,spaBW,spaBWTPV", 3, MX),
    Model("Kobo Clara Colour",  (1072, 1448), 300, "hwtcon", "393,693,spaColour",   3, MX),
    Model("Kobo Libra Colour",  (1264, 1680), 300, "hwtcon", "390,690,monza",       1, MY, stylus=True),

    # Known so that they can be refused by name.
    Model("Kobo Touch",         (600, 800),   167, "ntx",    "310,320,trilogy"),
    Model("Kobo Mini",          (600, 800),   200, "ntx",    "340,pixie"),
    Model("Kobo Glo",           (758, 1024),  212, "ntx",    "330,kraken"),
    Model("Kobo Aura HD",       (1080, 1440), 265, "ntx",    "350,dragon"),
    Model("Kobo Aura",          (758, 1024),  212, "ntx",    "360,phoenix"),
    Model("Kobo Aura H2O",      (1080, 1440), 265, "ntx",    "370,dahlia"),
    Model("Kobo Glo HD",        (1072, 1448), 300, "ntx",    "371,alyssum"),
    Model("Kobo Touch 2",       (600, 800),   167, "ntx",    "372,pika"),
    Model("Kobo Aura One",      (1404, 1872), 300, "ntx",    "373,381,daylight"),
    Model("Kobo Aura H2O 2",    (1080, 1440), 265, "ntx",    "374"),
    Model("Kobo Aura 2",        (758, 1024),  212, "ntx",    "375"),
    Model("Kobo Elipsa",        (1404, 1872), 227, "sunxi",  "387,europa"),
    Model("Kobo Sage",          (1440, 1920), 300, "sunxi",  "383,cadmus"),

    # InkView reports its own canvas. These rows size the simulator, and give the density where firmware
    # does not: by size, or by id where another model of that size is denser.
    Model("PocketBook Basic Touch",     (600, 800),   167, "inkview"),
    Model("PocketBook Touch Lux",       (758, 1024),  212, "inkview"),
    Model("PocketBook Basic Lux 4",     (758, 1024),  212, "inkview"),
    Model("PocketBook Verse",           (758, 1024),  212, "inkview"),
    Model("PocketBook Touch HD",        (1072, 1448), 300, "inkview"),
    Model("PocketBook Verse Pro",       (1072, 1448), 300, "inkview"),
    Model("PocketBook Color",           (1072, 1448), 300, "inkview"),
    Model("PocketBook Era",             (1264, 1680), 300, "inkview"),
    Model("PocketBook InkPad 2",        (1200, 1600), 250, "inkview"),
    Model("PocketBook InkPad 3",        (1404, 1872), 300, "inkview"),
    Model("PocketBook InkPad 4",        (1404, 1872), 300, "inkview"),
    Model("PocketBook InkPad Color",    (1404, 1872), 300, "inkview"),
    Model("PocketBook InkPad Lite",     (825, 1200),  150, "inkview"),
    Model("PocketBook InkPad X",        (1404, 1872), 227, "inkview", "1040"),
    Model("PocketBook InkPad One",      (1404, 1872), 226, "inkview", "1030"),
)
# fmt: on

REFUSED_DRIVERS = {
    "ntx": "its board is older than Mark 7 (2018)",
    "sunxi": "its Allwinner display controller has no driver here",
}

DEFAULT_PANEL = "remarkable-2"
DPI_RANGE = range(72, 601)
LONGEST_SIDE = 4096


def bare_name(text: str) -> str:
    """A model's name without its letter case and punctuation, in which owners differ."""
    return "".join(filter(str.isalnum, text)).casefold()


def model_named(text: str) -> Model | None:
    """The model with that name or title, in any letter case and with any punctuation."""
    wanted = bare_name(text)
    return next((model for model in MODELS if bare_name(model.title) == wanted), None)


def model_with_id(family: str, firmware_id: str) -> Model | None:
    found = (m for m in MODELS if m.family == family and firmware_id and firmware_id in m.ids.split(","))
    return next(found, None)


def no_such_model(text: str) -> str:
    from difflib import get_close_matches

    close = get_close_matches(text.lower()[:60], [model.name for model in MODELS], cutoff=0.4)
    return f"there is no model {text[:60]!r}; try {', '.join(close) or DEFAULT_PANEL}"


def simulated_geometry(text: str | None = None) -> tuple[tuple[int, int], int]:
    """Size and dpi for `--panel`: a model's name, or a form like 1404x1872@226."""
    text = DEFAULT_PANEL if text is None else text
    if model := model_named(text):
        return model.size, model.dpi
    size, _, density = text.lower().replace("×", "x").partition("@")
    try:
        width, height = map(int, size.split("x"))
        dpi = int(density)
    except ValueError:
        raise DeviceError(f"--panel: {no_such_model(text)}, or a size like 1404x1872@226") from None
    if dpi not in DPI_RANGE:
        raise DeviceError(f"--panel: the dpi must be from {DPI_RANGE[0]} to {DPI_RANGE[-1]}")
    if not 0 < min(width, height) <= max(width, height) <= LONGEST_SIDE:
        raise DeviceError(f"--panel: each side must be 1 to {LONGEST_SIDE} pixels")
    return (width, height), dpi
