"""`inkscore drive` in a process of its own, with a table on loopback."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any


class Organiser:
    def __init__(self, data: Path, panel: str = "1404x1872@226", python: str = sys.executable) -> None:
        options = "--data", str(data), "--panel", panel, "--listen", "127.0.0.1:0"
        self.process = subprocess.Popen(
            [python, "-m", "inkscore", "drive", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def ask(self, line: str) -> Any:
        assert self.process.stdin and self.process.stdout
        print(line, file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        if "error" in reply:
            raise RuntimeError(f"{line}: {reply['error']}")
        return reply

    def tap(self, *ids: str) -> None:
        for id in ids:
            self.ask(f"tap {id}")

    def texts(self) -> list[str]:
        return [text["text"] for text in self.ask("look")["texts"]]

    def open_table(self) -> str:
        """For the first game in the list. Returns the link, and stays on the table's screen."""
        self.tap("rivalry:1", "table", "table:open")
        return str(self.ask("look")["table"]["url"])

    def close(self) -> None:
        """Kills it, as a flat battery would."""
        self.process.kill()
        self.process.communicate()
