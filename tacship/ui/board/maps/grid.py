"""A grid of open space, zoomed out as far as it takes to keep everything on it in view."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count, groupby, product
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from tacship.kits.decks.plan import column_name
from tacship.kits.grid.geometry import Block, Square, squares_between
from tacship.kits.grid.views import GridMap, LitBlock, Marker
from tacship.ui.board.rows import Piece, Row, simplify_emoji, style_if
from tacship.ui.board.scrolling import Painted, Size, Spot

_GUTTER = 4
#: Columns and rows to a cell, largest first. Only the last is used when zoomed out.
_CELL_SIZES = ((4, 2), (2, 1))
_SPACE: Piece = ("·", "faint")
#: Each is drawn over those before it, and has a glyph of its own so that colour is not needed.
_HIGHLIGHTS: dict[str, Piece] = {
    "long": ("-", "floor dim"),
    "range": ("+", "selected dim"),
    "reach": ("•", "lit dim"),
    "path": ("*", "lit accent bold"),
    "goal": ("◎", "lit strong"),
}
_IN_LEGEND = ("reach", "range", "long")

#: A character and its style, for each column of each row.
Characters = list[list[Piece]]


class Viewport(NamedTuple):
    """The part of the grid that is shown. A cell stands for `zoom` squares each way."""

    corner: Square
    zoom: int
    cell: Size
    across: int
    down: int

    def cells(self, block: Block) -> list[Square]:
        (left, top), zoom = self.corner, self.zoom
        right, bottom = (block.right - left) // zoom, (block.bottom - top) // zoom
        columns = range(max((block.left - left) // zoom, 0), min(right + 1, self.across))
        rows = range(max((block.top - top) // zoom, 0), min(bottom + 1, self.down))
        return [(x, y) for y in rows for x in columns]


def _viewport(wanted: Block, width: int, height: int) -> Viewport:
    wide, tall = wanted.right - wanted.left + 1, wanted.bottom - wanted.top + 1
    roomy = (c for c in _CELL_SIZES if (wide + 4) * c[0] <= width and (tall + 2) * c[1] <= height)
    cell = next(roomy, _CELL_SIZES[-1])
    across, down = max(width // cell[0], 1), max(height // cell[1], 1)
    zoom = next(z for z in count(1) if wide <= across * z and tall <= down * z)
    left = max(wanted.left - (across * zoom - wide) // 2, 0)
    top = max(wanted.top - (down * zoom - tall) // 2, 0)
    return Viewport((left, top), zoom, cell, across, down)


def wanted_size(_grid: GridMap, width: int, height: int) -> Size:
    """Ask for all the room, since more room means less zooming out."""
    return width, height


def paint(
    grid: GridMap, chosen: str | None, lit: Sequence[LitBlock], size: Size, _scroll: Size
) -> Painted:
    return _painted(grid, chosen, frozenset(lit), size)


@lru_cache(maxsize=16)
def _painted(grid: GridMap, chosen: str | None, lit: frozenset[LitBlock], size: Size) -> Painted:
    # A weapon can outrange the whole battle, so its range is lit but is not zoomed out for.
    framed = [each.block for each in lit if each.kind in ("reach", "path", "goal")]
    blocks = [*framed, *(marker.block for marker in grid.markers)] or [Block.at((0, 0))]
    port = _viewport(Block.holding(blocks), size[0] - _GUTTER, size[1] - 2)
    canvas = _background(port, lit)
    course = {cell for g in lit if g.kind in ("path", "goal") for cell in port.cells(g.block)}
    spots = _draw_markers(canvas, port, grid.markers, chosen, course)
    rows: list[Row] = [((" " * _GUTTER + _letters(port), "dim"),)]
    for y, characters in enumerate(canvas):
        cell, line = divmod(y, port.cell[1])
        number = "" if line else str(port.corner[1] + cell * port.zoom + 1)
        runs = groupby(characters, key=lambda piece: piece[1])
        pieces = (("".join(text for text, _ in run), style) for style, run in runs)
        rows.append(((f"{number:>{_GUTTER - 1}} ", "dim"), *pieces))
    rows += [()] * (size[1] - 1 - len(rows))
    return Painted([*rows, _legend(grid, port, lit)], spots)


def _letters(port: Viewport) -> str:
    names = [column_name(port.corner[0] + x * port.zoom) for x in range(port.across)]
    every = 2 if len(names[-1]) >= port.cell[0] else 1
    return "".join(name.ljust(port.cell[0] * every) for name in names[::every])


def _background(port: Viewport, lit: frozenset[LitBlock]) -> Characters:
    wide, tall = port.cell
    looks = {
        cell: look
        for kind, look in _HIGHLIGHTS.items()
        for each in lit
        if each.kind == kind
        for cell in port.cells(each.block)
    }
    canvas: Characters = []
    for y, line in product(range(port.down), range(tall)):
        canvas.append([])
        for x in range(port.across):
            glyph, style = looks.get((x, y), _SPACE)
            canvas[-1] += [(" " if line else glyph, style), *[(" ", style)] * (wide - 1)]
    return canvas


def _draw_markers(
    canvas: Characters,
    port: Viewport,
    markers: tuple[Marker, ...],
    chosen: str | None,
    course: set[Square],
) -> list[Spot]:
    """Draw each marker and its name, and return where they can be clicked.

    A marker whose cell is taken goes in the nearest free one. Names avoid the cells of `course`.
    """
    wide, tall = port.cell
    free = set(product(range(port.across), range(port.down)))
    heads = []
    for marker in markers:
        cells = port.cells(marker.block)
        for x, y in free.intersection(cells) if len(cells) > 1 else ():
            for line in range(tall):
                _write(canvas, (x * wide, y * tall + line), marker.fill * wide, marker.tone)
        # A large one is named at the end that is nearer the middle, where there is room.
        ends = [cell for cell in cells if cell[1] == cells[0][1]]
        head = ends[-1] if ends[0][0] * 2 < port.across else ends[0]
        if head not in free and free:
            head = min(free, key=lambda cell: (squares_between(cell, cells[0]), cell[1], cell[0]))
        free -= {head, *cells}
        heads.append(head)
    free -= course
    spots = []
    for marker, (x, y) in zip(markers, heads, strict=True):
        label = _label(marker, (x, y), wide, free)
        style = f"{marker.tone} bold" + style_if(marker.who == chosen, " reverse")
        start = x * wide - cell_len(label.partition(marker.glyph)[0])
        _write(canvas, (start, y * tall), label, style)
        free -= {(column // wide, y) for column in range(start, start + cell_len(label))}
        width = max(cell_len(label), wide)
        spots.append(Spot(_GUTTER + start, 1 + y * tall, width, tall, marker.who))
    return spots


def _label(marker: Marker, head: Square, wide: int, free: set[Square]) -> str:
    """Return the glyph with as much of the name as fits, on whichever side has more room."""
    x, y = head

    def room(step: int) -> int:
        return wide * next(n for n in count() if (x + step * (n + 1), y) not in free)

    name = _shortened(simplify_emoji(marker.name), 14)
    after, before = room(1) + wide - 1, room(-1)
    if cell_len(name) > after and before > after and marker.glyph not in name:
        return _shortened(name, before) + marker.glyph
    return marker.glyph + _shortened(name, after)


def _shortened(name: str, room: int) -> str:
    """Cut a name with no ellipsis, keeping a final number or the ? of something undetected."""
    stem = name.rstrip("0123456789?")
    ending = name.removeprefix(stem)
    if cell_len(name) <= room or len(ending) > room:
        return _cut(name, room)
    return _cut(stem, room - len(ending)) + ending


def _cut(name: str, room: int) -> str:
    return set_cell_size(name, room).rstrip() if cell_len(name) > room else name


def _write(canvas: Characters, at: Square, text: str, style: str) -> None:
    x, y = at
    for char in text:
        if width := cell_len(char):
            # A wide character leaves its second column empty.
            canvas[y][x : x + width] = [(char, style), ("", style)][:width]
            x += width
        else:
            canvas[y][x - 1] = (canvas[y][x - 1][0] + char, style)


def _legend(grid: GridMap, port: Viewport, lit: frozenset[LitBlock]) -> Row:
    row: Row = ((f" cell {port.zoom * grid.feet:,} ft ", "dim"),)
    kinds = [kind for kind in _IN_LEGEND if any(each.kind == kind for each in lit)]
    for kind in kinds:
        row += ((" ", ""), _HIGHLIGHTS[kind], (kind, "dim"))
    return row if kinds else (*row, (f" {grid.caption}", "plain"))
