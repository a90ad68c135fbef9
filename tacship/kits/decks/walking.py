"""Walking across a deck: what each step costs, and finding the cheapest way."""

import heapq
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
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
#: A square, with the feet and the diagonals that it took to get there.
_Reached = tuple[Square, int, int]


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
    blocked: Iterable[Square] = (),
    diagonals: int = 0,
    rough: Iterable[Square] = (),
    *,
    even: bool = False,
    across: int = 1,
    within: int | None = None,
) -> Walk | None:
    """Find the cheapest walk. `diagonals` counts those already taken this turn.

    Every second diagonal costs double. With `even`, each costs the same as a straight step.
    `across` is the side of the walker's space, and `within` the most feet that the walk may be.
    """
    shared, came_from = _shared_search(
        deck, start, frozenset(blocked), diagonals, frozenset(rough), even, across
    )
    reached = copy(shared)
    if within is not None:
        reached = takewhile(lambda each: each[1] <= within, reached)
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
    shared, _ = _shared_search(deck, start, blocked, diagonals, rough, even, across)
    found: dict[Square, int] = {}
    for square, feet, _count in copy(shared):
        if feet > within:
            break
        found.setdefault(square, feet)
    return found


@lru_cache(maxsize=8)
def _shared_search(
    deck: Deck,
    start: Square,
    blocked: frozenset[Square] = frozenset(),
    diagonals: int = 0,
    rough: frozenset[Square] = frozenset(),
    even: bool = False,
    across: int = 1,
) -> tuple[Iterator[_Reached], _Trail]:
    """Return a search and its trail. Iterate over a `copy`, which goes on where others stopped.

    So steering a long walk with the arrows, or placing a crowd, searches the deck only once.
    """
    came_from: _Trail = {}
    search = _search(deck, start, came_from, blocked, diagonals, rough, even, across)
    return tee(search, 1)[0], came_from


def _search(
    deck: Deck,
    start: Square,
    came_from: _Trail,
    blocked: Container[Square],
    diagonals: int,
    rough: Container[Square],
    even: bool,
    across: int,
) -> Iterator[_Reached]:
    """Yield the squares from the nearest outward, by Dijkstra's algorithm."""
    queue: list[tuple[int, int, Square, _Node | None]] = [(0, diagonals, start, None)]
    # The fewest feet with which each square is queued, after even and after odd diagonals.
    queued: tuple[dict[Square, int], ...] = ({}, {})
    steps_from = _known_steps(deck, across)
    while queue:
        feet, diagonal_count, square, previous = heapq.heappop(queue)
        odd = diagonal_count % 2
        here = (square, odd)
        if here in came_from:
            continue
        came_from[here] = previous, feet
        yield square, feet, diagonal_count
        if square not in steps_from:
            steps_from[square] = [
                (step, is_diagonal, _is_difficult(deck, step, across))
                for step, is_diagonal in _steps(deck, square)
            ]
        for step, is_diagonal, is_difficult in steps_from[square]:
            total = feet + (2 * FEET if is_diagonal and odd and not even else FEET)
            if is_difficult or step in rough:
                total += FEET
            fewest = queued[odd ^ is_diagonal]
            if total <= fewest.get(step, total) and step not in blocked:
                fewest[step] = total
                heapq.heappush(queue, (total, diagonal_count + is_diagonal, step, here))


@lru_cache(maxsize=8)
def _known_steps(_deck: Deck, _across: int) -> dict[Square, list[tuple[Square, bool, bool]]]:
    """Each step from a square, and whether it is diagonal and difficult. Searches fill it in."""
    return {}


def _is_difficult(deck: Deck, square: Square, across: int) -> bool:
    return is_hard_going(deck, square, across) if across > 1 else deck.floor[square] == ROUGH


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
    outward = copy(_shared_search(deck, origin)[0])
    return next((square for square, _, _ in outward if square not in taken), origin)


def _retrace(came_from: _Trail, end: _Node) -> list[_Node]:
    nodes = []
    while (previous := came_from[end][0]) is not None:
        nodes.append(end)
        end = previous
    return nodes[::-1]
