"""A reader's operating system: its own shell and commands, in a root folder and namespaces of its own.

Whatever runs in it sees only its processes, its files and its loopback, so a launcher's `killall` and
`reboot` reach stand-ins and nothing else. The tests' own scripts use a full BusyBox in /harness, which
is on no launcher's PATH.
"""

import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from tests.bundles.standins import shells
from tests.support.system import needs

NAMESPACES = ("--user", "--mount", "--pid", "--net", "--ipc", "--uts")

# BusyBox's reboot sends SIGTERM to process 1.
BOOT = """
read host_pid rest </proc/self/stat
mount --bind . . && cd "$PWD" || exit
mount -t proc proc proc && mount --bind /dev/null dev/null && mount --bind /dev/urandom dev/urandom || exit
ip link set lo up
exec chroot . /harness/sh -c "trap 'echo reboot >>/journal' TERM; echo $host_pid
    while :; do sleep 99 & wait; done"
"""


def eventually(condition, what="the condition", seconds=90):
    """The limit only ends a test that has already failed."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def compile_c(compiler, source, output, *flags):
    needs(compiler, "gcc-" + compiler.removesuffix("-gcc"))
    source = Path(__file__).with_name(source)
    subprocess.run(
        [compiler, "-shared", "-fPIC", "-Wall", "-Werror", *flags, "-o", output, source], check=True
    )


class System:
    """Apps run as `user`. Any but root has no privileges, and can write only in the folders `writable`."""

    shell = shells.REMARKABLE
    user, writable = 0, ()

    def __init__(self):
        busybox = needs("busybox", "busybox-static")
        unshare = needs("unshare", "util-linux")
        # Not pytest's folder: a socket's path must be short.
        self.root = Path(tempfile.mkdtemp(prefix="reader-"))
        self.parts = []
        self._jobs = []
        for folder in ("bin", "sbin", "harness", "proc", "tmp", "dev/shm", *self.writable):
            self.path(folder).mkdir(parents=True, exist_ok=True)
        for file in ("dev/null", "dev/urandom", "journal"):
            self.path(file).touch()
        shutil.copy(busybox, self.path("harness/sh"))
        shutil.copy(shells.program(self.shell), self.path("busybox"))
        for command in self.shell.commands.split():
            self.path(f"{'sbin' if command == 'reboot' else 'bin'}/{command}").symlink_to("/busybox")
        isolated = [unshare, "--map-root-user", *NAMESPACES, "--fork", "--kill-child"]
        self._init = subprocess.Popen(
            [*isolated, busybox, "sh", "-c", BOOT], cwd=self.root, stdout=subprocess.PIPE
        )
        self._pid = int(self._init.stdout.readline() or 0)
        assert self._pid, "this computer does not let its user make namespaces"
        if self.user:
            mounts = [f"mount --rbind {path} {path}" for path in ("/journal", *self.writable)]
            assert self.run(" && ".join([*mounts, "mount -o remount,bind,ro /"])).returncode == 0

    def close(self):
        self._init.kill()
        self._init.communicate()
        for job in self._jobs:
            job.communicate()
        for part in self.parts:
            part.close()
        shutil.rmtree(self.root, ignore_errors=True)

    def path(self, name):
        return self.root / name.lstrip("/")

    def write(self, name, text):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_text(text)

    def script(self, name, body):
        self.write(name, f"#!/harness/sh\n{body}\n")
        self.path(name).chmod(0o755)

    def journal(self):
        """What the stand-in programs have been asked to do, in order."""
        return self.path("journal").read_text().splitlines()

    def files(self, folder):
        return {path: path.stat().st_mtime_ns for path in self.path(folder).rglob("*")}

    def sizes(self, folder):
        """What FAT's tables would hold. A power cut is safe only while none of it changes."""
        return {path: path.stat().st_size for path in self.path(folder).rglob("*")}

    def enter(self, *namespaces):
        assert self._init.poll() is None
        return [
            needs("nsenter", "util-linux"),
            f"--target={self._pid}",
            "--preserve-credentials",
            *namespaces,
        ]

    def spawn(self, command, **environment):
        """A command of the test's own, as root."""
        return self._start(["--root", "--wd", "/harness/sh", "-c", command], environment)

    def launch(self, command, **environment):
        """As the reader starts an app, in a process group of its own that `signal_launcher` can reach."""
        self.write("launch", f"echo $$ >/tmp/launcher\nexec {command}\n")
        entry = ["--root", "--wd"]
        if self.user:
            identity = [f"--map-user={self.user}", f"--map-group={self.user}"]
            entry = [needs("unshare", "util-linux"), *identity, f"--root={self.root}"]
        return self._start([*entry, "/harness/sh", "-c", "setsid /bin/sh /launch; exit"], environment)

    def _start(self, command, environment):
        job = subprocess.Popen(
            [*self.enter(*NAMESPACES), *command],
            env={"PATH": "/bin:/usr/bin", **environment},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        self._jobs.append(job)
        return job

    def signal_launcher(self, name, whole_group=False):
        self.run(f"kill -{name} {'-' if whole_group else ''}$(cat /tmp/launcher)")

    def run(self, command, **environment):
        job = self.spawn(command, **environment)
        output = job.communicate(timeout=90)[0]
        self._jobs.remove(job)
        return subprocess.CompletedProcess(command, job.returncode, output)

    def is_running(self, name):
        return self.run(f"pidof {name}").returncode == 0

    def borrow(self, name, package):
        """One of this computer's programs, with its libraries."""
        program = needs(name, package)
        libraries = re.findall(
            r"/\S+", subprocess.run(["ldd", program], capture_output=True, text=True).stdout
        )
        for file in (program, *libraries):
            self.path(file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, self.path(file))
        return program

    def use_bash(self):
        self.path("bin/sh").unlink()
        self.path("bin/sh").symlink_to(self.borrow("bash", "bash"))

    def emulate(self, program, qemu, options=""):
        """Make an ARM program runnable where it lies, as the reader's processor would."""
        emulator = self.borrow(qemu, "qemu-user")
        self.path("arm").mkdir(exist_ok=True)
        mode = program.stat().st_mode
        program.rename(self.path("arm") / program.name).chmod(0o755)
        program.write_text(f'#!/harness/sh\nexec {emulator} {options} /arm/{program.name} "$@"\n')
        program.chmod(mode)
