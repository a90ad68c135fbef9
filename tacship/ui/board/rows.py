"""Rows of styled text, and how to measure, clip and wrap them. None of it is read as markup."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size

#: Text, and the names of its styles in the theme.
Piece = tuple[str, str]
Row = tuple[Piece, ...]

MARGIN: Piece = (" ", "")

# A modifier such as "+2 Evade", or a sign with its word, is not broken across lines.
_WORDS = re.compile(r"(?:[+-]\d+ |✕ )?\S+ *| +")
#: What turns one emoji into another: a joiner with what it joins, a selector, a skin tone or a
#: keycap. Also the marks that change the direction of writing.
_MODIFIER = re.compile(
    "[\u200d\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\u20e3\u200e\u200f\u061c]"
    "(?:(?<=\u200d)[♀♂⚕⚖✈❤☠⚧❄➡⬛\U0001f300-\U0001faff]\ufe0f?)?"
)


def simplify_emoji(text: str) -> str:
    """Replace each emoji sequence by its first emoji, padded to the same width.

    Terminals disagree on how wide a sequence is, and one that is off shifts the rest of its row.
    """
    if text.isascii():
        return text

    def padding(modifier: re.Match[str]) -> str:
        base = text[modifier.start() - 1 : modifier.start()]
        return " " * (cell_len(base + modifier[0]) - cell_len(base))

    return _MODIFIER.sub(padding, text)


def width_of(row: Iterable[Piece]) -> int:
    return sum(cell_len(text) for text, _ in row)


def clip(text: str, width: int) -> str:
    text = simplify_emoji(text)
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def clip_middle(text: str, width: int) -> str:
    """Clip text in the middle, so that its last words still show."""
    text = simplify_emoji(text)
    if cell_len(text) <= width:
        return text
    end = text
    while end and cell_len(end) > width // 2:
        end = end.partition(" ")[2]
    end = f" {end}" if end else ""
    return clip(text, width - cell_len(end)) + end


def pad(text: str, width: int) -> str:
    return set_cell_size(clip(text, width), max(width, 0))


@lru_cache(maxsize=2048)
def fit(row: Row, width: int, background: str = "") -> Row:
    """Clip or pad a row to exactly this width. `background` is a style for all of it."""
    if _MODIFIER.search("".join([text for text, _ in row])):
        row = tuple((simplify_emoji(text), style) for text, style in row)
    pieces, room = [], width
    overflows = width_of(row) > width
    for text, style in row:
        length = cell_len(text)
        if overflows and length >= room:
            text = set_cell_size(text, room - 1) + "…" if room > 0 else ""
            length = room
        if text:
            pieces.append((text, f"{background} {style}" if background else style))
        room -= length
    return (*pieces, (" " * room, background)) if room > 0 else tuple(pieces)


def justify(left: Row, right: Row, width: int) -> Row:
    """Return a row with `left` and `right` at its two ends. `left` is clipped to fit."""
    return fit(left, max(width - width_of(right), 0)) + right


@lru_cache(maxsize=1024)
def wrap(row: Row, width: int, indent: int = 0) -> tuple[Row, ...]:
    if width_of(row) <= width or width <= indent + 1:
        return (row,)
    lines: list[list[Piece]] = [[]]
    used = 0
    for text, style in row:
        for word in _WORDS.findall(text):
            for chunk in chop_cells(word, width - indent) if len(word) * 2 > width else (word,):
                if used + cell_len(chunk.rstrip()) > width:
                    lines.append([(" " * indent, "")])
                    used = indent
                if lines[-1] and lines[-1][-1][1] == style:
                    lines[-1][-1] = (lines[-1][-1][0] + chunk, style)
                else:
                    lines[-1].append((chunk, style))
                used += cell_len(chunk)
    return tuple((*line[:-1], (line[-1][0].rstrip(), line[-1][1])) for line in lines if line)


def paragraph(piece: Piece, width: int, indent: int = 0) -> list[Row]:
    """Wrap text with a margin of one cell on each side."""
    return [(MARGIN, *row) for row in wrap((piece,), width - 2, indent)]


def style_if(condition: bool, style: str) -> str:
    return style if condition else ""
