"""A TOML file's tables, and the line on which each key stands."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from tacship.core.errors import Location, Mistake
from tacship.core.names import slug
from tacship.files.text import FileProblem, read_text

_WHERE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_HINTS = {
    "Invalid value": "text needs straight quotes, and true and false are in lower case",
    "Cannot overwrite": "a key is given twice, or a [[table]] heading is missing",
    "Expected '='": "write key = value",
    "Unclosed": "check the commas and brackets",
}
#: What closes a value that a line break has cut short.
_CLOSERS = ("", "]", "'''", '"""', "]}", "]]", "]}]")
_MOST_LISTED = 100
_LONGEST_SEARCHED = 2_000


def _tidied(value: Any, at: Location = ()) -> Any:
    """Let keys be typed in any case, with spaces or hyphens for underscores."""
    if isinstance(value, list):
        return [_tidied(item, (*at, index)) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    table = {}
    for typed, item in value.items():
        key = re.sub(r"(?<=\S)[\s-]+", "_", typed.strip().lower())
        if key in table:
            raise Mistake((*at, key), f"'{key}' is given twice, spelt in two ways")
        table[key] = _tidied(item, (*at, key))
    return table


class TomlFile:
    def __init__(self, path: Path, text: str | None = None) -> None:
        self.path = path
        self.text = read_text(path) if text is None else text
        try:
            self.tables: dict[str, Any] = _tidied(tomllib.loads(self.text))
        except tomllib.TOMLDecodeError as error:
            raise FileProblem(self._syntax_problem(str(error))) from None
        except (RecursionError, ValueError):
            raise FileProblem(f"{path}:1: it nests too deeply, or a number is too long") from None
        except Mistake as mistake:
            raise FileProblem(*self.problems([mistake])) from None

    def _syntax_problem(self, message: str) -> str:
        where, lines = _WHERE.search(message), self.text.rstrip().split("\n")
        number = min(int(where[1]), len(lines)) if where and where[1] else len(lines)
        line = lines[number - 1].strip(" \t")
        hint = next((hint for start, hint in _HINTS.items() if message.startswith(start)), "")
        if "\N{NO-BREAK SPACE}" in line:
            hint = "retype its no-break space as a plain one"
        cause = f"{_WHERE.sub('', message):.200}{hint and ': '}{hint}"
        return f"{self.path}:{number}: not valid TOML at '{line:.40}'. {cause}"

    def problems(self, mistakes: Iterable[Mistake]) -> list[str]:
        every, lines = list(mistakes), self.text.split("\n")
        located = sorted((_line_of(lines, m.location), str(m)) for m in every[:_MOST_LISTED])
        more = [f"{self.path}:1: and {len(every) - _MOST_LISTED} more"] * (
            len(every) > _MOST_LISTED
        )
        return [f"{self.path}:{line}: {message}" for line, message in located] + more


def _line_of(lines: list[str], location: Location) -> int:
    """Find the shortest start of the file that holds as much of the location as the whole does.

    tomllib keeps no positions, and asking it again is surer than reading TOML ourselves.
    """
    first, last, location = _section(lines, location)

    @cache
    def depth(end: int) -> int:
        for cut in range(end, first, -1):
            for closer in _CLOSERS:
                try:
                    tables = tomllib.loads("\n".join([*lines[first:cut], closer]))
                except tomllib.TOMLDecodeError:
                    continue
                return _depth(tables, location)
        return 0

    last = min(last, first + _LONGEST_SEARCHED)
    return first + 1 + bisect_left(range(first + 1, last + 1), depth(last), key=depth)


def _section(lines: list[str], location: Location) -> tuple[int, int, Location]:
    """Narrow the search to one [[table]], so that it costs no more in a long file."""
    if len(location) > 1 and isinstance(index := location[1], int):
        heading = f"[[{location[0]}]]"
        starts = [n for n, line in enumerate(lines) if "[[" in line and _starts(line, heading)]
        if index < len(starts):
            return starts[index], [*starts, len(lines)][index + 1], (location[0], 0, *location[2:])
    return 0, len(lines), location


def _starts(line: str, heading: str) -> bool:
    return "".join(line.lower().split()).startswith(heading)


def _depth(value: Any, location: Location) -> int:
    """How many steps of a location lead somewhere."""
    steps = 0
    for step in location:
        if isinstance(value, dict) and isinstance(step, str):
            found = [item for key, item in value.items() if slug(key) == slug(step)]
        elif isinstance(value, list) and isinstance(step, int):
            found = value[step : step + 1]
        elif step == 0:
            continue  # A list of one may be typed without its brackets.
        else:
            break
        if not found:
            break
        value, steps = found[-1], steps + 1
    return steps
