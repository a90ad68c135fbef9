"""`tacship import`: read stat blocks or characters into the library."""

import gc
import json
import sys
from argparse import Namespace
from pathlib import Path

from tacship.files.text import FileProblem, read_argument
from tacship.importers import describe, gaps, read_pasted, store


def main(arguments: Namespace) -> int:
    gc.enable()
    status, printed = 0, []
    for name in arguments.files:
        try:
            entries = read_pasted(*read_argument(name))
            if arguments.json:
                for entry in entries:
                    printed.append(entry.fields)
                    for line in gaps(entry):
                        print(f"{entry.fields['name']}: {line}", file=sys.stderr)
            else:
                for entry in entries:
                    print(*describe(entry), sep="\n")
                stem = entries[0].fields["name"] if name == "-" else Path(name).stem
                print(*store(entries, stem), sep="\n")
        except FileProblem as problem:
            print(problem, file=sys.stderr)
            status = 1
    if printed:
        print(json.dumps(printed, indent=2))
    return status
