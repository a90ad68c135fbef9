"""Courses through the void, drifting across a deck, and a deck's rooms."""

from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from tacship.kits.decks.plan import DOOR, WALL, Deck, deck_of
from tacship.kits.grid.geometry import Square, around, heading, line, ray

COMPASS = {
    (0, -1): ("north", "n", "up"),
    (1, -1): ("northeast", "ne"),
    (1, 0): ("east", "e", "right"),
    (1, 1): ("southeast", "se"),
    (0, 1): ("south", "s", "down"),
    (-1, 1): ("southwest", "sw"),
    (-1, 0): ("west", "w", "left"),
    (-1, -1): ("northwest", "nw"),
}
DIRECTIONS = {word: step for step, words in COMPASS.items() for word in words}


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


def is_wall(deck: Deck, square: Square) -> bool:
    x, y = square
    return 0 <= y < len(deck.rows) and x >= 0 and deck.rows[y][x : x + 1] == WALL


def is_outside(deck: Deck, square: Square) -> bool:
    return square not in deck.floor and not is_wall(deck, square)


def glide(
    deck: Deck,
    start: Square,
    toward: Square,
    distance: int,
    bodies: Container[Square] = (),
    handholds: Container[Square] = (),
) -> tuple[list[Square], Square | None]:
    """Float in a straight line: up to a wall or a body, or onto a handhold.

    Return the squares crossed, and the square of whatever stopped it.
    An outer door stops whoever did not start in it, so that no one leaves a ship by accident.
    """
    squares: list[Square] = []
    here = start
    for step in islice(ray(start, toward), distance):
        squeezed = is_wall(deck, (step[0], here[1])) and is_wall(deck, (here[0], step[1]))
        leaving = squares and here in deck.floor and step not in deck.floor
        if is_wall(deck, step) or step in deck.shut or squeezed or leaving or step in bodies:
            return squares, step
        squares.append(here := step)
        if step in handholds:
            return squares, step
    return squares, None


@lru_cache(maxsize=256)
def room_of(plan: str, square: Square) -> frozenset[Square]:
    """The squares that share air with this one. Walls and doors hold it back."""
    floor = deck_of(plan).floor
    room, edge = {square}, [square]
    while edge:
        x, y = edge.pop()
        for step in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if floor.get(step, DOOR) != DOOR and step not in room:
                room.add(step)
                edge.append(step)
    return frozenset(room)


def along_the_hull(deck: Deck) -> list[Square]:
    """The floor squares that have only a wall between them and the void."""

    def is_hull(square: Square) -> bool:
        return is_wall(deck, square) and any(is_outside(deck, at) for at in around(square))

    return [at for at, mark in deck.floor.items() if mark != DOOR and any(map(is_hull, around(at)))]
