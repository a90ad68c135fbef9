"""Squares in the open, where a diagonal step counts as one: distances and straight lines."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

Square = tuple[int, int]


def squares_between(a: Square, b: Square) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def heading(start: Square, goal: Square) -> Square:
    return goal[0] - start[0], goal[1] - start[1]


def ray(start: Square, toward: Square) -> Iterator[Square]:
    """Each square along a heading, without end. Every step is to a neighbour."""
    length = squares_between((0, 0), toward)
    for step in count(1):
        dx, dy = (_rounded(part * step, length) for part in toward)
        yield start[0] + dx, start[1] + dy


def _rounded(top: int, bottom: int) -> int:
    """Divide, rounding halves away from zero so that a line and its mirror image match."""
    size = (2 * abs(top) + bottom) // (2 * bottom)
    return size if top > 0 else -size


def line(start: Square, goal: Square) -> list[Square]:
    """The squares after `start`, as far as `goal`."""
    along = ray(start, heading(start, goal))
    return [next(along) for _ in range(squares_between(start, goal))]


def around(square: Square) -> list[Square]:
    x, y = square
    return [(x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


@dataclass(frozen=True)
class Block:
    """A rectangle of squares, its edges included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def at(cls, corner: Square, across: int = 1, down: int = 1) -> "Block":
        return _block_at(corner, across, down)

    @classmethod
    def holding(cls, blocks: Iterable["Block"]) -> "Block":
        edges = [(block.left, block.top, block.right, block.bottom) for block in blocks]
        lefts, tops, rights, bottoms = zip(*edges, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    def squares(self) -> list[Square]:
        columns = range(self.left, self.right + 1)
        return [(x, y) for y in range(self.top, self.bottom + 1) for x in columns]

    def grown(self, by: int) -> "Block":
        return Block(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def gap(self, other: "Block") -> int:
        """Steps between their nearest squares: 1 when they touch, and 0 when they overlap."""
        across = max(other.left - self.right, self.left - other.right)
        down = max(other.top - self.bottom, self.top - other.bottom)
        return max(across, down, 0)

    def nearest(self, square: Square) -> Square:
        x, y = square
        return min(max(x, self.left), self.right), min(max(y, self.top), self.bottom)


# Finding one takes a fifth of the time of making one.
@lru_cache(maxsize=4096)
def _block_at(corner: Square, across: int, down: int) -> Block:
    return Block(*corner, corner[0] + across - 1, corner[1] + down - 1)
