"""The child process: it reads the GM's messages, listens, and ends when its input does."""

import asyncio
import errno
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from threading import Thread

import uvicorn

from tacship.session.bug_reports import report_bug
from tacship.web.messages import (
    TO_SERVER,
    Alive,
    FromServer,
    Listen,
    Listening,
    Stopped,
    ToServer,
    as_line,
)
from tacship.web.server.connections import Connections
from tacship.web.server.guard import Guard
from tacship.web.server.hub import Hub
from tacship.web.server.routes import routes

_LONGEST_HEADERS = 16_000
#: The GM's process says when the save has changed. This is for a read that met a write.
_SECONDS_A_TICK = 0.25
_TICKS_PER_ALIVE = 12
_NICENESS = 5


def _read(deliver: Callable[[ToServer], object]) -> None:
    """A thread reads, so that the server ends with the app even if it is busy or stuck."""
    try:
        for line in sys.stdin.buffer:
            deliver(TO_SERVER.validate_json(line))
    finally:
        os._exit(0)


def _write(outbox: SimpleQueue[FromServer]) -> None:
    """A thread writes, so that the players are served even while the GM's process is busy."""
    with suppress(OSError):
        while True:
            sys.stdout.buffer.write(as_line(outbox.get()))
            sys.stdout.buffer.flush()


def _bind(listen: Listen) -> socket.socket | Stopped:
    family = socket.AF_INET6 if ":" in listen.host else socket.AF_INET
    elsewhere = Stopped(problem=f"{listen.host} is not an address of this computer")
    try:
        return socket.create_server((listen.host, listen.port), family=family)
    except (TypeError, ValueError):  # No host could have such a name.
        return elsewhere
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {listen.port} is in use, perhaps by another tacship"
            return Stopped(problem=problem, is_port_busy=True)
        if error.errno == errno.EACCES:
            return Stopped(problem=f"You may not use port {listen.port}", is_port_busy=True)
        return elsewhere


async def _serve(listen: Listen, outbox: SimpleQueue[FromServer]) -> None:
    loop = asyncio.get_running_loop()
    hub, connections = Hub(outbox.put), Connections()
    reader = Thread(target=_read, args=(lambda m: loop.call_soon_threadsafe(hub.receive, m),))
    reader.start()
    bound = _bind(listen)
    if isinstance(bound, Stopped):
        outbox.put(bound)
        # The GM's process ends this one, once it has read why.
        await asyncio.Event().wait()
        return
    config = uvicorn.Config(
        Guard(routes(hub, connections), listen, connections),
        http=connections.protocol(),
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=0,
        h11_max_incomplete_event_size=_LONGEST_HEADERS,
    )
    serving = asyncio.create_task(uvicorn.Server(config).serve([bound]))
    outbox.put(Listening(port=bound.getsockname()[1]))
    for tick in count():
        await asyncio.sleep(_SECONDS_A_TICK)
        if serving.done():
            return
        if tick % _TICKS_PER_ALIVE == 0:
            outbox.put(Alive())
        hub.look()
        connections.drop_idle()


def main() -> None:
    try:
        if sys.platform != "win32":
            os.nice(_NICENESS)  # On a busy machine the GM's keys come first.
        listen = Listen.model_validate_json(sys.stdin.buffer.readline())
        outbox: SimpleQueue[FromServer] = SimpleQueue()
        Thread(target=_write, args=(outbox,)).start()
        asyncio.run(_serve(listen, outbox))
    except Exception as error:
        report_bug(error, "the players' server")
    finally:
        # An orderly exit would wait for the threads.
        os._exit(1)


if __name__ == "__main__":
    main()
