"""Walking across a deck: what each step costs, and finding the cheapest way."""

import heapq
from collections.abc import Callable, Container, Iterator, Mapping
from copy import copy
from functools import lru_cache
from itertools import takewhile, tee
from typing import NamedTuple

from tacship.kits.decks.plan import FEET, ROUGH, Deck
from tacship.kits.decks.spaces import is_hard_going
from tacship.kits.grid.geometry import Square

_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
#: A node of the search: a square, and whether an odd number of diagonals led to it.
_Node = tuple[Square, int]
#: For each node reached, the node before it and the feet from the start.
_Trail = dict[_Node, tuple[_Node | None, int]]


class Walk(NamedTuple):
    squares: tuple[Square, ...]
    feet: int
    diagonals: int
    #: The feet walked on reaching each of the squares. It is empty if there is no real way.
    feet_so_far: tuple[int, ...] = ()


def cheapest_walk(
    deck: Deck,
    start: Square,
    arrived: Callable[[Square], bool],
    blocked: Container[Square] = (),
    diagonals: int = 0,
    rough: Container[Square] = (),
    *,
    even: bool = False,
    across: int = 1,
    within: int | None = None,
) -> Walk | None:
    """Find the cheapest walk. `diagonals` counts those already taken this turn.

    Every second diagonal costs double. With `even`, each costs the same as a straight step.
    `across` is the side of the walker's space, and `within` the most feet that the walk may be.
    """
    came_from: _Trail = {}
    reached = _search(deck, start, came_from, blocked, diagonals, rough, even, across, within)
    found = next((each for each in reached if arrived(each[0])), None)
    if found is None:
        return None
    square, feet, diagonal_count = found
    if diagonal_count % 2 and not even:
        # Of two walks of one length, take the one that leaves the next diagonal at 5 feet.
        as_short = takewhile(lambda each: each[1] == feet, reached)
        diagonal_count = next((each[2] for each in as_short if each[0] == square), diagonal_count)
    nodes = _retrace(came_from, (square, diagonal_count % 2))
    feet_so_far = tuple(came_from[node][1] for node in nodes)
    return Walk(tuple(node[0] for node in nodes), feet, diagonal_count, feet_so_far)


@lru_cache(maxsize=4)
def feet_to_each(
    deck: Deck,
    start: Square,
    within: int,
    blocked: frozenset[Square],
    diagonals: int = 0,
    rough: frozenset[Square] = frozenset(),
    *,
    even: bool = False,
    across: int = 1,
) -> Mapping[Square, int]:
    """Return the feet to every square that is `within` so many. See `cheapest_walk`."""
    found: dict[Square, int] = {}
    for square, feet, _ in _search(
        deck, start, {}, blocked, diagonals, rough, even, across, within
    ):
        found.setdefault(square, feet)
    return found


def _search(
    deck: Deck,
    start: Square,
    came_from: _Trail,
    blocked: Container[Square] = (),
    diagonals: int = 0,
    rough: Container[Square] = (),
    even: bool = False,
    across: int = 1,
    within: int | None = None,
) -> Iterator[tuple[Square, int, int]]:
    """Yield each square with its cost in feet and diagonals, by Dijkstra's algorithm."""
    queue: list[tuple[int, int, Square, _Node | None]] = [(0, diagonals, start, None)]
    while queue:
        feet, diagonal_count, square, previous = heapq.heappop(queue)
        if within is not None and feet > within:
            return
        here = (square, diagonal_count % 2)
        if here in came_from:
            continue
        came_from[here] = previous, feet
        yield square, feet, diagonal_count
        for step, is_diagonal in _steps(deck, square):
            if step in blocked or (step, (diagonal_count + is_diagonal) % 2) in came_from:
                continue
            cost = 2 * FEET if is_diagonal and diagonal_count % 2 and not even else FEET
            hard = is_hard_going(deck, step, across) if across > 1 else deck.floor[step] == ROUGH
            cost += FEET if hard or step in rough else 0
            heapq.heappush(queue, (feet + cost, diagonal_count + is_diagonal, step, here))


def _steps(deck: Deck, square: Square) -> Iterator[tuple[Square, bool]]:
    x, y = square
    floor, clear, locked = deck.floor, deck.clear, deck.locked
    for dx, dy in _STEPS:
        step = x + dx, y + dy
        if step not in floor or step in locked:
            continue
        if not (dx and dy):
            yield step, False
        # A diagonal may not cut the corner of a wall or of a shut door.
        elif (x + dx, y) in clear and (x, y + dy) in clear:
            yield step, True
    if floor[square].isdigit():
        yield from ((end, False) for end in deck.marks[floor[square]] if end != square)


def nearest_free(deck: Deck, origin: Square, taken: Container[Square]) -> Square:
    """Return the free square that is the fewest steps away, or `origin` on a full deck."""
    outward = copy(_nearest_first(deck, origin))
    return next((square for square in outward if square not in taken), origin)


@lru_cache(maxsize=8)
def _nearest_first(deck: Deck, origin: Square) -> Iterator[Square]:
    """The squares by distance. Copies share one search, so placing a crowd searches only once."""
    return tee((square for square, _, _ in _search(deck, origin, {})), 1)[0]


def _retrace(came_from: _Trail, end: _Node) -> list[_Node]:
    nodes = []
    while (previous := came_from[end][0]) is not None:
        nodes.append(end)
        end = previous
    return nodes[::-1]
