"""Exact straight lines across a grid, and the squares that they cross."""

from collections.abc import Container, Iterator

from tacship.kits.grid.geometry import Block, Square

#: Points are counted in thousandths of a square, so that the arithmetic is exact.
Point = tuple[int, int]
_SIDE = 1000


def centre(block: Block) -> Point:
    half = _SIDE // 2
    return (block.left + block.right + 1) * half, (block.top + block.bottom + 1) * half


def corner_point(corner: Square) -> Point:
    """The top left corner of a square."""
    return corner[0] * _SIDE, corner[1] * _SIDE


def corners(block: Block) -> list[Point]:
    """The points just inside its corners, so that a line from one starts on its side of a wall."""
    xs = block.left * _SIDE + 1, (block.right + 1) * _SIDE - 1
    ys = block.top * _SIDE + 1, (block.bottom + 1) * _SIDE - 1
    return [(x, y) for x in xs for y in ys]


def open_corners(block: Block, clear: Container[Square]) -> list[Point]:
    """Its exact corners, but just inside any where two walls meet, so as not to be past them."""
    points = []
    for x, dx in ((block.left, -1), (block.right, 1)):
        for y, dy in ((block.top, -1), (block.bottom, 1)):
            inset = (x + dx, y) not in clear and (x, y + dy) not in clear
            corner_x, corner_y = corner_point((x + (dx > 0), y + (dy > 0)))
            points.append((corner_x - dx, corner_y - dy) if inset else (corner_x, corner_y))
    return points


def crossings(start: Point, end: Point) -> Iterator[tuple[Square, ...]]:
    """Yield each square that a line passes through, or the pair that it passes exactly between."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    step_x, step_y = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
    # A point on an edge counts as being on the side that the line goes on to.
    x, y = (start[0] - (dx < 0)) // _SIDE, (start[1] - (dy < 0)) // _SIDE
    last = (end[0] - (dx > 0)) // _SIDE, (end[1] - (dy > 0)) // _SIDE
    while True:
        if not dx and start[0] % _SIDE == 0:
            yield (x - 1, y), (x, y)
        elif not dy and start[1] % _SIDE == 0:
            yield (x, y - 1), (x, y)
        else:
            yield ((x, y),)
        if (x, y) == last:
            return
        # How far along the line the next edge is each way, both multiplied by |dx * dy|.
        to_column = abs(((x + (dx > 0)) * _SIDE - start[0]) * dy)
        to_row = abs(((y + (dy > 0)) * _SIDE - start[1]) * dx)
        if not dy or (dx and to_column < to_row):
            x += step_x
        elif not dx or to_row < to_column:
            y += step_y
        else:
            yield (x + step_x, y), (x, y + step_y)
            x, y = x + step_x, y + step_y


def is_clear(start: Point, end: Point, clear: Container[Square]) -> bool:
    """Say whether a line keeps to `clear` squares. Between two squares, it needs only one."""
    left = right = True
    for squares in crossings(start, end):
        if len(squares) == 1:
            left = right = squares[0] in clear
        else:
            # Along a grid line it cannot change sides where two walls meet at their corners.
            first, second = squares[0] in clear, squares[1] in clear
            joined = (left and first) or (right and second)
            left, right = joined and first, joined and second
        if not (left or right):
            return False
    return True


def passes_through(start: Point, end: Point, block: Block) -> bool:
    """Say whether a line crosses the inside of a block. Grazing it is not enough."""
    left, top = corner_point((block.left, block.top))
    right, bottom = corner_point((block.right + 1, block.bottom + 1))
    (x0, y0), (x1, y1) = start, end
    if max(x0, x1) <= left or min(x0, x1) >= right or max(y0, y1) <= top or min(y0, y1) >= bottom:
        return False
    sides = [_side(start, end, (x, y)) for x in (left, right) for y in (top, bottom)]
    return min(sides) < 0 < max(sides)


def crosses_opposite_sides(start: Point, end: Point, block: Block) -> bool:
    """Say whether a line crosses two opposite sides of a block. A corner is on both its sides."""
    left, top = corner_point((block.left, block.top))
    right, bottom = corner_point((block.right + 1, block.bottom + 1))

    def meets(a: Point, b: Point) -> bool:
        return _side(start, end, a) * _side(start, end, b) <= 0

    xs, ys = sorted((start[0], end[0])), sorted((start[1], end[1]))
    spans_across, spans_down = xs[0] <= left and right <= xs[1], ys[0] <= top and bottom <= ys[1]
    if spans_across and all(meets((x, top), (x, bottom)) for x in (left, right)):
        return True
    return spans_down and all(meets((left, y), (right, y)) for y in (top, bottom))


def _side(start: Point, end: Point, point: Point) -> int:
    """Positive on one side of a line, negative on the other, and 0 on it."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return dx * (point[1] - start[1]) - dy * (point[0] - start[0])
