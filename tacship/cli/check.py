"""`tacship check`: list the problems in encounter files, library files and saves."""

import gc
from argparse import Namespace
from collections.abc import Iterable, Iterator

from tacship.core.commands.answers import Answers, Mode
from tacship.core.commands.play import AnyPlay
from tacship.core.goals.waiting import holds_from_the_start
from tacship.core.models import printable
from tacship.files.encounters import encounter_file
from tacship.files.folders import data_folder
from tacship.files.library.loading import open_library, validated, with_entries
from tacship.files.saves.finding import is_save
from tacship.files.saves.save import Save
from tacship.files.text import FileProblem


def _say(notes: Iterable[str]) -> None:
    for note in notes:
        print(printable(note))


def _met_at_once(play: AnyPlay) -> Iterator[str]:
    named = [(f"The goal {goal.name}", goal.when) for goal in play.fight.goals.values()]
    named += ((f"Event {at}", event.when) for at, event in enumerate(play.fight.events, 1))
    for name, when in named:
        if holds_from_the_start(when, play):
            yield f"{name} waits for {' and '.join(when)}, which is already so at the start"


def main(arguments: Namespace) -> int:
    gc.enable()
    status = 0
    for name in arguments.files:
        try:
            path = encounter_file.find(name)
            if is_save(path):
                Save.open(path).close()
            elif path.resolve().parent == data_folder("library").resolve():
                entries = encounter_file.EncounterFile(path)
                _say(entries.rules.remarks(validated(entries.file, entries.rules)))
            else:
                encounter = encounter_file.EncounterFile(path)
                library = open_library(encounter.rules)
                fight = encounter.begin(0, library)
                _say(_met_at_once(encounter.rules.play(fight, Answers(Mode.SCRIPT, {}), library)))
                _say(encounter.members.notes())
                _say(encounter.rules.remarks(with_entries(encounter.document(), library)))
            print(f"{printable(name)}: ok")
        except FileProblem as problem:
            print(problem)
            status = 1
    return status
