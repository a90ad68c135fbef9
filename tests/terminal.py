"""Drive and time a terminal program through a real pseudo-terminal (POSIX only).

Output is timestamped as it arrives and emulated afterwards, so the speed of the
emulator stays out of the figures. So does the drawing time of a real terminal.
"""

from __future__ import annotations

import contextlib
import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pyte
from pyte.screens import Char

KEYS: Mapping[str, str] = {
    "enter": "\r",
    "tab": "\t",
    "shift+tab": "\x1b[Z",
    "escape": "\x1b",
    "space": " ",
    "backspace": "\x7f",
    "delete": "\x1b[3~",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "f1": "\x1bOP",
    "f2": "\x1bOQ",
    "f3": "\x1bOR",
    "f4": "\x1bOS",
    **{f"ctrl+{chr(ord('a') + n)}": chr(n + 1) for n in range(26)},
}

# Emulating a slice this small takes about a millisecond, which bounds how late
# a timestamp can be when output arrives while the emulator is busy.
_SLICE_BYTES = 512


class TerminalError(RuntimeError):
    """The program exited, or did not draw what was expected in time."""


@dataclass(frozen=True)
class Repaint:
    """The output that followed one input, timed from when the input was sent."""

    first_byte_ms: float
    last_byte_ms: float
    size_bytes: int


@dataclass(frozen=True)
class _Chunk:
    arrived: float
    data: bytes


class _Screen(pyte.Screen):
    """A screen that answers queries such as the cursor position report."""

    def __init__(self, columns: int, rows: int, reply: Callable[[str], None]) -> None:
        super().__init__(columns, rows)
        self._reply = reply

    def write_process_input(self, data: str) -> None:
        self._reply(data)


def encode_key(key: str) -> str:
    """Return what a terminal sends for a name in `KEYS` or a single character."""
    if key in KEYS:
        return KEYS[key]
    if len(key) == 1:
        return key
    raise ValueError(f"unknown key {key!r}: use one character or a name in KEYS")


class Terminal:
    """A program running in a pseudo-terminal, and the screen it has drawn."""

    def __init__(
        self,
        command: Sequence[str],
        *,
        columns: int = 120,
        rows: int = 40,
        env: Mapping[str, str] | None = None,
        cwd: Path | None = None,
    ) -> None:
        self._screen = _Screen(columns, rows, self.send)
        self._stream = pyte.ByteStream(self._screen)
        self._pending: deque[_Chunk] = deque()
        self._drawn_at = 0.0
        self._hung_up = False
        self._closed = False

        # COLUMNS and LINES would override the size of the pseudo-terminal.
        dropped = {"COLUMNS", "LINES", "NO_COLOR"}
        environment = {k: v for k, v in os.environ.items() if k not in dropped}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        environment |= env or {}

        self._fd, child_fd = pty.openpty()
        self._set_size(columns, rows)
        self.first_modes = self.modes
        self._started = time.perf_counter()
        try:
            self.process = subprocess.Popen(
                command,
                stdin=child_fd,
                stdout=child_fd,
                stderr=child_fd,
                env=environment,
                cwd=cwd,
                start_new_session=True,
                preexec_fn=_take_controlling_terminal,
            )
        except OSError:
            os.close(self._fd)
            raise
        finally:
            os.close(child_fd)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def lines(self) -> list[str]:
        """The screen as of the last wait, one string per row."""
        self._draw_pending()
        return self._rows()

    @property
    def text(self) -> str:
        """The screen as of the last wait, as one string."""
        return "\n".join(self.lines)

    @property
    def modes(self) -> list[object]:
        """The terminal's settings, such as echo."""
        return termios.tcgetattr(self._fd)

    def cell(self, x: int, y: int) -> Char:
        """Return the character, colours and attributes at a position."""
        self._draw_pending()
        return self._screen.buffer[y][x]

    def send(self, text: str) -> None:
        """Write raw input without waiting for a response."""
        data = text.encode()
        while data:
            data = data[os.write(self._fd, data) :]

    def resize(self, columns: int, rows: int) -> None:
        """Resize the terminal; the program receives SIGWINCH."""
        self._draw_pending()
        self._screen.resize(rows, columns)
        self._set_size(columns, rows)

    def wait_for(self, *texts: str, timeout: float = 20.0) -> float:
        """Wait until all `texts` are on screen; return milliseconds since launch."""
        deadline = time.perf_counter() + timeout
        while not self._shows(texts):
            remaining = deadline - time.perf_counter()
            if remaining <= 0 or not (self._pending or self._read(remaining)):
                raise self._error(f"never saw {texts!r}")
            self._draw_chunk()
        return (self._drawn_at - self._started) * 1000

    def settle(self, quiet: float = 0.1, timeout: float = 10.0) -> None:
        """Read until the program has written nothing for `quiet` seconds."""
        deadline = time.perf_counter() + timeout
        while self._read(quiet):
            if time.perf_counter() > deadline:
                raise self._error("output never went quiet")

    def read_to_end(self, timeout: float = 20.0) -> bytes:
        """Return the raw output from the last wait until the program exits."""
        self.settle(timeout, timeout)
        return b"".join(chunk.data for chunk in self._pending)

    def press(
        self,
        key: str,
        *,
        expect: str | None = None,
        quiet: float = 0.1,
        timeout: float = 5.0,
    ) -> Repaint:
        """Press one key and time the repaint; see `time_input`."""
        data = encode_key(key)
        return self.time_input(data, expect=expect, quiet=quiet, timeout=timeout)

    def time_input(
        self,
        text: str,
        *,
        expect: str | None = None,
        quiet: float = 0.1,
        timeout: float = 5.0,
    ) -> Repaint:
        """Send raw input and time the output up to a gap of `quiet` seconds.

        A blinking cursor or an animation inside that gap counts as repaint. With
        `expect`, timing goes on across gaps until that text is on screen.
        """
        while self._read(0):
            pass
        self._draw_pending()

        chunks: list[_Chunk] = []
        sent = time.perf_counter()
        self.send(text)
        while not chunks or (expect is not None and expect not in self.text):
            remaining = sent + timeout - time.perf_counter()
            if remaining <= 0 or not (self._pending or self._read(remaining)):
                raise self._error(f"no {expect or 'output'!r} after {text!r}")
            self.settle(quiet, timeout)
            chunks.extend(self._pending)
            self._draw_pending()
        return Repaint(
            first_byte_ms=(chunks[0].arrived - sent) * 1000,
            last_byte_ms=(chunks[-1].arrived - sent) * 1000,
            size_bytes=sum(len(chunk.data) for chunk in chunks),
        )

    def close(self) -> None:
        """Kill the program's process group and release the pseudo-terminal."""
        if self._closed:
            return
        self._closed = True
        if self.process.poll() is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        os.close(self._fd)
        self.process.wait()

    def _set_size(self, columns: int, rows: int) -> None:
        size = struct.pack("HHHH", rows, columns, 0, 0)
        fcntl.ioctl(self._fd, termios.TIOCSWINSZ, size)

    def _read(self, timeout: float) -> bool:
        """Queue one chunk of output; return False on timeout or hang-up."""
        if self._closed or self._hung_up:
            return False
        if not select.select([self._fd], [], [], timeout)[0]:
            return False
        try:
            data = os.read(self._fd, 65536)
        except OSError:  # Linux reports a closed peer as EIO rather than EOF.
            data = b""
        if data:
            self._pending.append(_Chunk(time.perf_counter(), data))
        self._hung_up = not data
        return bool(data)

    def _draw_chunk(self, *, keep_reading: bool = True) -> None:
        chunk = self._pending.popleft()
        for start in range(0, len(chunk.data), _SLICE_BYTES):
            self._stream.feed(chunk.data[start : start + _SLICE_BYTES])
            while keep_reading and self._read(0):
                pass
        self._drawn_at = chunk.arrived

    def _draw_pending(self) -> None:
        while self._pending:
            self._draw_chunk(keep_reading=False)

    def _rows(self) -> list[str]:
        # Screen.display can raise on a half-overwritten wide character.
        columns = range(self._screen.columns)
        rows = (self._screen.buffer[y] for y in range(self._screen.lines))
        return ["".join(row[x].data for x in columns).rstrip() for row in rows]

    def _shows(self, texts: Sequence[str]) -> bool:
        screen = "\n".join(self._rows())
        return all(text in screen for text in texts)

    def _error(self, problem: str) -> TerminalError:
        state = "exited" if self._hung_up else "still running"
        return TerminalError(f"{problem} (program {state}); screen:\n{self.text}")


def _take_controlling_terminal() -> None:
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    # A shell's background job ignores ctrl+c, and would pass that on.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
