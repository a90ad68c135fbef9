"""Finding which squares of a deck are connected, quickly enough to do at every key."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache

from tacship.kits.decks.plan import OUTSIDE, WALL, Deck
from tacship.kits.grid.geometry import Square

_FLOOR = re.compile(f"[^{WALL}{OUTSIDE}]+")


@lru_cache(maxsize=512)
def _runs(row: str) -> list[tuple[int, int]]:
    return [run.span() for run in _FLOOR.finditer(row)]


@lru_cache(maxsize=512)
def _touching(upper: str, lower: str) -> list[tuple[int, int]]:
    """Return the starting columns of each pair of floor runs that touch across two rows."""
    pairs = ((a, b) for a in _runs(upper) for b in _runs(lower))
    return [(a[0], b[0]) for a, b in pairs if a[0] < b[1] and b[0] < a[1]]


def compartments(deck: Deck, squares: Iterable[Square]) -> list[Square]:
    """Return a label for each floor square. Squares that are connected share a label.

    No diagonal step may cut a corner, so only runs of floor that share an edge are joined.
    """
    # A union-find forest, in which a run of floor goes by its first square.
    joined: dict[Square, Square] = {}

    def label(run: Square) -> Square:
        while (above := joined.get(run, run)) != run:
            joined[run] = run = joined.get(above, above)
        return run

    def label_at(square: Square) -> Square:
        x, y = square
        runs = _runs(deck.rows[y])
        return label((runs[bisect_right(runs, (x, deck.width + 1)) - 1][0], y))

    for y in range(1, len(deck.rows)):
        for upper, lower in _touching(deck.rows[y - 1], deck.rows[y]):
            joined[label((lower, y))] = label((upper, y - 1))
    for mark, ends in deck.marks.items():
        for end in ends[1:] if mark.isdigit() else ():
            joined[label_at(end)] = label_at(ends[0])
    return [label_at(square) for square in squares]
