"""The launchers under BusyBox, with a script in place of Python that misbehaves on request."""

import pytest

from tests.bundles.standins.readers import WIFI, Kobo, PocketBook, Remarkable, StandAloneRemarkable
from tests.bundles.standins.system import eventually
from tools.bundling.build import add_launchers
from tools.bundling.targets import TARGETS

DEVICES = {
    Remarkable: "remarkable",
    StandAloneRemarkable: "remarkable",
    Kobo: "kobo",
    PocketBook: "pocketbook",
}
HANDING_BACK = {
    Remarkable: [],
    StandAloneRemarkable: ["stop xochitl", "app started", "start xochitl"],
    Kobo: ["nickel ended", "app started", "reboot"],
    PocketBook: [],
}
PLAYS = "trap 'echo saved >&2; exit 0' TERM HUP; >/playing; while usleep 50000; do :; done"


@pytest.fixture
def install():
    readers = []

    def install(family, app="", check="echo fine", **traits):
        readers.append(reader := family(**traits))
        add_launchers(reader.path(reader.drive), TARGETS[DEVICES[family]])
        reader.script(
            f"{reader.app}/lib/ld-linux-armhf.so.3",
            f'case $* in *--check*) {check}; exit ;; esac\necho "$@" >/arguments; env >/environment\n'
            f"{'echo app started >>/journal' if HANDING_BACK[family] else ''}\n{app}",
        )
        return reader

    yield install
    for reader in readers:
        reader.close()


def play(reader):
    job = reader.start()
    eventually(reader.path("playing").exists)
    return job


def assert_handed_back(reader):
    def journal():
        return [line for line in reader.journal() if not line.startswith("dialog")]

    eventually(lambda: len(journal()) >= len(HANDING_BACK[type(reader)]) and ": ended" in reader.log())
    assert journal() == HANDING_BACK[type(reader)]
    assert not reader.is_running("ld-linux-armhf.so.3")


@pytest.mark.parametrize("family", DEVICES)
@pytest.mark.parametrize(
    ("app", "status", "logged"),
    [
        ("exit 0", 0, "ended with status 0"),
        ("echo ZeroDivisionError >&2; exit 1", 1, "ZeroDivisionError"),
        ("kill -KILL $$", 137, "ended by signal 9"),
    ],
    ids=["quit", "exception", "killed"],
)
def test_the_reader_comes_back_however_the_app_ends(install, family, app, status, logged):
    reader = install(family, app)
    assert reader.start().wait() == status
    assert_handed_back(reader)
    assert logged in reader.log()


@pytest.mark.parametrize(
    ("family", "signal", "whole_group"),
    [
        (Remarkable, "TERM", False),
        (StandAloneRemarkable, "HUP", True),
        (StandAloneRemarkable, "INT", True),
        (Kobo, "TERM", False),
        (PocketBook, "TERM", True),
    ],
)
@pytest.mark.parametrize("bash", [False, True], ids=["busybox", "bash"])
def test_a_signal_lets_the_app_save_and_the_reader_come_back(install, family, signal, whole_group, bash):
    reader = install(family, PLAYS)
    if bash:
        reader.use_bash()
    job = play(reader)
    reader.signal_launcher(signal, whole_group)
    assert job.wait() == 0
    assert_handed_back(reader)
    assert "saved" in reader.log()


def test_an_app_that_ignores_the_signal_is_killed(install):
    reader = install(StandAloneRemarkable, "trap '' TERM; >/playing; while usleep 50000; do :; done")
    job = play(reader)
    reader.signal_launcher("TERM")
    assert job.wait() == 137
    assert_handed_back(reader)


def test_a_signal_while_taking_over_still_hands_back(install):
    reader = install(Kobo, PLAYS, nickel_hangs=True)
    job = reader.start()
    eventually(lambda: not reader.is_running("sickel"))
    reader.signal_launcher("TERM")
    job.wait()
    eventually(lambda: reader.journal()[-1:] == ["reboot"])


def test_the_reader_comes_back_even_if_the_launcher_was_killed(install):
    reader = install(StandAloneRemarkable, PLAYS)
    job = play(reader)
    reader.signal_launcher("KILL")
    job.wait()
    assert reader.start().wait() == 2
    reader.run("killall ld-linux-armhf.so.3")
    assert_handed_back(reader)


def test_the_log_is_capped_and_reaches_the_drive_only_afterwards(install):
    reader = install(PocketBook, f"yes chatter | head -c 5000000; echo last words; {PLAYS}")
    before = reader.files(reader.drive)
    job = play(reader)
    assert reader.files(reader.drive) == before
    reader.signal_launcher("TERM")
    job.wait()
    reader.script(f"{reader.app}/lib/ld-linux-armhf.so.3", "echo next run")
    reader.start().wait()
    assert len(reader.log()) == 65536
    assert reader.log().index("last words") < reader.log().index("next run")
    assert max(path.stat().st_size for path in reader.files("tmp")) <= 65536


@pytest.mark.parametrize("family", [Kobo, PocketBook])
def test_a_launcher_makes_and_resizes_nothing_on_fat(install, family):
    reader = install(family, "echo words")
    before = reader.sizes(reader.drive)
    for _ in range(2):
        reader.start().wait()
    assert reader.sizes(reader.drive) == before
    assert [line[:2] for line in reader.log().rstrip().splitlines()] == ["==", "wo", "=="] * 2


def test_the_reader_comes_back_when_the_log_cannot_be_written(install):
    reader = install(Kobo, "rm -r /tmp/inkscore")
    reader.run(f"rm {reader.app}/inkscore.log; mkdir {reader.app}/inkscore.log")
    reader.start().wait()
    eventually(lambda: reader.journal() == HANDING_BACK[Kobo])


@pytest.mark.parametrize("family", DEVICES)
def test_scores_live_outside_the_apps_folder_and_libraries_stay_private(install, family):
    reader = install(family)
    reader.path(f"{reader.app}/lib/ld-linux-armhf.so.3").chmod(0o644)
    reader.start().wait()
    assert (
        f"-m inkscore run --data {reader.data} --files {reader.data}/" in reader.path("arguments").read_text()
    )
    assert f"{reader.app}/lib" not in reader.path("environment").read_text()


def test_kobo_stops_the_watchdog_and_keeps_the_network(install):
    reader = install(Kobo, PLAYS, nickel_hangs=True)
    reader.start("inkscore with phones")
    eventually(reader.path("playing").exists)
    assert [name for name in Kobo.PROGRAMS if reader.is_running(name)] == ["dhcpcd"]
    assert reader.journal() == ["wifi", "app started"]
    assert not reader.path("tmp/nickel-hardware-status").exists()


def test_kobo_is_left_alone_if_its_drive_went_to_a_computer_while_wifi_connected(install):
    reader = install(Kobo)
    job = reader.launch(f"sh {reader.app}/kobo.sh wifi")
    eventually(reader.path("tmp/inkscore/launcher.pid").exists)
    reader.run(f"mv {reader.drive} /elsewhere{WIFI}")
    assert job.wait() == 1
    assert reader.journal() == ["wifi"] and all(map(reader.is_running, Kobo.PROGRAMS))


@pytest.mark.parametrize("label", ["inkscore", "inkscore with phones", "inkscore doctor", None])
def test_kobo_is_left_alone_if_python_cannot_start_koreader_15981(install, label):
    reader = install(Kobo, check="echo version GLIBC_2.34 not found >&2; exit 127")
    before = reader.files(reader.drive)
    if label:
        assert reader.start(label) is None
        (said,) = reader.boxes
    else:
        said = reader.run(f"{reader.app}/kobo.sh").stdout
    assert "GLIBC_2.34" in said and "report" in said
    assert all(map(reader.is_running, Kobo.PROGRAMS))
    assert (reader.journal(), reader.files(reader.drive)) == ([], before)


def test_kobo_has_a_doctor_for_when_touch_is_too_wrong_to_reach_it(install):
    reader = install(Kobo)
    reader.start("inkscore doctor").wait()
    assert reader.path("arguments").read_text().endswith(f"-m inkscore doctor --data {reader.data}\n")
    assert_handed_back(reader)


def test_a_second_launch_on_a_kobo_disturbs_nothing(install):
    reader = install(Kobo, PLAYS)
    play(reader)
    assert reader.start() is None
    assert (reader.boxes, reader.journal()) == (["inkscore is already running.\n"], HANDING_BACK[Kobo][:2])


def test_a_second_launch_on_a_pocketbook_raises_the_first(install):
    reader = install(PocketBook, PLAYS)
    play(reader)
    first = reader.path("launcher").read_text().strip()
    reader.start().wait()
    assert reader.journal() == [f"iv2sh SetActiveTask {first} 0"]


@pytest.mark.parametrize("abi", ["soft", "hard"])
def test_pocketbook_picks_its_abi_and_explains_a_failure_nextcloud_client_49(install, abi):
    reader = install(PocketBook, "echo 'inkscore: no canvas' >&2; exit 127", abi=abi)
    assert reader.start().wait() == 127
    environment = reader.path("environment").read_text()
    assert f"INKSCORE_BRIDGE={reader.app}/bin/inkscore-{abi}-float" in environment
    assert "GLIBC_TUNABLES=glibc.rtld.execstack=2" in environment
    (dialog,) = reader.journal()
    assert "no canvas" in dialog and f"{reader.app}/inkscore.log".removeprefix(f"{reader.drive}/") in dialog
    assert "ended with status 127" in reader.log()


def test_pocketbook_says_so_if_only_the_launcher_was_copied(install):
    reader = install(PocketBook)
    reader.run(f"rm -r {reader.app}")
    assert reader.start().wait() == 2
    assert "Copy the folder inkscore" in reader.journal()[0]
