"""The squares of a burst, cone, line or emanation, with no walls in the way.

Sizes are in squares, and every second diagonal counts as two. A corner has the coordinates of the
square whose top left corner it is.
"""

from collections.abc import Iterator
from itertools import product, takewhile

from tacship.kits.grid.geometry import Block, Square, heading, ray

Corner = tuple[int, int]
#: The tangent of 22.5 degrees, which is halfway between a straight direction and a diagonal.
_HALFWAY = 0.4142


def steps(across: int, down: int) -> int:
    """Return a distance counted as movement is."""
    across, down = abs(across), abs(down)
    return max(across, down) + min(across, down) // 2


def corners_of(space: Block) -> Iterator[Corner]:
    return product(range(space.left, space.right + 2), range(space.top, space.bottom + 2))


def steps_from_corner(corner: Corner, space: Block) -> int:
    """Return the size of the smallest burst at the corner that takes in part of the space."""
    across = max(space.left - corner[0] + 1, corner[0] - space.right, 1)
    down = max(space.top - corner[1] + 1, corner[1] - space.bottom, 1)
    return steps(across, down)


def burst(corner: Corner, size: int) -> frozenset[Square]:
    x, y = corner
    quarter = list(_quarter(size))
    return frozenset(
        (x + across - 1 if right else x - across, y + down - 1 if below else y - down)
        for right, below in product((True, False), repeat=2)
        for across, down in quarter
    )


def _quarter(size: int) -> Iterator[Square]:
    """A quarter circle, as columns and rows counted from 1 at its corner."""
    side = range(1, size + 1)
    return (at for at in product(side, side) if steps(*at) <= size)


def emanation(space: Block, size: int) -> frozenset[Square]:
    """Return the squares within `size` of a creature's edges, and its own."""
    around = space.grown(size).squares()
    return frozenset(at for at in around if steps(*heading(space.nearest(at), at)) <= size)


def direction(space: Block, toward: Square) -> Square:
    """Return the nearest of the eight directions to a square outside the space, as one step."""
    dx, dy = heading(space.nearest(toward), toward)
    across = 0 if abs(dx) <= abs(dy) * _HALFWAY else dx // abs(dx)
    down = 0 if abs(dy) <= abs(dx) * _HALFWAY else dy // abs(dy)
    return across, down


def cone(space: Block, toward: Square, size: int) -> frozenset[Square]:
    """Return a quarter circle from the creature's edge, or from its corner if it is diagonal."""
    (x, y), (dx, dy) = space.nearest(toward), direction(space, toward)
    if dx and dy:
        return frozenset((x + dx * across, y + dy * down) for across, down in _quarter(size))
    return frozenset(
        (x + dx * ahead + dy * aside, y + dy * ahead + dx * aside)
        for ahead in range(1, size + 1)
        for aside in range(1 - ahead, ahead)
        if steps(ahead, aside) <= size
    )


def line(space: Block, toward: Square, size: int) -> frozenset[Square]:
    """Return a line one square wide from the creature, through a square outside its space."""
    start = space.nearest(toward)
    along = ray(start, heading(start, toward))
    return frozenset(takewhile(lambda at: steps(*heading(start, at)) <= size, along))
