"""`tacship check`: list the problems in encounter files, library files and saves."""

import gc
from argparse import Namespace

from tacship.core.models import printable
from tacship.files.encounters import encounter_file
from tacship.files.folders import data_folder
from tacship.files.library.loading import validated
from tacship.files.saves.finding import is_save
from tacship.files.saves.save import Save
from tacship.files.text import FileProblem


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
                validated(entries.file, entries.rules)
            else:
                encounter = encounter_file.EncounterFile(path)
                encounter.begin(seed=0)
                for note in encounter.members.notes():
                    print(printable(note))
            print(f"{printable(name)}: ok")
        except FileProblem as problem:
            print(problem)
            status = 1
    return status
