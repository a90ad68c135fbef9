"""`tacship` and `tacship FILE`: the screen."""

from argparse import Namespace
from functools import partial

from tacship.cli.terminal import run_app
from tacship.core.errors import Refusal
from tacship.files.encounters import encounter_file
from tacship.files.saves.finding import is_save
from tacship.files.saves.lock_file import Unwritable
from tacship.session import opening
from tacship.ui.app import home
from tacship.ui.screens.base import AppScreen
from tacship.ui.screens.fight.screen import FightScreen
from tacship.ui.screens.opening import open_encounter


def main(arguments: Namespace) -> int:
    first = partial(_first_screen, arguments)
    try:
        return run_app(first, serve=arguments.serve, host=arguments.host, port=arguments.port)
    except Unwritable as problem:
        raise Refusal(f"{problem}, or go on elsewhere with --save PATH") from None


def _first_screen(arguments: Namespace) -> AppScreen[None]:
    if arguments.file is None:
        if arguments.new or arguments.save or arguments.seed is not None:
            raise Refusal(
                "--new, --save and --seed go with a FILE, as in: tacship cinder-rock --new"
            )
        return home()
    path = encounter_file.find(arguments.file)
    if not is_save(path):
        return open_encounter(path, new=arguments.new, save=arguments.save, seed=arguments.seed)
    if arguments.new:
        raise Refusal("--new goes with an encounter, and this is a saved fight")
    return FightScreen(opening.resume(path, arguments.save))
