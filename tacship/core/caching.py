"""Caches for values computed from state, most of which a command leaves alone.

State is frozen but cannot be hashed, so these compare it by identity. A cached result is shared,
so callers must not change it. Use one only where it measurably speeds a key or a forecast.
"""

from collections.abc import Callable, Hashable
from functools import cache, wraps
from operator import is_
from typing import Any, TypeVar, cast

from tacship.core import limits
from tacship.core.models import Frozen

F = TypeVar("F", bound=Callable[..., Any])
M = TypeVar("M", bound=Frozen)
#: Each argument with its result. Holding the argument keeps its id from being reused.
_Results = dict[Hashable, tuple[object, object]]
_MOST_KEPT = 2 * limits.COMBATANTS


def by_identity(function: F) -> F:
    """Like `functools.cache`, for a first argument that is frozen but cannot be hashed."""
    results: _Results = {}

    @wraps(function)
    def cached(value: object, *others: Hashable) -> object:
        key = (id(value), others)
        if found := results.get(key):
            return found[1]
        return _store(results, key, value, function(value, *others))

    return cast(F, cached)


def keyed_by(key_of: Callable[..., Hashable], most: int = _MOST_KEPT) -> Callable[[F], F]:
    """Cache a function by a key that is made from its arguments, and holds all that it reads.

    The key may hold the `id` of any frozen part of an argument, since the arguments are kept.
    """

    def decorate(function: F) -> F:
        results: _Results = {}

        @wraps(function)
        def cached(*arguments: object) -> object:
            key = key_of(*arguments)
            if found := results.get(key):
                return found[1]
            return _store(results, key, arguments, function(*arguments), most)

        return cast(F, cached)

    return decorate


def per_combatant(function: F) -> F:
    """Cache `function(fight, unit, ...)` until the unit, or the ship that it is aboard, changes.

    `function` gets a fight that holds only those two and `us`, so no result can go stale.
    Anything else that it needs must be passed as a further argument.
    """
    results: _Results = {}

    @wraps(function)
    def cached(fight: Any, unit: Any, *others: Hashable) -> object:
        ship = fight.combatants.get(unit.aboard, unit)
        key = (id(unit), id(ship), fight.us, others)
        if found := results.get(key):
            return found[1]
        model: type[Frozen] = type(fight)
        alone = blank(model).but(us=fight.us, combatants={ship.id: ship, unit.id: unit})
        return _store(results, key, (unit, ship), function(alone, unit, *others))

    return cast(F, cached)


def blank(model: type[M]) -> M:
    """Return one with only its defaults, to be filled in with `but`."""
    return cast(M, _blank(model))


@cache
def _blank(model: type[Frozen]) -> Frozen:
    return model.model_construct()


def latest(function: F) -> F:
    """Cache only the last result, for arguments that commands replace, such as a fight."""
    last: tuple[object, tuple[object, ...], object] = (None, (), None)

    @wraps(function)
    def cached(value: object, *others: object) -> object:
        nonlocal last
        found = last
        if found[0] is not value or (others and not all(map(is_, found[1], others))):
            found = last = value, others, function(value, *others)
        return found[2]

    return cast(F, cached)


def _store(
    results: _Results, key: Hashable, argument: object, result: object, most: int = _MOST_KEPT
) -> object:
    if len(results) > most:
        results.clear()
    results[key] = argument, result
    return result
