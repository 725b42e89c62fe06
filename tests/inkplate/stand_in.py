"""An Inkplate's firmware on a pseudo-terminal. It shares no code with the driver, and forgives nothing."""

import os
import re
import select
import threading
import time
import tty

from PIL import Image

BOOT_TEXT = b"ets Jul 29 2019 12:21:46\r\n\r\nrst:0x1 (POWERON_RESET),boot:0x13\r\nI2C: OK\r\n"


def eventually(condition, seconds=30):
    give_up = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.005)


class Board:
    """What both generations share. `path` stays the same across unplugging, as a USB port's name does."""

    def __init__(self, path, size, boots_in_grey=False):
        self.path, self.size, self.boots_in_grey = path, size, boots_in_grey
        self.glass = Image.new("L", size, 128)
        self.shown = []  # every picture that the glass has had, as (kind of refresh, image)
        self.bursts = []
        self.deaf_for = 0  # bursts that are lost while it boots
        self.restart_at = None  # the number of the burst that a brown-out precedes
        self.garble = lambda reply: reply
        self.running = threading.Event()  # cleared, the board is busy and reads nothing
        self.running.set()
        self._thread = None

    def plug(self):
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        self._plugged = True
        self.boot()
        self.path.symlink_to(os.ttyname(self._slave))
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()
        return self

    def unplug(self):
        if self._thread:
            self._plugged = False
            self.running.set()
            self._thread.join()
            self._thread = None
            self.path.unlink()
            os.close(self._master)
            os.close(self._slave)

    def boot(self):
        self.pending, self.rotation = b"", 1
        self.set_mode(self.boots_in_grey)
        self.say(BOOT_TEXT)

    def say(self, reply):
        os.write(self._master, self.garble(reply))

    def set_mode(self, grey):
        self.grey, self.knows_glass = grey, False
        self.clear()

    def clear(self):
        self.buffer = Image.new("L", self.size, 255)

    def fill(self, x, y, width, height, colour):
        if self.rotation % 2:
            x, y, width, height = y, x, height, width
        shade = colour * 255 // 7 if self.grey else 0 if colour else 255
        self.buffer.paste(shade, (x, y, x + width, y + height))

    def refresh(self, partial):
        if partial and self.grey:
            return
        self.glass = self.buffer.copy()
        self.shown.append(("partial" if partial and self.knows_glass else "full", self.glass))
        self.knows_glass = True

    def _serve(self):
        while self._plugged:
            burst = b""
            while select.select([self._master], [], [], 0.002 if burst else 0.02)[0]:
                burst += os.read(self._master, 65536)
            if not burst:
                continue
            self.bursts.append(burst)
            self.running.wait()
            if len(self.bursts) == self.restart_at:
                self.boot()
            if self.deaf_for:
                self.deaf_for -= 1
            else:
                self.receive(burst)


class FirstGeneration(Board):
    def __init__(self, path, size, modes=(1, 3), **options):
        super().__init__(path, size, **options)
        self.modes = modes  # this firmware's numbers for one bit and three bits

    def receive(self, burst):
        if len(burst.lstrip(b" ")) > 256:
            burst = burst[:256]  # the serial buffer overflows
        self.pending = (self.pending + burst)[-1000:]
        # A * ahead of the first # stops the parser for as long as it stays in the buffer.
        while 0 <= (start := self.pending.find(b"#")) < (end := self.pending.find(b"*")):
            command, self.pending = self.pending[start + 1 : end], self.pending[end + 1 :]
            self.run(command[:1], [int(number) for number in re.findall(rb"-?\d+", command[1:])])

    def run(self, letter, numbers):
        match letter, numbers:
            case b"?", _:
                self.say(b"OK")
            case b"8", [_, _, _, _, _]:
                self.fill(*numbers)
            case b"G", [turns]:
                self.rotation = turns
            case b"I", [mode] if mode in self.modes:
                self.set_mode(mode == self.modes[1])
            case b"J", _:
                self.say(b"#J(%d)*\r\n" % self.grey)
            case b"K", [1]:
                self.clear()
            case b"L", [1]:
                self.refresh(partial=False)
            case b"M", [_, _, _]:
                self.refresh(partial=True)


class SecondGeneration(Board):
    hung = False

    def boot(self):
        super().boot()
        self.say(b"READY\r\n")

    def receive(self, burst):
        self.pending = (self.pending + burst)[:65535]
        while not self.hung and (head := re.search(rb"TS;(\w+);([01]);(\w+);", self.pending)):
            end = head.end() + int(head[3], 16)
            if len(self.pending) < end + 3:
                return  # The pseudo-terminal's pauses are not the sender's, so wait for the rest.
            # Early firmware loops for ever on a bad packet.
            self.hung = self.pending[end : end + 3] != b";TE"
            payload, self.pending = self.pending[head.end() : end], self.pending[end + 3 :]
            self.say(b"".join(b"Passed %dth check!\n" % number for number in range(1, 8)))
            self.run(int(head[1], 16), head[2] == b"1", [int(n) for n in payload.split(b";") if n])

    def answer(self, command, payload):
        self.say(b"TS;%04X;%04X;%s;TE\r\n" % (command, len(payload), payload))

    def run(self, command, repeat, numbers):
        match command, numbers:
            case 0x01, _:
                self.say(b"Cleaned\r\n")
                self.answer(command, b"OK")
            case 0x14, _ if len(numbers) <= 500:
                for at in range(0, len(numbers) if repeat else 5, 5):
                    self.fill(*numbers[at : at + 5])
            case 0x1E, [turns]:
                self.rotation = turns
            case 0x23, [mode]:
                self.set_mode(mode == 1)
            case 0x24, _:
                self.answer(command, b"%d" % self.grey)
            case 0x25, _:
                self.clear()
            case 0x26, [_]:
                self.refresh(partial=False)
            case 0x27, [_, _]:
                self.refresh(partial=True)
