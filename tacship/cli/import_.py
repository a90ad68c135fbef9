"""`tacship import`."""

import gc
import json
import sys
from argparse import Namespace
from pathlib import Path

from tacship.files.text import FileProblem, read_argument
from tacship.importers import Imported, describe, gaps, read_pasted, store


def main(arguments: Namespace) -> int:
    gc.enable()
    status, printed = 0, []
    for name in arguments.files:
        try:
            entries = read_pasted(*read_argument(name))
            if arguments.json:
                printed += [entry.fields for entry in entries]
                _report_gaps(entries)
            else:
                _describe_and_store(entries, name)
        except FileProblem as problem:
            print(problem, file=sys.stderr)
            status = 1
    if arguments.json and printed:
        print(json.dumps(printed, indent=2))
    return status


def _report_gaps(entries: list[Imported]) -> None:
    for entry in entries:
        for line in gaps(entry):
            print(f"{entry.fields['name']}: {line}", file=sys.stderr)


def _describe_and_store(entries: list[Imported], name: str) -> None:
    for entry in entries:
        print(*describe(entry), sep="\n")
    stem = entries[0].fields["name"] if name == "-" else Path(name).stem
    print(*store(entries, stem), sep="\n")
