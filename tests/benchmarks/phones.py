"""The real app with eight seated phones, beside the same fight with its table closed.

A phone here is a bare socket, so that no browser takes the cores that are being timed.
"""

import json
import re
import select
import socket
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx

from tacship.files.encounters import encounter_file
from tacship.web.server.routes import page_files
from tests.benchmarks import plans, timing
from tests.benchmarks.folders import USUAL
from tests.benchmarks.timing import READY, TACSHIP
from tests.terminal import Terminal
from tests.web.terminal import serving

#: The example has four crew. Each of the eight has a snapshot of its own to be worked out.
_EXTRA_CREW = ("Ash", "Bo", "Cy", "Dee")
_SHEET = "hp = 50\nac = 20\nskills = { athletics = 10, perception = 9 }"
_KEYS = ("next", "undo", "select", "typing")
#: An attack could stop at a question for a phone.
_ENTER = plans.Drill("Enter", [("u:damage us 25", plans.ENTER)], READY, ":note to undo\r")
_PATIENCE = 20


class Figures(NamedTuple):
    lags: list[float]
    #: Each kind of key's times with the table closed, and with it open.
    keys: dict[str, tuple]
    page_bytes: int
    idle: float


class Phone:
    def __init__(self, link):
        url = urlsplit(link)
        self._link, self._origin = link, f"http://{url.netloc}"
        self._socket = socket.create_connection(("127.0.0.1", url.port), _PATIENCE)
        # With HTTP/1.0 the stream comes as it is, and not in chunks.
        self._socket.sendall(
            f"GET {url.path}events HTTP/1.0\r\nHost: {url.netloc}\r\n\r\n".encode()
        )
        self._unread = b""
        first = self.next_event()
        self._cookie = re.search(rb"device=\w+", first)[0].decode()
        self.characters = json.loads(first.partition(b"data: ")[2])["characters"]

    def ask_for(self, name):
        headers = {"origin": self._origin, "cookie": self._cookie}
        url = f"{self._link}join"
        httpx.post(url, json={"name": name}, headers=headers, trust_env=False).raise_for_status()

    def next_event(self):
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            event, end, rest = self._unread.partition(b"\n\n")
            if not end:
                self._read()
                continue
            self._unread = rest
            if not event.startswith(b"event: heartbeat"):
                return event
        raise RuntimeError("A phone was sent nothing")

    def skip_events(self):
        while select.select([self._socket], [], [], 0)[0]:
            self._read()
        self._unread = self._unread.rpartition(b"\n\n")[2]

    def _read(self):
        if not (data := self._socket.recv(1 << 20)):
            raise RuntimeError("The server dropped a phone")
        self._unread += data

    def close(self):
        self._socket.close()


def measure(scratch, options):
    encounter = scratch / "eight.toml"
    crew = "".join(f'\n[[crew]]\nname = "{name}"\n{_SHEET}\n' for name in _EXTRA_CREW)
    example = encounter_file.find("cinder-rock").read_text(encoding="utf-8")
    encounter.write_text(example + crew, encoding="utf-8")
    words, size = [str(encounter), "--seed", "1"], tuple(options.size.values())
    homes = [{"TACSHIP_HOME": str(scratch / name)} for name in ("closed", "open")]
    with ExitStack() as stack:
        closed = stack.enter_context(Terminal([*TACSHIP, *words], env=homes[0], **options.size))
        gm, link = stack.enter_context(serving(*words, size=size, env=homes[1]))
        phones = [stack.enter_context(closing(Phone(link))) for _ in range(8)]
        for phone, character in zip(phones, phones[0].characters, strict=True):
            phone.ask_for(character["name"])
            gm.wait_for("asks to join")
            gm.press("enter")
        gm.send("q")
        names = (each["name"] for each in phones[0].characters)
        order = " ".join(f"{name} {30 - place}" for place, name in enumerate(names))
        for terminal in (closed, gm):
            terminal.wait_for(READY)
            # Given here, initiative is not asked of the phones.
            timing.type_untimed(terminal, f"vdread\r:init {order}\rnnn")
            terminal.wait_for("Round 1")
        # Back and forth, since the turn of something hidden would send the phones nothing.
        lags = [_lag(gm, key, phones) for key in "nu" * options.presses]
        keys = dict(_keys(closed, gm, phones, options.presses))
        idle = timing.idle_share(gm, pid=_server_of(gm))
    return Figures(lags, keys, sum(file.stat().st_size for file in page_files()), idle)


def _lag(gm, key, phones):
    gm.settle()
    for phone in phones:
        phone.skip_events()
    start = time.perf_counter()
    gm.send(key)
    for phone in phones:
        phone.next_event()
    return (time.perf_counter() - start) * 1000


def _keys(closed, gm, phones, presses):
    def with_phones(drill):
        for took in timing.drilled(gm, drill, presses):
            # The server must be done before the other fight's key is timed.
            time.sleep(0.1)
            for phone in phones:
                phone.skip_events()
            yield took

    usual = (drill for drill in plans.fight("tactical", USUAL) if drill.kind in _KEYS)
    for drill in (*usual, _ENTER):
        pairs = zip(timing.drilled(closed, drill, presses), with_phones(drill), strict=True)
        yield drill.kind, tuple(zip(*pairs, strict=True))


def _server_of(terminal):
    threads = Path(f"/proc/{terminal.process.pid}/task").glob("*/children")
    (pid,) = (child for each in threads for child in each.read_text().split())
    return int(pid)
