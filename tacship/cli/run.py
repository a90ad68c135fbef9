"""`tacship run`: play a script without the screen, and print the log or JSON."""

import gc
import json
import signal
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from tacship.core.commands.answers import Mode
from tacship.files.encounters import encounter_file
from tacship.files.saves.finding import is_save
from tacship.files.saves.save import Save
from tacship.files.text import FileProblem, read_argument, script_lines
from tacship.session import opening
from tacship.session.session import Session


def main(arguments: Namespace) -> int:
    script, name = read_argument(arguments.script) if arguments.script else ("", "")
    with closing(_open(arguments)) as session:
        gc.freeze()
        gc.enable()
        if (
            arguments.script
            and not arguments.json
            and not is_save(encounter_file.find(arguments.file))
        ):
            # An event may have fired as the fight opened.
            _print([each.players if arguments.players else each.gm for each in session.log()])
        _play(session, script, name, arguments)
        if arguments.json:
            print(json.dumps(session.report(players=arguments.players), indent=2))
        elif not arguments.script:
            _print(session.report(players=arguments.players)["log"])
    return 0


def _open(arguments: Namespace) -> Session:
    path = encounter_file.find(arguments.file)
    if not is_save(path):
        return opening.start(encounter_file.EncounterFile(path), arguments.save, arguments.seed)
    if arguments.script or arguments.save:
        return opening.resume(path, arguments.save)
    # With no script nothing is written, so a fight that is open elsewhere can still be read.
    return Session(Save.open(path))


def _play(session: Session, script: str, name: str, arguments: Namespace) -> None:
    for number, line in script_lines(script):
        with _uninterrupted():
            result = session.run(line, mode=Mode.SCRIPT)
        if result.refusal:
            raise FileProblem(f"{name}:{number}: {result.refusal}")
        if not arguments.json:
            _print([each.players if arguments.players else each.gm for each in result.lines])


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold ctrl+c until a command is done. Inside pydantic it would be taken for a bug."""
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def _print(lines: list[str]) -> None:
    for line in filter(None, lines):
        print(line)
