"""The single rows at the top and bottom of a screen."""

from collections.abc import Iterable
from functools import lru_cache

from tacship.ui.rows import Row, clip, fit, width_of

#: A key and what it does.
Hint = tuple[str, str]


def header(title: str, status: Row, width: int) -> Row:
    """The title gives way to the status."""
    room = width - width_of(status) - 5
    named: Row = (
        ((f" {clip(title, room)}", "strong"), (" ┃ ", "frame")) if room > 5 else ((" ", ""),)
    )
    return fit(named + status, width, "bar")


def _hint(hint: Hint) -> Row:
    return (f" {hint[0]}", "key"), (f" {hint[1]} ", "dim")


@lru_cache(maxsize=64)
def footer(hints: tuple[Hint, ...], always: tuple[Hint, ...], width: int) -> Row:
    """As many hints as fit, before those that are always shown."""
    row: Row = ()
    last: Row = sum(map(_hint, always), ())
    for hint in hints:
        if width_of(row + _hint(hint) + last) > width:
            break
        row += _hint(hint)
    return fit(row + last, width, "bar")


def choices(words: Iterable[str], current: str, width: int) -> Row:
    row: Row = ((" tab ", "key"),)
    for word in words:
        if width_of(row) > width:
            break
        row += ((word, "strong reverse" if word == current else "plain"), ("  ", ""))
    return fit(row, width, "bar")
