"""`tacship watch`: the players' screen."""

from argparse import Namespace
from functools import partial

from tacship.cli.terminal import run_app
from tacship.files.saves.finding import find_save
from tacship.files.saves.save import read_heading
from tacship.ui.screens.watch import WatchScreen


def main(arguments: Namespace) -> int:
    path = find_save(arguments.save) if arguments.save else None
    if path is not None:
        read_heading(path)  # Refuse an unreadable save before the screen opens.
    return run_app(partial(WatchScreen, path=path))
