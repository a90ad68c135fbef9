"""The squares that a creature takes up on a deck, distances between them, and line of effect."""

from collections.abc import Container, Mapping
from functools import lru_cache
from typing import TypeVar

from tacship.kits.decks.plan import FEET, ROUGH, Deck, feet_between
from tacship.kits.grid.geometry import Block, Square
from tacship.kits.grid.lines import corners, is_clear, open_corners

T = TypeVar("T")
_LONG_REACH = 10


def space_on(deck: Deck, square: Square, across: int) -> Block:
    """Return the space of a creature that is `across` squares wide, and stands on `square`.

    That is its top left square where there is room, and otherwise any that lets it fit. Where
    none does, it squeezes into a smaller space.
    """
    if across == 1:
        return Block.at(square)
    return _fitted(deck, square, across)


@lru_cache(maxsize=8192)
def _fitted(deck: Deck, square: Square, across: int) -> Block:
    x, y = square
    for side in range(across, 1, -1):
        shifts = sorted(((dx, dy) for dy in range(side) for dx in range(side)), key=sum)
        for dx, dy in shifts:
            block = Block.at((x - dx, y - dy), side, side)
            if all(at in deck.clear for at in block.squares()):
                return block
    return Block.at(square)


def overlapping(deck: Deck, across: int, taken: Mapping[Square, T]) -> dict[Square, T]:
    """Map each square where a creature this wide would cover a `taken` one to what is there."""
    if across == 1:
        return dict(taken)
    return {
        at: what
        for square, what in taken.items()
        for at in Block.at(square).grown(across - 1).squares()
        if at in deck.floor and space_on(deck, at, across).nearest(square) == square
    }


@lru_cache(maxsize=8192)
def is_hard_going(deck: Deck, square: Square, across: int) -> bool:
    """Say whether a creature this wide would be squeezing there, or partly on difficult terrain."""
    squares = _fitted(deck, square, across).squares()
    return len(squares) < across * across or any(deck.floor[at] == ROUGH for at in squares)


def feet_apart(a: Block, b: Block) -> int:
    """The distance between their nearest squares, with diagonals at 5, 10, 5 feet."""
    across = max(b.left - a.right, a.left - b.right, 0)
    down = max(b.top - a.bottom, a.top - b.bottom, 0)
    return feet_between((0, 0), (across, down))


def feet_for_reach(a: Block, b: Block, reach: int) -> int:
    """As `feet_apart`, but a 10-foot reach covers two diagonals, which are otherwise 15 feet."""
    if reach == _LONG_REACH and a.gap(b) * FEET == _LONG_REACH:
        return _LONG_REACH
    return feet_apart(a, b)


@lru_cache(maxsize=4096)
def has_line_of_effect(deck: Deck, a: Block, b: Block) -> bool:
    """Say whether any line between their centres or corners misses every wall and shut door."""
    near = a.nearest((b.left, b.top))
    if deck.has_line_of_effect(near, b.nearest(near)):
        return True
    return _corner_to_corner(a, b, deck.clear)


def _corner_to_corner(a: Block, b: Block, clear: Container[Square]) -> bool:
    ends = open_corners(b, clear)
    return any(is_clear(start, end, clear) for start in open_corners(a, clear) for end in ends)


@lru_cache(maxsize=4096)
def barrier_between(deck: Deck, a: Block, b: Block) -> str:
    """Name what blocks the line of effect between two spaces."""
    return "a closed door" if deck.shut and _corner_to_corner(a, b, deck.floor) else "a wall"


@lru_cache(maxsize=8192)
def has_line_from_corner(deck: Deck, corner: Square, square: Square) -> bool:
    """Say whether there is line of effect to `square` from the top left corner of `corner`."""
    x, y = corner
    touching = (Block.at((x - dx, y - dy)) for dx in (1, 0) for dy in (1, 0))
    # Each of the four squares has a different one of its own corners there.
    starts = [corners(block)[3 - index] for index, block in enumerate(touching)]
    ends = corners(Block.at(square))
    return any(is_clear(start, end, deck.clear) for start in starts for end in ends)
