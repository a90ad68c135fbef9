"""Starting the Textual app. Import this before anything that imports Textual."""

import os
import sys
import time
from collections.abc import Callable
from threading import Thread

# Textual reads this as it is imported. At its usual 60, a quick second key waits for a frame.
os.environ.setdefault("TEXTUAL_FPS", "240")

from tacship.core.errors import Refusal
from tacship.ui.app import Tacship
from tacship.ui.screens.base import Host, Screen

_SECONDS_BETWEEN_LOOKS = 0.5
#: What a shell reports for a program that its terminal has hung up on.
_HUNG_UP = 129


def run_app(first: Callable[[Host], Screen]) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The screen needs a terminal. To play a script, use: tacship run FILE SCRIPT")
    app = Tacship(first)
    Thread(target=_end_with_the_terminal, args=(sys.stdin.fileno(),), daemon=True).start()
    app.run()
    return app.return_code or 0


def _end_with_the_terminal(terminal: int) -> None:
    """Where no signal ends it, as under nohup, Textual would spin and keep the fight locked."""
    while os.isatty(terminal):
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    # Every command is saved already, and an orderly exit would wait to write to the terminal.
    os._exit(_HUNG_UP)
