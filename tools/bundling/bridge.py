"""Compiles the PocketBook bridge without the vendor's SDK.

It is linked against empty stand-ins for the C library, so it asks for no symbol version and runs on
whichever glibc the firmware has.
"""

import tempfile
from pathlib import Path

from tools.bundling.host import ROOT, run

SOURCE = ROOT / "drivers" / "pocketbook" / "inkview_bridge.c"
COMPILERS = {"soft": "arm-linux-gnueabi-gcc", "hard": "arm-linux-gnueabihf-gcc"}
PROGRAMS = {compiler: "gcc-" + compiler.removesuffix("-gcc") for compiler in COMPILERS.values()}

_FLAGS = ("-marm", "-O2", "-nostdlib", "-fno-builtin", "-fno-stack-protector", "-Wall", "-Wextra", "-Werror")
_IMPORTS = {
    "libc.so.6": "__errno_location __libc_start_main _exit atoi dprintf fcntl memcpy memset poll read"
    " strncpy time write",
    "libdl.so.2": "dlerror dlopen dlsym",
    # InkView starts threads, and an old glibc wants to know that from the start.
    "libpthread.so.0": "",
}


def build(abi: str, program: Path) -> None:
    compiler = (COMPILERS[abi], *_FLAGS)
    with tempfile.TemporaryDirectory() as scratch:
        stubs = [Path(scratch, soname) for soname in _IMPORTS]
        for stub in stubs:
            source = stub.with_suffix(".c")
            source.write_text("".join(f"void {name}(void) {{}}\n" for name in _IMPORTS[stub.name].split()))
            run(*compiler, "-shared", f"-Wl,-soname,{stub.name}", "-o", stub, source)
        # InkView asks for an executable stack, which glibc 2.41 grants only to a program that has one.
        linking = ("-fno-pie", "-no-pie", "-s", "-Wl,-z,execstack,--no-as-needed")
        run(*compiler, *linking, "-o", program, SOURCE, *stubs)
