"""What a combatant takes from one fight into the next, and how one fight changes that."""

from collections import Counter
from typing import NamedTuple

from tacship.core.state.fight import Combatant

#: A number, things that are each hit once, or things that can be hit several times.
Amount = int | frozenset[str] | Counter[str]
#: A table of names, each with how many are left. A count of 0 stays in it.
Counts = tuple[tuple[str, int], ...]


class Lasting(NamedTuple):
    """One key of a party file. For a pool's key, such as `hp_now`, the amount is what is lost."""

    label: str
    amount: Amount = 0
    #: In place of an amount, for a key that holds a table.
    counts: Counts | None = None
    #: For something that gets used up: what is left, as in "grenades 2". Harm has None.
    left: str | None = None
    #: Another key that a file may hold the amount under. It goes when the amount changes.
    older_key: str = ""


def lost(unit: Combatant, pool: str, now: int | None) -> int:
    """Return how far a pool is below its maximum, or below its starting value if it has none."""
    if now is None:
        return unit.taken if pool == "hp" else 0
    return (full(unit, pool) or 0) - now


def full(unit: Combatant, pool: str) -> int | None:
    most = unit.sheet.on_file(pool)
    return unit.sheet.on_file(f"{pool}-now") if most is None else most


def hp_with_maximum(most: int, now: int, before: int) -> int:
    """Return the Hit Points left once the maximum changes: the same damage, but never newly 0."""
    return max(now + most - before, min(now, 1))


def damage_taken(unit: Combatant) -> dict[str, Lasting]:
    return {"hp_now": Lasting(unit.pool_name, lost(unit, "hp", unit.hp))}


def changed_alike(amount: Amount, before: Amount, after: Amount) -> Amount:
    """Apply to `amount` the change from `before` to `after`. All three are of one type."""
    if isinstance(amount, int) and isinstance(before, int) and isinstance(after, int):
        return max(amount + after - before, 0)
    held, old, new = (items(each) for each in (amount, before, after))
    result = held - (old - new) + (new - old)
    return frozenset(result) if isinstance(amount, frozenset) else result


def items(amount: Amount) -> Counter[str]:
    return Counter(() if isinstance(amount, int) else amount)
