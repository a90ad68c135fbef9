"""Dice expressions such as 2d6+3: reading, rolling and exact odds."""

import re
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from tacship.core import limits
from tacship.core.errors import Refusal

_TERM = r"(?:\d*d\d+|\d+)"
_EXPRESSION = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", re.ASCII)
_TWO_NUMBERS = re.compile(r"\d +\d")
_SIGNED_TERM = re.compile(r"([+-]?)(?:(\d*)d)?(\d+)")


class Dice(NamedTuple):
    """Groups of (count, sides) and a flat bonus. A negative count is subtracted."""

    groups: tuple[tuple[int, int], ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        text = "".join(f"{count:+}d{sides}" for count, sides in self.groups)
        if self.bonus or not text:
            text += f"{self.bonus:+}"
        return text.removeprefix("+")

    @property
    def number(self) -> int:
        """How many dice are thrown."""
        return sum([abs(count) for count, _ in self.groups])

    @property
    def mean(self) -> float:
        return self.bonus + sum(count * (sides + 1) / 2 for count, sides in self.groups)

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest total and the highest."""
        ends = [sorted((count, count * sides)) for count, sides in self.groups]
        return self.bonus + sum(low for low, _ in ends), self.bonus + sum(high for _, high in ends)

    def times(self, factor: int) -> "Dice":
        groups = tuple((count * factor, sides) for count, sides in self.groups if factor)
        return Dice(groups, self.bonus * factor)

    def plus(self, other: "Dice | int") -> "Dice":
        if isinstance(other, int):
            return Dice(self.groups, self.bonus + other)
        counts: dict[tuple[int, bool], int] = {}
        for count, sides in self.groups + other.groups:
            counts[sides, count > 0] = counts.get((sides, count > 0), 0) + count
        groups = tuple([(count, sides) for (sides, _), count in counts.items()])
        return Dice(groups, self.bonus + other.bonus)

    def roll(self, generator: Random) -> tuple[int, ...]:
        """Return each die's face."""
        return tuple([generator.randint(1, abs(sides)) for sides in _sides(self.groups)])

    def can_show(self, faces: tuple[int, ...]) -> bool:
        """Say whether `faces` could be a roll of these dice."""
        if len(faces) != self.number:
            return False
        pairs = zip(faces, _sides(self.groups), strict=True)
        return all(face <= abs(sides) for face, sides in pairs)

    def total(self, faces: tuple[int, ...]) -> int:
        total = self.bonus
        for face, sides in zip(faces, _sides(self.groups), strict=True):
            total += face if sides > 0 else -face
        return total


@lru_cache(maxsize=256)
def _sides(groups: tuple[tuple[int, int], ...]) -> list[int]:
    """The sides of each die, negative for one that is subtracted."""
    _check_limit(Dice(groups).number, limits.DICE, "dice")
    return [sides if count > 0 else -sides for count, sides in groups for _ in range(abs(count))]


def is_dice(text: str) -> bool:
    """Say whether a word is a number or a dice expression."""
    return _EXPRESSION.fullmatch(text.lower()) is not None


@lru_cache(maxsize=1024)
def read_dice(text: str) -> Dice:
    if _TWO_NUMBERS.search(text):
        raise Refusal(f"'{text:.40}' needs a + or - between its numbers")
    compact = text.lower().replace(" ", "").replace("−", "-").replace("–", "-")
    if not is_dice(compact):
        raise Refusal(f"'{text:.40}' is not a number or dice such as 2d6+3")
    groups, bonus = [], 0
    for term in _SIGNED_TERM.finditer(compact):
        if len(term[0]) > limits.LINE:  # Python will not read a number much longer.
            raise Refusal(limits.TOO_LARGE.capitalize())
        sign, number = (-1 if term[1] == "-" else 1), int(term[3])
        if term[2] is None:
            bonus += sign * number
            _check_limit(max(number, abs(bonus)), limits.NUMBER, "for a number")
            continue
        if number < 1:
            raise Refusal("A die needs at least one side")
        _check_limit(number, limits.SIDES, "sides")
        groups.append((sign * int(term[2] or 1), number))
    dice = Dice(tuple(groups), bonus)
    _check_limit(dice.number, limits.DICE, "dice")
    return dice


def _check_limit(number: int, most: int, what: str) -> None:
    if number > most:
        raise Refusal(f"The limit is {most:,} {what}")


# Past this much work the exact spread would stall a key press.
_MOST_STEPS = 50_000


@lru_cache(maxsize=256)
def spread(dice: Dice) -> tuple[tuple[float, float], ...]:
    """Return each total with its probability. For a huge pool, return only the mean."""
    if dice.number * sum(abs(count) * sides for count, sides in dice.groups) > _MOST_STEPS:
        return ((dice.mean, 1.0),)
    lowest, ways = dice.bonus, [1]
    for count, sides in dice.groups:
        lowest += count if count > 0 else count * sides
        for _ in range(abs(count)):
            sums = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
            ways = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    every = sum(ways)
    return tuple((lowest + offset, way / every) for offset, way in enumerate(ways))
