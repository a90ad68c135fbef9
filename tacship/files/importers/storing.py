"""Adding imported entries to the user's library, in a file of their own."""

import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit

from tacship import rules
from tacship.core.model import printable
from tacship.core.names import listing, slug
from tacship.files.folders import data_folder
from tacship.files.importers.entry import Imported
from tacship.files.importers.vocabulary import RULES
from tacship.files.library import open_library, vetted
from tacship.files.text import FileProblem
from tacship.files.toml_file import TomlFile

_LONGEST_STEM = 40


def store(entries: Iterable[Imported], name: str) -> list[str]:
    """Write a new library file called after `name`. Return lines for the GM."""
    ruleset = rules.load(RULES)
    taken = set(open_library(ruleset).entries)
    new, lines = [], []
    for entry in entries:
        called = entry.fields["name"]
        if slug(called) in taken:
            lines.append(f"Passed over {called}: the library already has that name")
        else:
            taken.add(slug(called))
            new.append(entry)
    if not new:
        return [*lines, "Nothing was stored"]
    path = _write_new(name, "\n".join(map(_as_toml, new)))
    try:
        vetted(TomlFile(path), ruleset)
    except FileProblem as problem:
        path.unlink()
        raise FileProblem("Nothing was stored, as it would not load:", *problem.problems) from None
    names = listing((entry.fields["name"] for entry in new), "and")
    return [*lines, printable(f"Stored {names} in {path}")]


def _write_new(name: str, text: str) -> Path:
    folder = data_folder("library")
    stem = "-".join(re.findall(r"\w+", name.lower()))[:_LONGEST_STEM] or "imported"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = _claim(folder, stem)
        try:
            path.write_text(text, encoding="utf-8")
        except OSError:
            path.unlink()
            raise
    except OSError as error:
        raise FileProblem(f"{folder}: nothing was stored. {error.strerror or error}") from None
    return path


def _claim(folder: Path, stem: str) -> Path:
    """Create an empty file under the first free name, so that no other is ever replaced."""
    numbers = count(2)
    path = folder / f"{stem}.toml"
    while True:
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            path = folder / f"{stem}-{next(numbers)}.toml"
        else:
            return path


def _as_toml(entry: Imported) -> str:
    """Lay it out as people type it: a key to a line, and a line for each Strike or action."""
    lines = [f"[[{entry.table}]]"]
    for key, value in entry.fields.items():
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            lines += [f"{key} = [", *(f"  {_inline(item)}," for item in value), "]"]
        else:
            lines.append(f"{key} = {_inline(value)}")
    return "\n".join(lines) + "\n"


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_inline(each)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return str(tomlkit.item(value).as_string())
