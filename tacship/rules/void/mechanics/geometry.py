"""Courses through the void, and the squares along a hull."""

from collections.abc import Iterable
from typing import NamedTuple

from tacship.kits.decks.hull import is_outside, is_wall
from tacship.kits.decks.plan import DOOR, Deck
from tacship.kits.grid.geometry import Square, around, heading, line


class CourseStep(NamedTuple):
    square: Square
    #: The heading of its leg, and how many squares have been flown straight along it.
    toward: Square
    run: int


def _same_way(a: Square, b: Square) -> bool:
    return a[0] * b[1] == a[1] * b[0] and a[0] * b[0] + a[1] * b[1] > 0


def plot_course(start: CourseStep, waypoints: Iterable[Square]) -> list[CourseStep]:
    """Fly straight to each waypoint. A leg that holds the heading adds to the run before it."""
    steps = [start]
    for waypoint in waypoints:
        last = steps[-1]
        toward = heading(last.square, waypoint)
        before = last.run if _same_way(last.toward, toward) else 0
        leg = enumerate(line(last.square, waypoint), before + 1)
        steps += (CourseStep(square, toward, run) for run, square in leg)
    return steps[1:]


def along_the_hull(deck: Deck) -> list[Square]:
    """The floor squares that have only a wall between them and the void."""

    def is_hull(square: Square) -> bool:
        return is_wall(deck, square) and any(is_outside(deck, at) for at in around(square))

    return [at for at, mark in deck.floor.items() if mark != DOOR and any(map(is_hull, around(at)))]
