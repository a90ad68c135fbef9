"""Stat-block notation for dice and damage."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import Annotated, NamedTuple

from tacship.core.dice.expressions import Dice, read_dice
from tacship.core.errors import Refusal
from tacship.core.models import After, Before, plain_text
from tacship.core.names import suggest

_BETWEEN_PARTS = re.compile(r", ?(?:plus |and )?| plus | and |(?<=[a-z]{2}) ?\+")
_PART = re.compile(r"(.*?\d)( persistent)?(?: ([a-z]+))?(?: damage)?")

#: Amounts of damage, each with its type.
Amounts = list[tuple[int, str]]


class DamagePart(NamedTuple):
    dice: Dice
    type: str = ""
    persistent: bool = False

    def __str__(self) -> str:
        persistent = " persistent" if self.persistent else ""
        return f"{self.dice}{persistent} {self.type}".strip()


def damage_parts(text: str, types: Collection[str]) -> tuple[DamagePart, ...]:
    """Read "2d6+4 piercing plus 1d6 persistent fire"."""
    parts = []
    for piece in _BETWEEN_PARTS.split(text):
        match = _PART.fullmatch(piece.strip())
        if match is None:
            raise Refusal(f"'{piece:.40}' is not damage such as 2d6+4 fire")
        kind = match[3] or ""
        if kind and kind not in types:
            raise Refusal(f"no damage type '{kind}'{suggest(kind, types, always=True)}")
        parts.append(DamagePart(read_dice(match[1]), kind, bool(match[2])))
    return tuple(parts)


def totals_by_type(amounts: Iterable[tuple[int, str]]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for amount, kind in amounts:
        totals[kind] = totals.get(kind, 0) + amount
    return totals


def readable(read: Callable[[str], object]) -> After:
    """Return a validator that lower-cases a text field and checks that `read` accepts it."""

    def check(typed: str) -> str:
        text = plain_text(typed).lower()
        try:
            read(text)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        return text

    return After(check)


OR_NUMBER = Before(lambda typed: str(typed) if type(typed) is int else typed)

DiceText = Annotated[str, readable(read_dice), OR_NUMBER]
