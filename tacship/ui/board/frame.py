"""Drawing the frame around a screen's panes. They share their borders, to save rows at 80x24."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from tacship.ui.board.rows import Row, clip, fit, width_of
from tacship.ui.board.scrolling import Painted, Spot

_EDGE = ("│", "frame")
#: By whether a line comes from above, and whether one goes below.
_JOINTS = {(False, False): "─", (True, False): "┴", (False, True): "┬", (True, True): "┼"}


class Box(NamedTuple):
    """A painted pane with its title."""

    name: str
    title: str
    style: str
    #: Inside the borders.
    width: int
    painted: Painted


class Band(NamedTuple):
    """A row of boxes, side by side."""

    height: int
    boxes: Sequence[Box]


class Placed(NamedTuple):
    """Where a box ended up, so that a click can find it."""

    box: Box
    area: Spot

    def who_at(self, x: int, y: int) -> str | None:
        spots = self.box.painted.spots
        return next((s.who for s in spots if s.holds(x - self.area.x, y - self.area.y)), None)

    def square_at(self, x: int, y: int) -> tuple[int, int] | None:
        """Return the column and the row of its map that are drawn at this point, if any are."""
        across, down = self.box.painted.rulers
        column, row = across.read(x - self.area.x), down.read(y - self.area.y)
        return None if column is None or row is None else (column, row)


def box_at(placed: Sequence[Placed], x: int, y: int) -> Placed | None:
    return next((each for each in placed if each.area.holds(x, y)), None)


def framed(bands: Sequence[Band], top: int, closing: str = "") -> tuple[list[Row], list[Placed]]:
    """Return the rows, and each box's place if they start at `top`. `closing` titles the end."""
    rows: list[Row] = []
    placed = []
    above: tuple[int, ...] = ()
    for band in bands:
        edges = tuple(accumulate((box.width + 1 for box in band.boxes), initial=0))
        titles = tuple((box.title, box.style, box.painted.more) for box in band.boxes)
        rows.append(_border(above, edges, titles))
        for box, edge in zip(band.boxes, edges, strict=False):
            placed.append(Placed(box, Spot(edge + 1, top + len(rows), box.width, band.height)))
        for y in range(band.height):
            row: Row = (_EDGE,)
            for box in band.boxes:
                inside = box.painted.rows
                row += (*fit(inside[y] if y < len(inside) else (), box.width), _EDGE)
            rows.append(row)
        above = edges
    rows.append(_border(above, (), ((closing, "dim", ""),) if closing else ()))
    return rows, placed


def title_room(width: int, more: str) -> int:
    """Return the cells left for a box's title beside the scroll arrows in `more`."""
    return width - 5 - len(more)


@lru_cache(maxsize=64)
def _border(
    above: tuple[int, ...], below: tuple[int, ...], titles: tuple[tuple[str, str, str], ...]
) -> Row:
    """Draw a horizontal border, given the columns of the vertical ones above and below it."""
    last = max(above + below)
    left, right = "╭╮" if not above else "├┤" if below else "╰╯"
    line = left + "".join(_JOINTS[x in above, x in below] for x in range(1, last)) + right
    spans = below or (0, last)
    row: Row = ()
    x = 0
    for (title, style, more), start, end in zip(titles, spans, spans[1:], strict=False):
        if end - start < 9:
            continue
        label = ((f" {clip(title, title_room(end - start - 1, more))} ", style),)
        row += ((line[x : start + 2], "frame"), *label)
        x = start + 2 + width_of(label)
        if more:
            row += ((line[x : end - 1 - len(more)], "frame"), (more, "accent"))
            x = end - 1
    return (*row, (line[x:], "frame"))
