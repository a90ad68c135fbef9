"""Stat-block notation for damage, areas and frequencies."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator

from tacship.core import limits
from tacship.core.dice import Dice, read_dice
from tacship.core.errors import Refusal
from tacship.core.model import plain_text
from tacship.core.names import listing, suggest

PHYSICAL = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("acid", "cold", "electricity", "fire", "force", "sonic", "vitality", "void"),
    *("bleed", "mental", "poison", "precision", "spirit", "untyped"),
)
SHAPES = ("burst", "cone", "emanation", "line")
#: How many rounds each period lasts. A turn is not counted in rounds.
PERIODS = {"turn": 0, "round": 1, "minute": 10, "hour": 600, "day": 14_400, "week": 100_800}

_BETWEEN_PARTS = re.compile(r", ?(?:plus |and )?| plus | and |(?<=[a-z]{2}) ?\+")
_PART = re.compile(r"(.*?\d)( persistent)?(?: ([a-z]+))?(?: damage)?")
_LIMIT = re.compile(r"(\d{1,3}) ?(?:/|per) ?(\d{1,3})? ?([a-z]+?)s?")


class Part(NamedTuple):
    dice: Dice
    type: str = ""
    persistent: bool = False

    def __str__(self) -> str:
        return f"{self.dice}{' persistent' * self.persistent} {self.type}".strip()


class Area(NamedTuple):
    shape: str
    size: int


class Limit(NamedTuple):
    uses: int
    rounds: int


@lru_cache(maxsize=1024)
def read_damage(text: str) -> tuple[Part, ...]:
    """Read "2d6+4 piercing plus 1d6 persistent fire"."""
    parts = []
    for piece in _BETWEEN_PARTS.split(text):
        match = _PART.fullmatch(piece.strip())
        if match is None:
            raise Refusal(f"'{piece:.40}' is not damage such as 2d6+4 fire")
        kind = match[3] or ""
        if kind and kind not in DAMAGE_TYPES:
            raise Refusal(f"no damage type '{kind}'{suggest(kind, DAMAGE_TYPES, always=True)}")
        parts.append(Part(read_dice(match[1]), kind, bool(match[2])))
    return tuple(parts)


@lru_cache(maxsize=256)
def read_area(text: str) -> Area:
    shape, _, size = text.partition(" ")
    if shape not in SHAPES or not size.isdecimal() or int(size) > limits.ZONES:
        raise Refusal(f"write {listing(SHAPES)} and a size up to {limits.ZONES:,}, as in 'cone 2'")
    return Area(shape, int(size))


@lru_cache(maxsize=256)
def read_limit(text: str) -> Limit:
    match = _LIMIT.fullmatch(text)
    if match is None or match[3] not in PERIODS:
        raise Refusal(f"write uses per {listing(PERIODS)}, as in '1/round' or '1/10 minutes'")
    return Limit(int(match[1]), int(match[2] or 1) * PERIODS[match[3]])


def _readable(read: Callable[[str], object]) -> AfterValidator:
    def check(typed: str) -> str:
        text = plain_text(typed).lower()
        try:
            read(text)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        return text

    return AfterValidator(check)


_OR_NUMBER = BeforeValidator(lambda typed: str(typed) if type(typed) is int else typed)

DiceText = Annotated[str, _readable(read_dice), _OR_NUMBER]
DamageText = Annotated[str, _readable(read_damage), _OR_NUMBER]
AreaText = Annotated[str, _readable(read_area)]
LimitText = Annotated[str, _readable(read_limit)]
