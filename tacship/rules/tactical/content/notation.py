"""Stat-block notation for areas and frequencies."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from tacship.core import limits
from tacship.core.dice.damage_notation import readable
from tacship.core.errors import Refusal
from tacship.core.names import listing

SHAPES = ("burst", "cone", "emanation", "line")
#: How many rounds each period lasts. A turn is not counted in rounds.
PERIODS = {"turn": 0, "round": 1, "minute": 10, "hour": 600, "day": 14_400, "week": 100_800}

_LIMIT = re.compile(r"(\d{1,3}) ?(?:/|per) ?(\d{1,3})? ?([a-z]+?)s?")


class Area(NamedTuple):
    shape: str
    size: int


class Limit(NamedTuple):
    uses: int
    rounds: int


@lru_cache(maxsize=256)
def read_area(text: str) -> Area:
    shape, _, size = text.partition(" ")
    if shape not in SHAPES or not size.isdecimal() or int(size) > limits.DISTANCE:
        raise Refusal(
            f"write {listing(SHAPES)} and a size up to {limits.DISTANCE:,}, as in 'cone 2'"
        )
    return Area(shape, int(size))


@lru_cache(maxsize=256)
def read_limit(text: str) -> Limit:
    match = _LIMIT.fullmatch(text)
    if match is None or match[3] not in PERIODS:
        raise Refusal(f"write uses per {listing(PERIODS)}, as in '1/round' or '1/10 minutes'")
    return Limit(int(match[1]), int(match[2] or 1) * PERIODS[match[3]])


AreaText = Annotated[str, readable(read_area)]
LimitText = Annotated[str, readable(read_limit)]
