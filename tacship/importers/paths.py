"""The files that a typed or dropped text names: paths, wildcards and folders."""

import os
import shlex
from contextlib import suppress
from glob import glob
from pathlib import Path

from tacship.core.models import printable
from tacship.core.names import listing
from tacship.files.text import FileProblem

#: What is read of a folder.
_SUFFIXES = (".json", ".txt", ".md")

# This uses os.path, since Path's own methods raise on an unknown user or an impossible name.


def _matches(typed: str) -> list[Path]:
    path = os.path.expanduser(typed)  # noqa: PTH111
    if os.path.lexists(path):
        return [Path(path)]
    if "*" not in path or "\0" in path:
        return []
    return [Path(each) for each in sorted(glob(path.replace("[", "[[]")))]  # noqa: PTH207


def paths_in(text: str) -> list[Path]:
    """Return the paths on one line, undoing any shell quoting by the terminal.

    If none of them exists, the whole line is taken for one path.
    """
    whole = text.strip("'\"")
    # On Windows backslashes divide folders, so the line as it stands is tried first.
    if found := _matches(whole):
        return found
    for is_posix in (True, False):
        with suppress(ValueError):
            words = [word.strip('"') for word in shlex.split(text, posix=is_posix)]
            if found := _matches(" ".join(words)):
                return found
            if any(map(_matches, words)):
                return [path for word in words for path in _matches(word) or [Path(word)]]
    return [Path(os.path.expanduser(whole))]  # noqa: PTH111


def files_at(path: Path) -> list[Path]:
    """Return the files in a folder that could be imported, or else the path itself."""
    if not os.path.isdir(path):  # noqa: PTH112
        return [path]
    try:
        listed = sorted(each for each in path.iterdir() if each.suffix.lower() in _SUFFIXES)
    except OSError as error:
        raise FileProblem(printable(f"{path}: {error.strerror}")) from None
    if files := [each for each in listed if not each.name.startswith(".")]:
        return files
    raise FileProblem(printable(f"{path}: this folder has no {listing(_SUFFIXES)} file"))


def completions(text: str) -> tuple[str, list[str]]:
    """Return a line with its last path completed as far as is sure, and the names that fit."""
    for typed in (text, text.rpartition(" ")[2]):
        folder, start = os.path.split(os.path.expanduser(typed))  # noqa: PTH111
        with suppress(OSError, ValueError), os.scandir(folder or ".") as entries:
            names = sorted(
                each.name + os.sep if each.is_dir() else each.name
                for each in entries
                if each.name.startswith(start) and (start or not each.name.startswith("."))
                if each.name.isprintable()
            )
            if names:
                return text + os.path.commonprefix(names)[len(start) :], names  # noqa: RUF071
    return text, []
