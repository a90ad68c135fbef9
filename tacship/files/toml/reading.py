"""A TOML file's tables, and its mistakes with their line numbers."""

import re
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from tacship.core import limits
from tacship.core.caching import by_identity
from tacship.core.errors import Location, Mistake
from tacship.files.text import FileProblem, read_text
from tacship.files.toml.sections import tables_in

_WHERE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_HINTS = {
    "Invalid value": "text needs straight quotes, and true and false are in lower case",
    "Cannot overwrite": "a key is given twice, or a [[table]] heading is missing",
    "Expected '='": "write key = value",
    "Unclosed": "check the commas and brackets",
}
_MOST_LISTED = 100
#: Far past any real file, and far short of what would exhaust the stack of whatever reads it next.
_DEEPEST = 32
_LONGEST = 10_000
_TOO_DEEP = "it nests too deeply"
#: tomllib's time and memory go by the square of a dotted key's length. No deck's row is this long.
_ENDLESS_KEY = re.compile(r"""[\n\[{,](?:[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.){101}""")


@lru_cache(maxsize=512)
def _as_key(typed: str) -> str:
    """Let keys be typed in any case, with spaces or hyphens for underscores."""
    return re.sub(r"(?<=\S)[\s-]+", "_", typed.strip().lower())


def _normalized(value: Any, at: Location = ()) -> Any:
    """Return parsed TOML with its keys in one spelling. Raise Mistake if it is past a limit."""
    if len(at) > _DEEPEST:
        raise Mistake(at, _TOO_DEEP)
    if isinstance(value, str):
        return value
    # Python refuses even to print a very long number. The models report any smaller one.
    if isinstance(value, int) and value.bit_length() > 64:
        raise Mistake(at, limits.TOO_LARGE)
    if not isinstance(value, (dict, list)):
        return value
    # A million mistakes would fill the memory. A library's own lists of entries may be any length.
    if len(value) > _LONGEST and (isinstance(value, dict) or len(at) != 1):
        raise Mistake(at, f"the limit for a list or a table is {_LONGEST:,} items")
    if isinstance(value, list) and len(at) == 1:
        return [_normalized_entry(item, (*at, index)) for index, item in enumerate(value)]
    if isinstance(value, list):
        return [_normalized(item, (*at, index)) for index, item in enumerate(value)]
    table = {}
    for typed, item in value.items():
        key = _as_key(typed)
        if key in table:
            raise Mistake((*at, key), f"'{key:.80}' is given twice, spelt in two ways")
        table[key] = _normalized(item, (*at, key))
    return table


#: An entry that a draft has left alone stays the same object, so it is not validated again.
_normalized_entry = by_identity(_normalized)


def reads_back(value: Any, text: str) -> bool:
    """Say, without parsing it, whether the TOML written for a value is sure to load unchanged."""
    return _is_plain(value, 0) and not _ENDLESS_KEY.search("\n" + text)


def _is_plain(value: Any, depth: int) -> bool:
    if isinstance(value, int):
        return abs(value) <= limits.NUMBER
    if isinstance(value, dict):
        if not all(isinstance(key, str) and _as_key(key) == key for key in value):
            return False
        value = list(value.values())
    if not isinstance(value, list) or depth >= _DEEPEST or len(value) > _LONGEST:
        return False
    return all(isinstance(item, str) or _is_plain(item, depth + 1) for item in value)


class TomlFile:
    def __init__(self, path: Path, text: str | None = None) -> None:
        """Read and parse the file, or parse `text` in its place if that is given."""
        parse = tomllib.loads if text is None else tables_in
        self.path = path
        self.text = read_text(path) if text is None else text
        if endless := _ENDLESS_KEY.search("\n" + self.text):
            raise self._problem_at(endless.start(), _TOO_DEEP)
        try:
            self.tables: dict[str, Any] = _normalized(parse(self.text))
        except tomllib.TOMLDecodeError as error:
            raise FileProblem(self._syntax_problem(str(error))) from None
        except RecursionError:
            raise self._problem_at(0, _TOO_DEEP) from None
        except ValueError:
            longest = max(re.finditer(r"[\d_]+", self.text), key=lambda digits: len(digits[0]))
            raise self._problem_at(longest.start(), limits.TOO_LARGE) from None
        except Mistake as mistake:
            raise FileProblem(*self.problems([mistake])) from None

    def _problem_at(self, offset: int, message: str) -> FileProblem:
        line = self.text.count("\n", 0, offset) + 1
        return FileProblem(f"{self.path}:{line}: {message}")

    def _syntax_problem(self, message: str) -> str:
        where, lines = _WHERE.search(message), self.text.rstrip().split("\n")
        number = min(int(where[1]), len(lines)) if where and where[1] else len(lines)
        line = lines[number - 1].strip(" \t")
        hint = next((hint for start, hint in _HINTS.items() if message.startswith(start)), "")
        if "\N{NO-BREAK SPACE}" in line:
            hint = "retype its no-break space as a plain one"
        elif line.startswith("```"):
            hint = "delete the lines of backticks that were copied with it"
        cause = _WHERE.sub("", message)[:200] + (f": {hint}" if hint else "")
        return f"{self.path}:{number}: not valid TOML at '{line:.40}'. {cause}"

    def problems(self, mistakes: Iterable[Mistake]) -> list[str]:
        from tacship.files.toml.line_numbers import Lines  # Only mistakes pay for the import.

        every, lines = list(mistakes), Lines(self.text)
        located = sorted((lines.of(each.location), str(each)) for each in every[:_MOST_LISTED])
        if len(every) > _MOST_LISTED:
            located.append((1, f"and {len(every) - _MOST_LISTED} more"))
        return [f"{self.path}:{line}: {message}" for line, message in located]
