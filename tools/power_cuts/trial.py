"""Record the evening on each disk, check its cuts, and let the kernel start again from some of them."""

import json
import os
import random
import re
import shutil
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from tools import kernel
from tools.power_cuts import disks, evening
from tools.power_cuts.write_log import Cut, read_log

PROGRAMS = kernel.PROGRAMS | disks.PROGRAMS
_DISKS_PER_BOOT = 24
_GUEST = "python -m tools.power_cuts.guest"


class Case(NamedTuple):
    file_system: str
    control: str = "none"
    layer: str = "none"  # the kind of FUSE layer over the file system

    @property
    def storage(self) -> str:
        return self.file_system if self.layer == "none" else f"{self.layer}-fuse"


STORE = (Case("vfat"), Case("ext4"), Case("vfat", layer="faithful"), Case("vfat", layer="plain"))
CONTROLS = (
    Case("vfat", "no-flushes"),
    Case("ext4", "no-flushes"),
    Case("vfat", "defaults"),
    Case("vfat", "plain-writes"),
    Case("vfat", "through", "plain"),
)


@dataclass
class Result:
    case: Case
    cuts: int = 0
    restarts: int = 0
    moments: Counter[str] = field(default_factory=Counter)  # the cuts, by what was being written
    lost: list[str] = field(default_factory=list)
    unopened: list[str] = field(default_factory=list)
    damaged: list[str] = field(default_factory=list)

    @property
    def failures(self) -> list[str]:
        return self.lost + self.unopened + self.damaged


class Trial:
    def __init__(self, work: Path, seed: int, rounds: int) -> None:
        self._work, self._seed, self._rounds = work, seed, rounds
        self._layer = disks.build_layer(work)
        # A history's dates are local, and the guest's zone is UTC.
        os.environ["TZ"] = "UTC"
        time.tzset()
        evening.prepare(work / "rehearsal")
        self._expected = [evening.holding(work / "rehearsal")]  # by number of changes
        self._moments: list[str] = []  # of each change
        evening.play(work / "rehearsal", seed, rounds, self)

    def changed(self, moment: str, name: str, checksum: Callable[[], int]) -> None:
        self._expected.append(self._expected[-1] | {name: checksum()})
        self._moments.append(moment)

    def saved(self) -> None:
        """The rehearsal is never cut."""

    def _path(self, case: Case, kind: str) -> Path:
        return self._work / f"{case.storage}-{case.control}.{kind}"

    def _boot(self, name: str, script: str, drives: Sequence[str]) -> str:
        (self._work / name).mkdir()
        files = {"/app/tools/power_cuts": Path(__file__).parent, "/bin/layer": self._layer}
        initrd = kernel.build_initramfs(
            self._work / name, script, modules=disks.MODULES, packages=["pillow"], files=files
        )
        options = []
        for number, drive in enumerate(drives):
            options += "-blockdev", f"node-name=disk{number},{drive}"
            options += "-device", f"virtio-blk-pci,drive=disk{number},write-cache=on"
        console = kernel.boot(initrd, *options, timeout=1800)
        shutil.rmtree(self._work / name)
        return console

    def record(self, cases: Sequence[Case]) -> None:
        script, drives = [], []
        for letter, case in zip(ascii_lowercase, cases, strict=False):
            base, final, log = (self._path(case, kind) for kind in ("base", "final", "log"))
            disks.make(base, case.file_system, evening.prepare)
            disks.copy(base, final)
            log.touch()
            script.append(f"{_GUEST} record /dev/vd{letter} {' '.join(case)} {self._seed} {self._rounds}")
            drives.append(
                f"driver=blklogwrites,file.driver=file,file.filename={final},log.driver=file,"
                f"log.filename={log},log-sector-size=512,log-super-update-interval=1"
            )
        self._boot("record", "\n".join(script), drives)

    def check(self, case: Case, most_cuts: int | None, restarts: int) -> Result:
        """Checks every cut or a sample, and restarts from at least `restarts` of them."""
        chance, result = random.Random(self._seed), Result(case)
        flushed, image = self._path(case, "flushed"), self._path(case, "cut")
        log = read_log(self._path(case, "log"), disks.last_sector(self._path(case, "base")))
        assert log.acknowledged[-1] == len(self._expected) - 1, "the guest played another evening"
        cuts = [*log.cuts(chance, disks.UNITS[case.file_system])]
        moments = [self._moments[min(cut.acknowledged, len(self._moments) - 1)] for cut in cuts]
        in_turn = _each_moment_in_turn(moments, chance)
        chosen, to_restart = sorted(in_turn[:most_cuts]), set(in_turn[:restarts])
        kept: list[tuple[Path, Cut]] = []
        met = {frozenset[str]()}

        disks.copy(self._path(case, "base"), flushed)
        done = 0
        for number in chosen:
            cut = cuts[number]
            disks.replay(flushed, log.writes[done : cut.flushed])
            done = cut.flushed
            disks.copy(flushed, image)
            disks.replay(image, cut.also)
            leftovers = self._judge(
                image, self._expected[cut.acknowledged :], f"cut {number} ({moments[number]})", result
            )
            if restarts and (number in to_restart or leftovers not in met):
                met.add(leftovers)
                kept.append((self._path(case, f"restart{number}"), cut))
                disks.copy(flushed, kept[-1][0])
                disks.replay(kept[-1][0], cut.also)
            result.cuts += 1
            result.moments[moments[number]] += 1
        disks.replay(flushed, log.writes[done:])
        assert disks.are_equal(flushed, self._path(case, "final")), "the log does not add up to the disk"
        for start in range(0, len(kept), _DISKS_PER_BOOT):
            self._restart(kept[start : start + _DISKS_PER_BOOT], result)
        return result

    def _restart(self, kept: list[tuple[Path, Cut]], result: Result) -> None:
        case = result.case
        names = [
            f"/dev/vd{letter}:{case.file_system}:{case.layer}" for letter in ascii_lowercase[: len(kept)]
        ]
        drives = [f"driver=file,filename={image}" for image, _ in kept]
        console = self._boot(f"restart-{case.storage}", f"{_GUEST} restart {' '.join(names)}", drives)
        reports = map(json.loads, re.findall(r"restarted (.*)", console))
        for (image, cut), (before, after) in zip(kept, reports, strict=True):
            if before not in self._expected[cut.acknowledged :]:
                result.lost.append(f"{image.name}: the kernel found less than was acknowledged")
            self._judge(image, [after], image.name, result)
            result.restarts += 1

    def _judge(
        self, image: Path, allowed: list[evening.Holding], name: str, result: Result
    ) -> frozenset[str]:
        """Adds any failure to `result`, and gives the harmless leftovers."""
        files = self._path(result.case, "files")
        damage, leftovers = disks.inspect(image, result.case.file_system, files)
        if damage:
            result.damaged.append(f"{name}: {damage}")
        try:
            if (found := evening.holding(files)) not in allowed:
                differing = [key for key in found if found[key] != allowed[0][key]]
                result.lost.append(f"{name}: an acknowledged change is missing from {', '.join(differing)}")
        except Exception as error:  # A save that crashes the store does not open either.
            result.unopened.append(f"{name}: {error!r}")
        shutil.rmtree(files)
        return leftovers


def _each_moment_in_turn(moments: Sequence[str], chance: random.Random) -> list[int]:
    """The numbers of all cuts, in an order that gives each kind of moment its share of any first few."""
    seen: Counter[str] = Counter()
    turns = []
    for number in chance.sample(range(len(moments)), len(moments)):
        seen[moments[number]] += 1
        turns.append((seen[moments[number]], number))
    return [number for _, number in sorted(turns)]
