"""The header and footer rows of a screen."""

from collections.abc import Iterable
from functools import lru_cache

from tacship.ui.board.rows import MARGIN, Row, clip, fit, width_of

#: A key and what it does.
Hint = tuple[str, str]


def header(title: str, status: Row, width: int) -> Row:
    """Paint the title and the status. The title is clipped or left out if they do not fit."""
    room = width - width_of(status) - 5
    if room > 5:
        return fit(((f" {clip(title, room)}", "strong"), (" ┃ ", "frame"), *status), width, "bar")
    return fit((MARGIN, *status), width, "bar")


def hint(pair: Hint) -> Row:
    return (f" {pair[0]}", "key"), (f" {pair[1]} ", "dim")


@lru_cache(maxsize=64)
def footer(hints: tuple[Hint, ...], always: tuple[Hint, ...], width: int) -> Row:
    """Paint as many of `hints` as fit, followed by all of `always`."""
    row: Row = ()
    last: Row = sum(map(hint, always), ())
    for pair in hints:
        if width_of(row + hint(pair) + last) > width:
            break
        row += hint(pair)
    return fit(row + last, width, "bar")


def completions(hints: Iterable[Hint], words: Iterable[str], current: str, width: int) -> Row:
    row: Row = (*sum(map(hint, hints), ()), (" tab ", "key"))
    for word in words:
        if width_of(row) > width:
            break
        row += ((word, "strong reverse" if word == current else "plain"), ("  ", ""))
    return fit(row, width, "bar")
