"""Remembering what was worked out from a piece of state, which a command mostly leaves alone."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

from tacship.core import limits

F = TypeVar("F", bound=Callable[..., Any])
#: Each answer, after what it was worked out from. Holding that keeps its id from being reused.
_Known = dict[Hashable, tuple[object, object]]


def by_identity(work: F) -> F:
    """Like `functools.cache`, for a first argument that is frozen but cannot be hashed."""
    known: _Known = {}

    @wraps(work)
    def remembering(value: object, *others: Hashable) -> object:
        key = (id(value), others)
        return (known.get(key) or _keep(known, key, value, work(value, *others)))[1]

    return cast(F, remembering)


def per_combatant(work: F) -> F:
    """For `work(fight, unit, ...)` that reads nothing changeable but the unit and its ship."""
    known: _Known = {}

    @wraps(work)
    def remembering(fight: Any, unit: Any, *others: Hashable) -> object:
        ship = fight.combatants.get(unit.aboard) if unit.aboard else None
        key = (id(unit), id(ship), others)
        return (known.get(key) or _keep(known, key, (unit, ship), work(fight, unit, *others)))[1]

    return cast(F, remembering)


def latest(work: F) -> F:
    """Remember one answer only, for a whole fight. It is shared, so callers must not change it."""
    last: tuple[object, object] = (None, None)

    @wraps(work)
    def remembering(value: object) -> object:
        nonlocal last
        found = last
        if found[0] is not value:
            found = last = value, work(value)
        return found[1]

    return cast(F, remembering)


def _keep(known: _Known, key: Hashable, held: object, answer: object) -> tuple[object, object]:
    if len(known) > 2 * limits.COMBATANTS:
        known.clear()
    known[key] = held, answer
    return held, answer
