"""Starting the Textual app. Import this before anything that imports Textual."""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from threading import Thread

# Textual reads this as it is imported. At its usual 60, a quick second key waits for a frame.
os.environ.setdefault("TEXTUAL_FPS", "240")

from tacship.core.errors import Refusal
from tacship.ui.app import Tacship
from tacship.ui.screens.base import AppScreen

_POLL_SECONDS = 0.5
#: Textual writes a frame from another thread. At Python's usual 5 ms, a finished frame would wait
#: several times that long behind whatever the app does next.
_THREAD_SWITCH_SECONDS = 0.0005
#: A shell reports this, plus the signal's number, for a program that a signal has ended.
_SIGNALLED = 128
_HUNG_UP = _SIGNALLED + 1


def run_app(
    first: Callable[[], AppScreen[None]],
    *,
    serve: bool = False,
    host: str | None = None,
    port: int | None = None,
) -> int:
    """Raises Refusal if the first screen cannot be opened, before the terminal is touched."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The screen needs a terminal. To play a script, use: tacship run FILE SCRIPT")
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    app = Tacship(first(), serve=serve, host=host, port=port)
    Thread(target=_end_with_the_terminal, args=(sys.stdin.fileno(),), daemon=True).start()
    loop = asyncio.new_event_loop()
    _exit_on_signals(app, loop)
    app.run(loop=loop)
    return app.return_code or 0


def _exit_on_signals(app: Tacship, loop: asyncio.AbstractEventLoop) -> None:
    """Exit between two keys, so that Textual puts the terminal back as it was."""
    if sys.platform == "win32":
        return
    import signal

    def exit_app(number: int) -> None:
        app.exit(return_code=_SIGNALLED + number)

    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        # One that is ignored, as under nohup, stays ignored.
        if signal.getsignal(number) is not signal.SIG_IGN:
            loop.add_signal_handler(number, exit_app, number)


def _end_with_the_terminal(terminal: int) -> None:
    """Once its terminal has gone, Textual would spin and keep the fight locked."""
    while os.isatty(terminal):
        time.sleep(_POLL_SECONDS)
    # Every command is saved already, and an orderly exit would wait to write to the terminal.
    os._exit(_HUNG_UP)
