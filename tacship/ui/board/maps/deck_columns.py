"""How wide each column of a deck is drawn. A column has one width from top to bottom."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from operator import sub

from rich.cells import cell_len

from tacship.kits.decks.plan import DOOR_MARKS, OUTSIDE, WALL, deck_of
from tacship.kits.grid.geometry import Square
from tacship.ui.board.maps.deck_squares import Content


def column_widths(
    plan: str, contents: Mapping[Square, Content], wide: int, room: int
) -> tuple[int, ...]:
    """Return `wide` for each column, but more where two labels would touch.

    Some columns are made thinner if that brings the whole deck into view.
    """
    needed = [1] * deck_of(plan).width
    for (x, y), content in contents.items():
        if 0 <= x < len(needed):
            neighbour = contents.get((x + 1, y))
            gap = 1 if neighbour and _would_fuse(content, neighbour) else 0
            needed[x] = max(needed[x], cell_len(content.label) + gap)
    widths = [max(each, wide) for each in needed]
    excess = sum(widths) - room
    thinner = [x for x in _by_least_floor(plan) if needed[x] < wide]
    if 0 < excess <= min(len(thinner), len(widths) // 2):
        for x in thinner[:excess]:
            widths[x] -= 1
    return tuple(widths)


def _would_fuse(left: Content, right: Content) -> bool:
    """Say whether the labels of two neighbouring squares would read as one if they touched."""
    if left.token and right.token:
        return True
    return all(any(map(str.isalnum, each.label)) for each in (left, right))


@lru_cache(maxsize=16)
def _by_least_floor(plan: str) -> list[int]:
    """Return the columns, with hulls and bulkheads first. One with a lift needs its width."""
    deck = deck_of(plan)
    columns = list(zip(*(row.ljust(deck.width) for row in deck.rows), strict=True))
    floor = {
        x: sum(symbol not in (WALL, OUTSIDE, *DOOR_MARKS.values()) for symbol in column)
        for x, column in enumerate(columns)
        if not any(map(str.isdigit, column))
    }
    return sorted(floor, key=floor.__getitem__)


@lru_cache(maxsize=16)
def columns_that_fit(widths: tuple[int, ...], room: int) -> int:
    """Return how many columns fit, wherever the plan is scrolled to."""
    ends = list(accumulate(widths, initial=0))
    count = min(len(widths), max(room, 0))
    while count and max(map(sub, ends[count:], ends)) > room:
        count -= 1
    return count
