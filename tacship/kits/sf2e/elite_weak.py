"""The numbers of the elite and weak adjustments, which make a foe about a level harder or easier.

A stat block keeps its printed numbers, and these are added as each one is used.
"""

from collections.abc import Callable, Sequence
from typing import Literal

from tacship.core.dice.damage_notation import DamagePart
from tacship.core.library import Document

Adjustment = Literal["elite", "weak", "none"]

#: What it adds to AC, checks, DCs and damage.
MODIFIER: dict[Adjustment, int] = {"elite": 2, "weak": -2, "none": 0}
#: The change in Hit Points from each printed level on, highest first.
_HIT_POINTS: dict[Adjustment, tuple[tuple[int, int], ...]] = {
    "elite": ((20, 30), (5, 20), (2, 15), (-1, 10)),
    "weak": ((21, -30), (6, -20), (3, -15), (1, -10)),
    "none": (),
}


def adjusted_level(level: int, adjustment: Adjustment) -> int:
    if adjustment == "elite":
        return level + 2 if level < 1 else level + 1
    if adjustment == "weak":
        return -1 if level == 1 else level - 1
    return level


def adjusted_rating(rate: Callable[[Document], str], fields: Document) -> str:
    """Rate a library entry as its sheet will read in a fight, such as "weak level 3"."""
    adjustment: Adjustment = fields.get("adjustment", "none").lower()
    if adjustment not in ("elite", "weak") or fields.get("level") is None:
        return rate(fields)
    return f"{adjustment} {rate({**fields, 'level': adjusted_level(fields['level'], adjustment)})}"


def adjusted_hp(hp: int, level: int, adjustment: Adjustment) -> int:
    """Return its maximum Hit Points, from the printed ones and the printed level."""
    change = next((change for start, change in _HIT_POINTS[adjustment] if level >= start), 0)
    return max(hp + change, 1)


def with_extra(parts: Sequence[DamagePart], extra: int) -> list[DamagePart]:
    """Add to a blow's first type of damage, unless that is persistent."""
    first, *rest = parts
    return [first if first.persistent else first._replace(dice=first.dice.plus(extra)), *rest]


def extra_damage(adjustment: Adjustment, *, limited: bool) -> int:
    """Return what it adds to damage, which is twice as much for an ability with limited uses."""
    return MODIFIER[adjustment] * (2 if limited else 1)
