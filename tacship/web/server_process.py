"""The GM's end of the pipe. Nothing here waits for the child, whatever the child does."""

import asyncio
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

from pydantic import ValidationError

from tacship.web.messages import FROM_SERVER, LONGEST_LINE, Alive, FromServer, ToServer, as_line

#: -P keeps the folder that the GM happens to be in off the import path.
COMMAND = (sys.executable, "-P", "-m", "tacship.web.server")
#: A child that has left this many bytes unread has hung.
_MOST_UNREAD = 64_000
#: So has one that says nothing for this long.
SILENT_SECONDS = 20
_SECONDS_TO_END = 1
#: The pause after each line that is read, so that no flood of them can crowd out the GM's keys.
_SECONDS_A_LINE = 0.002


class ServerProcess:
    """One run of the server. It ends when its standard input does, and so with the app."""

    def __init__(
        self,
        on_message: Callable[[FromServer], None],
        on_end: Callable[[], None],
        after: "ServerProcess | None" = None,
    ) -> None:
        """It starts once `after` has let go of the port. `on_end` is not called after `stop`."""
        self._on_message, self._on_end = on_message, on_end
        self._process: asyncio.subprocess.Process | None = None
        self._unsent: list[bytes] = []
        self._is_stopped = False
        self._task = asyncio.create_task(self._run(after))

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def send(self, message: ToServer) -> None:
        if self._process is None:
            self._unsent.append(as_line(message))
        else:
            self._write(as_line(message))

    def stop(self) -> None:
        self._is_stopped = True
        self._kill()

    async def ended(self) -> None:
        await asyncio.wait([self._task])

    def _write(self, line: bytes) -> None:
        pipe = self._process.stdin if self._process else None
        if pipe is None or pipe.is_closing():
            return
        if pipe.transport.get_write_buffer_size() > _MOST_UNREAD:
            self._kill()
        else:
            pipe.write(line)

    def _kill(self) -> None:
        # The child keeps nothing, so it has nothing to wind up.
        process = self._process
        if process is None or process.stdin is None or process.stdout is None:
            return
        # Killing a child that has just ended would have asyncio write a warning to the terminal.
        if not (process.stdin.is_closing() or process.stdout.at_eof()):
            with suppress(ProcessLookupError):
                process.kill()
        process.stdin.close()

    async def _run(self, after: "ServerProcess | None") -> None:
        if after:
            await after.ended()
        del after  # Or each run would keep all the earlier ones in memory.
        with suppress(OSError):
            self._process = await asyncio.create_subprocess_exec(
                *COMMAND,
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                env=_environment(),
                limit=LONGEST_LINE,
            )
        if self._process:
            try:
                self._write(b"".join(self._unsent))
                await self._read(self._process)
            finally:
                await self._end(self._process)
        if not self._is_stopped:
            self._on_end()

    async def _end(self, process: asyncio.subprocess.Process) -> None:
        self._kill()
        try:
            await asyncio.wait_for(process.communicate(), _SECONDS_TO_END)
        except TimeoutError:  # It had closed a pipe, and lives on.
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    async def _read(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdout is not None
        loop = asyncio.get_running_loop()
        # A line that is too long raises ValueError, and counts as the child's end.
        with suppress(ValueError, TimeoutError):
            while line := await asyncio.wait_for(process.stdout.readline(), SILENT_SECONDS):
                if self._is_stopped:
                    return
                with suppress(ValidationError):
                    # A fault in what handles the message must not end the reading.
                    loop.call_soon(self._deliver, FROM_SERVER.validate_json(line))
                await asyncio.sleep(_SECONDS_A_LINE)

    def _deliver(self, message: FromServer) -> None:
        if not (self._is_stopped or isinstance(message, Alive)):
            self._on_message(message)


def _environment() -> dict[str, str]:
    """The child must import this very copy of tacship, even one that is not installed."""
    folder = str(Path(__file__).parents[2])
    given = os.environ.get("PYTHONPATH")
    return {**os.environ, "PYTHONPATH": os.pathsep.join([given, folder]) if given else folder}
