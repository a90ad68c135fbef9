"""Remembering what was worked out from a piece of state, which a command mostly leaves alone."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

from tacship.core import limits

F = TypeVar("F", bound=Callable[..., Any])


def by_identity(work: F) -> F:
    """Like `functools.cache`, for a first argument that is frozen but cannot be hashed."""
    known: dict[Hashable, tuple[object, object]] = {}

    @wraps(work)
    def remembering(value: object, *others: Hashable) -> object:
        key = (id(value), others)
        if key not in known:
            if len(known) > 2 * limits.COMBATANTS:
                known.clear()
            # Holding the value keeps its id from being given to another.
            known[key] = value, work(value, *others)
        return known[key][1]

    return cast(F, remembering)
