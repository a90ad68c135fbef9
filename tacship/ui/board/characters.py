"""A row held as one piece for each column, so that a map can write over any part of it."""

from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len

from tacship.ui.board.rows import Piece, Row


def write(cells: list[Piece], x: int, text: str, style: str) -> None:
    for char in text:
        if width := cell_len(char):
            # A wide character leaves its second column empty.
            cells[x : x + width] = [(char, style), ("", style)][:width]
            x += width
        else:
            cells[x - 1] = (cells[x - 1][0] + char, cells[x - 1][1])


def joined(cells: list[Piece]) -> Row:
    """Join the neighbours that have one style."""
    runs = groupby(cells, key=itemgetter(1))
    return tuple(("".join(map(itemgetter(0), run)), style) for style, run in runs)
