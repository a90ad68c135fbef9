"""A link as a QR code, two of its rows to each row of the terminal."""

from functools import lru_cache
from itertools import zip_longest

import segno

from tacship.ui.board.rows import Row

#: By whether the upper square is dark, and whether the lower one is.
_CELLS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
#: The standard's white margin is 4 squares. Phones manage with less.
_MARGINS = (4, 3, 2)


@lru_cache(maxsize=4)
def qr_rows(link: str, width: int, height: int) -> tuple[Row, ...]:
    """Return no rows if it does not fit, since part of a code is of no use."""
    code = segno.make_qr(link, error="L")
    for margin in _MARGINS:
        squares = [list(row) for row in code.matrix_iter(border=margin)]
        if len(squares) <= min(width, height * 2):
            pairs = zip_longest(squares[::2], squares[1::2], fillvalue=[0] * len(squares))
            lines = ("".join(_CELLS[cell] for cell in zip(*pair, strict=True)) for pair in pairs)
            return tuple(((line, "print"),) for line in lines)
    return ()
