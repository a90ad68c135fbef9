"""Caches for what is worked out from state, most of which a command leaves alone.

State is frozen but cannot be hashed, so these compare it by identity. A cached result is shared,
so callers must not change it. Use one only where it measurably speeds a key in a large fight.
"""

from collections.abc import Callable, Hashable
from functools import cache, wraps
from typing import Any, TypeVar, cast

from tacship.core import limits
from tacship.core.models import Frozen

F = TypeVar("F", bound=Callable[..., Any])
#: Each argument with its result. Holding the argument keeps its id from being reused.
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
    """Cache `work(fight, unit, ...)` until the unit, or the ship that it is aboard, changes.

    `work` is handed a fight that holds only those two and `us`, so no result can go stale.
    Anything else that it needs must be passed as a further argument.
    """
    known: _Known = {}

    @wraps(work)
    def remembering(fight: Any, unit: Any, *others: Hashable) -> object:
        ship = fight.combatants.get(unit.aboard, unit)
        key = (id(unit), id(ship), fight.us, others)
        if found := known.get(key):
            return found[1]
        model: type[Frozen] = type(fight)
        alone = _blank(model).but(us=fight.us, combatants={ship.id: ship, unit.id: unit})
        return _keep(known, key, (unit, ship), work(alone, unit, *others))[1]

    return cast(F, remembering)


@cache
def _blank(model: type[Frozen]) -> Frozen:
    return model.model_construct()


def latest(work: F) -> F:
    """Cache only the last result, for an argument that every command replaces, such as a fight."""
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
