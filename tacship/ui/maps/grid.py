"""A grid of open space, zoomed out as far as it takes to keep everything on it in view."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count, groupby, product
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from tacship.kits.decks.plan import column_name
from tacship.kits.grid.geometry import Block, Square, squares_between
from tacship.kits.grid.views import GridMap, LitBlock, Marker
from tacship.ui.maps import Size
from tacship.ui.rows import Painted, Piece, Row, Spot, steady

_GUTTER = 4
#: Columns and rows to a cell, largest first. Only the last is used when zoomed out.
_CELLS = ((4, 2), (2, 1))
_SPACE: Piece = ("·", "faint")
#: Each is drawn over those before it, and has a glyph of its own so that colour is not needed.
_GLOWS: dict[str, Piece] = {
    "long": ("-", "floor dim"),
    "range": ("+", "selected dim"),
    "reach": ("•", "lit dim"),
    "path": ("*", "lit accent bold"),
    "goal": ("◎", "lit strong"),
}
_KEYED = ("reach", "range", "long")

#: A character and its style, for each column of each row.
Canvas = list[list[Piece]]


class Lens(NamedTuple):
    """The part of the grid that is shown. A cell stands for `zoom` squares each way."""

    corner: Square
    zoom: int
    cell: tuple[int, int]
    across: int
    down: int

    def cells(self, block: Block) -> list[Square]:
        (left, top), zoom = self.corner, self.zoom
        columns = range(max((block.left - left) // zoom, 0), (block.right - left) // zoom + 1)
        rows = range(max((block.top - top) // zoom, 0), (block.bottom - top) // zoom + 1)
        return [(x, y) for y in rows[: self.down] for x in columns[: self.across] if self.has(x, y)]

    def has(self, x: int, y: int) -> bool:
        return 0 <= x < self.across and 0 <= y < self.down


def _lens(wanted: Block, width: int, height: int) -> Lens:
    wide, tall = wanted.right - wanted.left + 1, wanted.bottom - wanted.top + 1
    roomy = (c for c in _CELLS if (wide + 4) * c[0] <= width and (tall + 2) * c[1] <= height)
    cell = next(roomy, _CELLS[-1])
    across, down = max(width // cell[0], 1), max(height // cell[1], 1)
    zoom = next(z for z in count(1) if wide <= across * z and tall <= down * z)
    left = max(wanted.left - (across * zoom - wide) // 2, 0)
    top = max(wanted.top - (down * zoom - tall) // 2, 0)
    return Lens((left, top), zoom, cell, across, down)


def wanted_size(_grid: GridMap, width: int, height: int) -> Size:
    """All of it: the more room, the less it has to zoom out."""
    return width, height


def paint(
    grid: GridMap, chosen: str | None, lit: Sequence[LitBlock], size: Size, _scroll: Size
) -> Painted:
    return _painted(grid, chosen, frozenset(lit), size)


@lru_cache(maxsize=16)
def _painted(grid: GridMap, chosen: str | None, glows: frozenset[LitBlock], size: Size) -> Painted:
    # A weapon can outrange the whole battle, so its range is lit but is not zoomed out for.
    framed = [glow.block for glow in glows if glow.kind in ("reach", "path", "goal")]
    wanted = Block.holding(
        [*framed, *(marker.block for marker in grid.markers)] or [Block.at((0, 0))]
    )
    lens = _lens(wanted, size[0] - _GUTTER, size[1] - 2)
    canvas = _ground(lens, glows)
    course = {cell for g in glows if g.kind in ("path", "goal") for cell in lens.cells(g.block)}
    spots = _mark(canvas, lens, grid.markers, chosen, course)
    rows: list[Row] = [((" " * _GUTTER + _letters(lens), "dim"),)]
    for y, characters in enumerate(canvas):
        cell, line = divmod(y, lens.cell[1])
        number = "" if line else str(lens.corner[1] + cell * lens.zoom + 1)
        runs = groupby(characters, key=lambda piece: piece[1])
        pieces = (("".join(text for text, _ in run), style) for style, run in runs)
        rows.append(((f"{number:>{_GUTTER - 1}} ", "dim"), *pieces))
    rows += [()] * (size[1] - 1 - len(rows))
    return Painted([*rows, _legend(grid, lens, glows)], spots)


def _letters(lens: Lens) -> str:
    names = [column_name(lens.corner[0] + x * lens.zoom) for x in range(lens.across)]
    every = 2 if len(names[-1]) >= lens.cell[0] else 1
    return "".join(name.ljust(lens.cell[0] * every) for name in names[::every])


def _ground(lens: Lens, glows: frozenset[LitBlock]) -> Canvas:
    wide, tall = lens.cell
    looks = {
        cell: look
        for kind, look in _GLOWS.items()
        for glow in glows
        if glow.kind == kind
        for cell in lens.cells(glow.block)
    }
    canvas: Canvas = []
    for y, line in product(range(lens.down), range(tall)):
        canvas.append([])
        for x in range(lens.across):
            glyph, style = looks.get((x, y), _SPACE)
            canvas[-1] += [(" " if line else glyph, style), *[(" ", style)] * (wide - 1)]
    return canvas


def _mark(
    canvas: Canvas, lens: Lens, markers: tuple[Marker, ...], chosen: str | None, course: set[Square]
) -> list[Spot]:
    """Of two that fall in one cell, the second is drawn in the nearest free one.

    Names keep off the cells of a `course`.
    """
    wide, tall = lens.cell
    free = set(product(range(lens.across), range(lens.down)))
    heads = []
    for marker in markers:
        cells = lens.cells(marker.block)
        for x, y in free.intersection(cells) if len(cells) > 1 else ():
            for line in range(tall):
                _write(canvas, (x * wide, y * tall + line), marker.fill * wide, marker.tone)
        # A large one is named at the end that is nearer the middle, where there is room.
        ends = [cell for cell in cells if cell[1] == cells[0][1]]
        head = ends[-1] if ends[0][0] * 2 < lens.across else ends[0]
        if head not in free and free:
            head = min(free, key=lambda cell: (squares_between(cell, cells[0]), cell[1], cell[0]))
        free -= {head, *cells}
        heads.append(head)
    free -= course
    spots = []
    for marker, (x, y) in zip(markers, heads, strict=True):
        label = _label(marker, (x, y), wide, free)
        style = f"{marker.tone} bold{' reverse' * (marker.who == chosen)}"
        start = x * wide - cell_len(label.partition(marker.glyph)[0])
        _write(canvas, (start, y * tall), label, style)
        free -= {(column // wide, y) for column in range(start, start + cell_len(label))}
        spots.append(
            Spot(_GUTTER + start, 1 + y * tall, max(cell_len(label), wide), tall, marker.who)
        )
    return spots


def _label(marker: Marker, head: Square, wide: int, free: set[Square]) -> str:
    """Its glyph, with its name on whichever side has room, or else as much as fits."""
    x, y = head

    def room(step: int) -> int:
        return wide * next(n for n in count() if (x + step * (n + 1), y) not in free)

    name = _shortened(steady(marker.name), 14)
    after, before = room(1) + wide - 1, room(-1)
    if cell_len(name) > after and before > after and marker.glyph not in name:
        return _shortened(name, before) + marker.glyph
    return marker.glyph + _shortened(name, after)


def _shortened(name: str, room: int) -> str:
    """Raider 2 keeps its number, and the ? of something undetected.

    A label may have only a cell or two, so no ellipsis marks the cut.
    """
    stem = name.rstrip("0123456789?")
    ending = name.removeprefix(stem)
    if cell_len(name) <= room or len(ending) > room:
        return _cut(name, room)
    return _cut(stem, room - len(ending)) + ending


def _cut(name: str, room: int) -> str:
    return set_cell_size(name, room).rstrip() if cell_len(name) > room else name


def _write(canvas: Canvas, at: Square, text: str, style: str) -> None:
    x, y = at
    for char in text:
        if width := cell_len(char):
            # A wide character leaves its second column empty.
            canvas[y][x : x + width] = [(char, style), ("", style)][:width]
            x += width
        else:
            canvas[y][x - 1] = (canvas[y][x - 1][0] + char, style)


def _legend(grid: GridMap, lens: Lens, glows: frozenset[LitBlock]) -> Row:
    row: Row = ((f" cell {lens.zoom * grid.feet:,} ft ", "dim"),)
    kinds = [kind for kind in _KEYED if any(glow.kind == kind for glow in glows)]
    for kind in kinds:
        row += ((" ", ""), _GLOWS[kind], (kind, "dim"))
    return row if kinds else (*row, (f" {grid.caption}", "plain"))
