"""`tacship check`: list the problems in encounter files, library files and saves."""

import gc
from argparse import Namespace
from collections.abc import Iterable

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
                encounter.begin(0, library)
                _say(encounter.members.notes())
                _say(encounter.rules.remarks(with_entries(encounter.document(), library)))
            print(f"{printable(name)}: ok")
        except FileProblem as problem:
            print(problem)
            status = 1
    return status
