"""Starting the Textual app. Import this before anything that imports Textual."""

import os
import sys
from collections.abc import Callable

# Textual reads this as it is imported. At its usual 60, a quick second key waits for a frame.
os.environ.setdefault("TEXTUAL_FPS", "240")

from tacship.core.errors import Refusal
from tacship.ui.app import Tacship
from tacship.ui.screens.base import Host, Screen


def run_app(first: Callable[[Host], Screen]) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The screen needs a terminal. To play a script, use: tacship run FILE SCRIPT")
    app = Tacship(first)
    app.run()
    return app.return_code or 0
