"""The four degrees of success, and their exact chances."""

from enum import IntEnum
from functools import lru_cache

from tacship.core.commands.answers import Expected
from tacship.core.state.statistics import Stat
from tacship.kits.d20.checks import Grader
from tacship.kits.d20.rolls import D20_HINTS, HERO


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


def degree_of(margin: int, face: int | None) -> Degree:
    """The degree of a total that is `margin` above the DC. A natural 1 or 20 moves it one step."""
    degree = Degree((margin > -10) + (margin >= 0) + (margin >= 10))
    return degree.shifted((face == 20) - (face == 1))


FOUR_DEGREES = Grader(
    degree_of,
    passing=Degree.SUCCESS,
    expected=Expected("roll", (*D20_HINTS, ("cs s f cf", "degree"), (HERO, "reroll")), "f"),
    bare_results="cs, s, f or cf",
)


@lru_cache(maxsize=256)
def faces_by_degree(needed: int) -> tuple[int, ...]:
    """How many faces of a d20 give each degree, when the DC is `needed` above the modifier."""
    degrees = [degree_of(face - needed, face) for face in range(1, 21)]
    return tuple(degrees.count(degree) for degree in Degree)


def chances(modifier: Stat, dc: Stat) -> tuple[float, ...] | None:
    """The chance of each degree, if both numbers are known."""
    if modifier.total is None or dc.total is None:
        return None
    return tuple(faces / 20 for faces in faces_by_degree(dc.total - modifier.total))
