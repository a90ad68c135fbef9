"""A grid of open space, zoomed out as far as it takes to keep everything on it in view."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count, product
from typing import NamedTuple

from tacship.kits.decks.plan import column_name
from tacship.kits.grid.geometry import Block, Square, squares_between
from tacship.kits.grid.views import GridMap, LitBlock, Marker
from tacship.ui.board.characters import joined, write
from tacship.ui.board.maps.grid_names import draw_names
from tacship.ui.board.rows import Piece, Row
from tacship.ui.board.scrolling import Painted, Ruler, Size, Spot

_GUTTER = 4
#: Columns and rows to a cell, largest first. Only the last is used when zoomed out.
_CELL_SIZES = ((4, 2), (2, 1))
_WIDER_CELLS = ((5, 1), (4, 1), (3, 1))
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

    def spans(self, block: Block) -> tuple[range, range]:
        """Return the columns and the rows of cells that a block covers."""
        (left, top), zoom = self.corner, self.zoom
        right, bottom = (block.right - left) // zoom, (block.bottom - top) // zoom
        columns = range(max((block.left - left) // zoom, 0), min(right + 1, self.across))
        rows = range(max((block.top - top) // zoom, 0), min(bottom + 1, self.down))
        return columns, rows

    def cells(self, block: Block) -> list[Square]:
        columns, rows = self.spans(block)
        return [(x, y) for y in rows for x in columns]

    def rulers(self) -> tuple[Ruler, Ruler]:
        (left, top), (wide, tall), zoom = self.corner, self.cell, self.zoom
        return (
            Ruler(_GUTTER, [left + x // wide * zoom for x in range(self.across * wide)]),
            Ruler(1, [top + y // tall * zoom for y in range(self.down * tall)]),
        )


def _viewport(
    wanted: Block, width: int, height: int, sizes: Sequence[Size] = _CELL_SIZES
) -> Viewport:
    wide, tall = wanted.right - wanted.left + 1, wanted.bottom - wanted.top + 1
    roomy = (c for c in sizes if (wide + 4) * c[0] <= width and (tall + 2) * c[1] <= height)
    cell = next(roomy, sizes[-1])
    across, down = max(width // cell[0], 1), max(height // cell[1], 1)
    zoom = next(z for z in count(1) if wide <= across * z and tall <= down * z)
    left = max(wanted.left - (across * zoom - wide) // 2, 0)
    top = max(wanted.top - (down * zoom - tall) // 2, 0)
    return Viewport((left, top), zoom, cell, across, down)


def _is_crowded(port: Viewport, markers: tuple[Marker, ...]) -> bool:
    """Say whether any marker has others close on both sides, and so no room for a name."""
    left, top = port.corner
    corners = ((marker.block.left - left, marker.block.top - top) for marker in markers)
    cells = sorted((y // port.zoom, x // port.zoom) for x, y in corners)
    return any(a[0] == c[0] and c[1] - a[1] <= 4 for a, c in zip(cells, cells[2:], strict=False))


def wanted_size(_grid: GridMap, _width: int, height: int) -> Size:
    """Ask for all the height, since that means less zooming out. Any width will do."""
    return 0, height


def paint(
    grid: GridMap, chosen: str | None, lit: Sequence[LitBlock], size: Size, _scroll: Size
) -> Painted:
    return _painted(grid, chosen, frozenset(lit or grid.ranges), size)


@lru_cache(maxsize=16)
def _painted(grid: GridMap, chosen: str | None, lit: frozenset[LitBlock], size: Size) -> Painted:
    # A weapon can outrange the whole battle, so its range is lit but is not zoomed out for.
    framed = [each.block for each in lit if each.kind in ("reach", "path", "goal")]
    blocks = [*framed, *(marker.block for marker in grid.markers)] or [Block.at((0, 0))]
    area = Block.holding(blocks), size[0] - _GUTTER, size[1] - 2
    port = _viewport(*area)
    if port.cell == _CELL_SIZES[-1] and _is_crowded(port, grid.markers):
        # Wider cells hold longer labels, but are not worth zooming out for.
        wider = (_viewport(*area, (cell,)) for cell in _WIDER_CELLS)
        port = next((each for each in wider if each.zoom == port.zoom), port)
    canvas = _background(port, lit)
    course = {cell for g in lit if g.kind in ("path", "goal") for cell in port.cells(g.block)}
    spots = _draw_markers(canvas, port, grid.markers, chosen, course)
    rows: list[Row] = [((" " * _GUTTER + _letters(port), "dim"),)]
    for y, characters in enumerate(canvas):
        cell, line = divmod(y, port.cell[1])
        number = "" if line else str(port.corner[1] + cell * port.zoom + 1)
        rows.append(((f"{number:>{_GUTTER - 1}} ", "dim"), *joined(characters)))
    rows += [()] * (size[1] - 1 - len(rows))
    weapons = sorted({each.weapon for each in lit if each.weapon})
    title = f"{grid.title}  + {weapons[0]}" if len(weapons) == 1 else ""
    return Painted([*rows, _legend(grid, port, lit)], spots, title=title, rulers=port.rulers())


def _letters(port: Viewport) -> str:
    names = [column_name(port.corner[0] + x * port.zoom) for x in range(port.across)]
    every = 2 if len(names[-1]) >= port.cell[0] else 1
    wide = port.cell[0] * every
    letters = "".join(name.ljust(wide) for name in names[::every]).rstrip()
    # The last heading is left out if it would be cut.
    return (
        letters
        if len(letters) <= port.across * port.cell[0]
        else letters.rpartition(" ")[0].rstrip()
    )


def _background(port: Viewport, lit: frozenset[LitBlock]) -> Characters:
    wide, tall = port.cell
    glyphs = [[_SPACE] * port.across for _ in range(port.down)]
    for kind, look in _HIGHLIGHTS.items():
        for columns, rows in (port.spans(each.block) for each in lit if each.kind == kind):
            for y in rows if columns else ():
                glyphs[y][columns.start : columns.stop] = [look] * len(columns)
    canvas: Characters = []
    for row, line in product(glyphs, range(tall)):
        blanks = [(" ", style) for _, style in row]
        characters = blanks * wide
        for column in range(wide):
            characters[column::wide] = blanks if column or line else row
        canvas.append(characters)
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
                write(canvas[y * tall + line], x * wide, marker.fill * wide, marker.tone)
        # A large one is named at the end that is nearer the middle, where there is room.
        ends = [cell for cell in cells if cell[1] == cells[0][1]]
        head = ends[-1] if ends[0][0] * 2 < port.across else ends[0]
        if head not in free and free:
            head = min(free, key=lambda cell: (squares_between(cell, cells[0]), cell[1], cell[0]))
        free -= {head, *cells}
        heads.append(head)
    placed = dict(zip(markers, heads, strict=True))
    spots = draw_names(canvas, port.cell, placed, chosen, free - course)
    return [spot._replace(x=spot.x + _GUTTER, y=spot.y + 1) for spot in spots]


def _legend(grid: GridMap, port: Viewport, lit: frozenset[LitBlock]) -> Row:
    row: Row = ((f" cell {port.zoom * grid.feet:,} ft ", "dim"),)
    if lit == frozenset(grid.ranges):
        # Until a line is typed, the distances matter more than the key to the signs.
        return (*row, (f" {grid.caption}", "plain"))
    kinds = [kind for kind in _IN_LEGEND if any(each.kind == kind for each in lit)]
    for kind in kinds:
        row += ((" ", ""), _HIGHLIGHTS[kind], (kind, "dim"))
    return row if kinds else (*row, (f" {grid.caption}", "plain"))
