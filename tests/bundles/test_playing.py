"""Each zip, unpacked and started as its owner would, under emulation and against a stand-in."""

import json
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
from PIL import ImageChops, ImageFilter

from tests.bundles.standins.kernel import ABS, BOARDS, KEY, POWER, SYN, TRACKING, X, Y
from tests.bundles.standins.readers import SERIAL, Kobo, PocketBook, Remarkable, StandAloneRemarkable
from tests.bundles.standins.system import eventually
from tests.bundles.twin import Game, Twin
from tools.bundling.emulate import unpack
from tools.bundling.targets import TARGETS, python_command


def appload(machine, size, dpi, bits, old=False):
    reader = Remarkable(f"reMarkable {machine}")
    reader.attach_appload(size, bits, old)
    return reader, {32: "remarkable", 64: "remarkable-pro"}[bits], dpi


def stand_alone(machine="reMarkable 1.0"):
    reader = StandAloneRemarkable(machine)
    reader.attach_kernel("reMarkable 1.0")
    return reader, "remarkable", 226


def kobo(model, board=None):
    reader = Kobo(model)
    reader.attach_kernel(board or model)
    return reader, "kobo", BOARDS[board or model].dpi


def pocketbook(abi, dpi, **firmware):
    reader = PocketBook(abi)
    reader.attach_inkview(get_screen_dpi=dpi, **firmware)
    return reader, "pocketbook", dpi


READERS = {
    "remarkable-1": stand_alone,
    "remarkable-2": lambda: appload("2.0", (1404, 1872), 226, 32),
    "remarkable-paper-pro": lambda: appload("Ferrari", (1620, 2160), 229, 64),
    "kobo-clara-bw": lambda: kobo("391"),
    "kobo-nia": lambda: kobo("382"),
    "pocketbook-basic-touch": lambda: pocketbook(
        "soft", 167, size=(600, 800), old=True, GetDeviceModel="PB624"
    ),
    "pocketbook-hard-float-colour": lambda: pocketbook("hard", 300, size=(1072, 1448), depth=24),
}
OTHERS = {
    "remarkable-1-old-appload": lambda: appload("1.0", (1404, 1872), 226, 32, old=True),
    "remarkable-paper-pro-move": lambda: appload("Chiappa", (954, 1696), 264, 64),
    "kobo-forma": lambda: kobo("377"),
    "kobo-libra-2": lambda: kobo("388"),
    "kobo-libra-colour": lambda: kobo("390"),
}
HANDING_BACK = {StandAloneRemarkable: ["stop xochitl", "start xochitl"], Kobo: ["nickel ended", "reboot"]}
ROUND = [
    ["new"],
    ["players"],
    ["char:a", "char:l", "add", "char:b", "char:o"],
    ["done"],
    ["start"],
    ["key:5", "key:7", "key:next", "key:sign", "key:4", "key:0"],
    ["key:main"],
]


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def install(zip_for, cleanup):
    def install(reader, device):
        cleanup.callback(reader.close)
        unpack(zip_for(device), reader.path(reader.drive))
        reader.emulate_app()
        return reader

    return install


@pytest.fixture
def begin(install, zip_for, cleanup, tmp_path):
    def begin(reader, device, dpi):
        install(reader, device)
        unpack(zip_for(device), tmp_path / "zip")
        python = python_command(TARGETS[device].processor, tmp_path / "zip" / TARGETS[device].folder)
        twin = cleanup.enter_context(closing(Twin(python, reader.screen.glass.picture.size, dpi, tmp_path)))
        game = Game(reader, twin, tmp_path)
        game.start()
        return game

    return begin


def assert_handed_back(game, status=0):
    assert game.job.wait() == status, game.reader.log()
    eventually(lambda: game.reader.journal() == HANDING_BACK.get(type(game.reader), []), "the reader")
    assert not game.reader.run("ps -o args | grep '[q]emu'").stdout
    assert SERIAL not in game.reader.log()


def saved_rounds(reader):
    export = [sys.executable, "-m", "inkscore", "export", "--format", "json"]
    backup = json.loads(subprocess.check_output([*export, "--data", reader.path(reader.data)]))
    return backup["rivalries"][0]["games"][0]["rounds"]


def desktop_picture(size, dpi, folder):
    folder.mkdir()
    with closing(Twin([sys.executable], size, dpi, folder)) as twin:
        for taps in ROUND:
            for control in taps:
                twin.ask(f"tap {control}")
            picture = twin.settled_picture()
        return picture


@pytest.mark.parametrize("model", READERS)
def test_a_round_by_touch(begin, model, tmp_path):
    reader, device, dpi = READERS[model]()
    game = begin(reader, device, dpi)
    installed = reader.files(reader.app)
    for taps in ROUND:
        game.tap(*taps)
    assert {"Al", "Bo", "57", "−40"} <= set(game.twin.texts())

    # Another FreeType shades the edges of letters differently, but a wrong or missing one would show.
    glass = reader.screen.glass.picture
    difference = ImageChops.difference(glass, desktop_picture(glass.size, dpi, tmp_path / "desktop"))
    assert difference.filter(ImageFilter.BoxBlur(1)).getextrema()[1] < 64

    game.tap("back")
    reader.screen.tap(*game.twin.centre("quit"))
    assert_handed_back(game)
    assert saved_rounds(reader)[0] == [57, -40]
    assert reader.files(reader.app) == installed


@pytest.mark.parametrize("model", OTHERS)
def test_other_boards_show_and_take_a_tap_and_come_back_after_a_signal(begin, model):
    game = begin(*OTHERS[model]())
    game.tap("new")
    game.reader.signal_launcher("TERM")
    assert_handed_back(game)
    assert "SIGTERM" in game.reader.log()
    if isinstance(game.reader, Kobo):
        assert game.reader.screen.rotation == game.reader.screen.first_rotation


def test_a_kobo_drops_events_sleeps_wakes_and_comes_back_after_a_crash(begin):
    game = begin(*kobo("388"))
    kernel, report = game.reader.screen, (SYN, 0, 0)
    x, y = game.twin.centre("quit")
    kernel.emit("event1", (ABS, TRACKING, 90), (ABS, X, y), (ABS, Y, x), report, (SYN, 3, 0), report)
    kernel.emit("event1", (ABS, TRACKING, -1), report)
    game.tap("new")

    awake, power = kernel.glass.picture.copy(), [(KEY, POWER, 1), report, (KEY, POWER, 0), report]
    kernel.emit("event0", *power)
    game.until(lambda: kernel.glass.picture != awake)
    kernel.emit("event0", *power)
    game.agree()

    game.reader.run("kill -KILL $(cat /tmp/inkscore/app.pid)")
    assert_handed_back(game, 137)
    assert "ended by signal 9" in game.reader.log()


def test_a_pocketbook_repaints_after_the_background_and_saves_at_power_off(begin):
    game = begin(*pocketbook("soft", 212))
    inkview = game.reader.screen
    for taps in ROUND[:5]:
        game.tap(*taps)
    inkview.hide()
    eventually(lambda: inkview.may_sleep)
    inkview.show()
    game.agree()
    inkview.tap(*game.twin.centre("key:9"))
    inkview.end_task()
    assert_handed_back(game)
    assert saved_rounds(game.reader) == [[9, None]]
    assert inkview.calls[-1] == "Exited"


def test_an_update_leaves_the_scores(begin, zip_for):
    game = begin(*pocketbook("soft", 212))
    for taps in [*ROUND[:5], ["back"]]:
        game.tap(*taps)
    game.reader.signal_launcher("TERM")
    assert_handed_back(game)
    game.reader.run(f"rm -r {game.reader.drive}/applications")
    game.reader.screen.glass.picture.paste(0, (0, 0, 758, 1024))
    unpack(zip_for("pocketbook"), game.reader.path(game.reader.drive))
    game.reader.emulate_app()
    game.start()


@pytest.mark.parametrize(("model", "said"), [("383", "Kobo Sage is not supported"), ("499", "bug report")])
def test_a_refused_kobo_is_told_why_and_left_as_it_was(install, model, said):
    reader = install(*kobo(model, board="391")[:2])
    before = reader.files(reader.drive)
    assert reader.start() is None
    (box,) = reader.boxes
    assert said in box and "report" in box and SERIAL not in box
    assert all(map(reader.is_running, Kobo.PROGRAMS))
    assert (reader.journal(), reader.files(reader.drive), reader.screen.glass.updates) == ([], before, [])


@pytest.mark.parametrize(("machine", "said"), [("2.0", "from AppLoad"), ("Unheard Of", "bug report")])
def test_only_a_remarkable_1_is_taken_over(install, machine, said):
    reader = install(*stand_alone(f"reMarkable {machine}")[:2])
    before = reader.files(reader.drive)
    job = reader.start()
    assert job.wait() == 2
    assert said in job.stdout.read()
    assert (reader.journal(), reader.files(reader.drive), reader.screen.glass.updates) == ([], before, [])


def test_an_unknown_remarkable_under_appload_says_so_in_the_log(install):
    reader = install(*appload("Unheard Of", (1404, 1872), 226, 64)[:2])
    assert reader.start().wait() == 2
    assert "Unheard Of" in reader.log() and "bug report" in reader.log()
    assert [path.name for path in reader.files(reader.data)] == ["inkscore.log"]
