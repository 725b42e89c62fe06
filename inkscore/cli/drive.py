"""`inkscore drive`: one command a line on standard input, one line of JSON in reply."""

import argparse
import json
import os
import sys
import threading
import time

from inkscore.cli.app_options import add_app_options, panel_geometry
from inkscore.cli.assembly import Setup
from inkscore.cli.main import data_folder
from inkscore.cli.run import stop_on_signals
from inkscore.cli.script import scripted
from inkscore.drivers.simulator.scripted import ScriptedInput
from inkscore.wording.language import ENGLISH


def add_options(parser: argparse.ArgumentParser) -> None:
    add_app_options(parser)


def execute(options: argparse.Namespace) -> int:
    setup = Setup(data_folder(options), options.files, options.listen, language=options.language or ENGLISH)
    with scripted(*panel_geometry(options), setup, int(time.time()), timed=True) as script:
        stop_on_signals(script.app)
        # A thread reads, so that phones are served while the script has nothing to say.
        threading.Thread(target=_read, args=(script.input,), daemon=True).start()
        while script.app.running:
            line = script.input.inbox.get()
            if line is None:
                script.catch_up()
            elif not line:
                break
            elif line.strip():
                print(json.dumps(script.reply_to(line.rstrip("\r\n"))), flush=True)
    return 0


def _read(input: ScriptedInput) -> None:
    # Its own file object: a thread that is still reading `sys.stdin` would stop Python from exiting.
    with open(os.dup(sys.stdin.fileno()), encoding="utf-8-sig", errors="replace") as lines:
        for line in lines:
            input.inbox.put(line)
    input.inbox.put("")
