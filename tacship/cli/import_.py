"""`tacship import`: read stat blocks or characters into the library."""

import atexit
import gc
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tacship.core.names import slug
from tacship.files.text import FileProblem, read_argument
from tacship.importers import Imported, describe, gaps, read_pasted, store
from tacship.importers.formats import Progress
from tacship.importers.paths import files_at
from tacship.importers.storing import with_unused_names
from tacship.importers.summary import name_of

#: Fewer entries than this are done before a count could be read.
_MANY = 20
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_ABOUT_NAMES = "To store those too, import it again with --replace or --rename"


def main(arguments: Namespace) -> int:
    # Nearly all that an import makes is kept to the end, so frequent collections only cost time.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()
    # Python would look through all of it for garbage as it exits.
    atexit.register(gc.freeze)
    status, printed = 0, []
    names: list[str] = []
    for name in arguments.files:
        try:
            names += [name] if name == "-" else map(str, files_at(Path(name)))
        except FileProblem as problem:
            print(problem, file=sys.stderr)
            status = 1
    for name in names:
        try:
            with _progress("Reading") as progress:
                entries = read_pasted(*read_argument(name), progress)
            if arguments.rename:
                entries = list(with_unused_names(entries))
            if arguments.json:
                for entry in entries:
                    printed.append(entry.fields)
                    for line in gaps(entry):
                        print(f"{name_of(entry)}: {line}", file=sys.stderr)
            else:
                stem = name_of(entries[0]) if name == "-" else Path(name).stem
                _report_and_store(entries, stem, replace=arguments.replace)
        except FileProblem as problem:
            print(problem, file=sys.stderr)
            status = 1
    if printed:
        print(json.dumps(printed, indent=2))
    return status


def _report_and_store(entries: list[Imported], stem: str, *, replace: bool) -> None:
    for entry in entries:
        print(*describe(entry), sep="\n")
    replacing = {slug(name_of(entry)) for entry in entries} if replace else ()
    with _progress("Storing") as progress:
        told = store(entries, stem, replacing, progress)
    if told[0].startswith("Passed over") and not replace:
        told.insert(-1, _ABOUT_NAMES)
    print(*told, sep="\n")


@contextmanager
def _progress(doing: str) -> Iterator[Progress | None]:
    """Count entries on standard error if that is a terminal, and erase the count afterwards."""
    shown = ""

    def show(done: int, total: int) -> None:
        nonlocal shown
        if total >= _MANY:
            shown = f"{doing} {done:,} of {total:,}"
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield show if sys.stderr.isatty() else None
    finally:
        if shown:
            print(f"\r{'':{len(shown)}}\r", end="", file=sys.stderr, flush=True)
