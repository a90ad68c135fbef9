"""Degrees of success, and their exact chances."""

from enum import IntEnum
from functools import lru_cache


class Degree(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")

    def shifted(self, steps: int) -> "Degree":
        return Degree(min(max(self + steps, 0), 3))


#: The share of the damage that each degree of a basic save, and of a Strike, lets through.
BASIC_SAVE = (2, 1, 0.5, 0)
STRIKE = (0, 0, 1, 2)


def degree_of(total: int, dc: int, face: int | None = None) -> Degree:
    degree = Degree((total > dc - 10) + (total >= dc) + (total >= dc + 10))
    return degree.shifted((face == 20) - (face == 1))


@lru_cache(maxsize=256)
def faces_by_degree(needed: int) -> tuple[int, ...]:
    """How many faces of a d20 give each degree, when the DC is `needed` above the modifier."""
    degrees = [degree_of(face, needed, face) for face in range(1, 21)]
    return tuple(degrees.count(degree) for degree in Degree)
