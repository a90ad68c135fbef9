"""`tacship` and `tacship FILE`: the screen."""

import os
import sys
from argparse import Namespace
from functools import partial

# Textual reads this as it is imported. At its usual 60, a quick second key waits for a frame.
os.environ.setdefault("TEXTUAL_FPS", "240")

from tacship.core.errors import Refusal
from tacship.files import encounters
from tacship.files.saves import is_save
from tacship.session import opening
from tacship.ui.app import Tacship, home
from tacship.ui.screens.base import Host, Screen
from tacship.ui.screens.fight import FightScreen
from tacship.ui.screens.opening import open_encounter


def main(arguments: Namespace) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The screen needs a terminal. To play a script, use: tacship run FILE SCRIPT")
    app = Tacship(partial(_first_screen, arguments))
    app.run()
    return app.return_code or 0


def _first_screen(arguments: Namespace, host: Host) -> Screen:
    if arguments.file is None:
        if arguments.new or arguments.save or arguments.seed is not None:
            raise Refusal(
                "--new, --save and --seed go with a FILE, as in: tacship cinder-rock --new"
            )
        return home(host)
    path = encounters.find(arguments.file)
    if not is_save(path):
        return open_encounter(
            host, path, new=arguments.new, save=arguments.save, seed=arguments.seed
        )
    if arguments.new:
        raise Refusal("--new goes with an encounter, and this is a saved fight")
    return FightScreen(host, opening.resume(path, arguments.save))
