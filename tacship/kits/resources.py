"""Counting things that get used up, such as grenades. What a sheet does not list is not counted."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from tacship.core.commands.play import Play
from tacship.core.state.carry_over import Lasting


class Stocked(Protocol):
    """A stat block with things to count, each by its slug."""

    @property
    def resources(self) -> Mapping[str, int]:
        """How many of each it has with none spent."""

    @property
    def spent(self) -> Mapping[str, int]:
        """How many of each were spent before the fight."""


class Counting(Protocol):
    """A combatant with such a stat block."""

    @property
    def name(self) -> str: ...

    @property
    def sheet(self) -> Stocked: ...

    @property
    def remaining(self) -> Mapping[str, int]:
        """How many of each are left, once that has changed."""


#: A play whose combatants are `Counting`. A protocol cannot be given for them here.
CountingPlay = Play[Any, Any]


def left(unit: Counting, key: str) -> int | None:
    """Return how many it has left, or None if they are not counted."""
    return unit.remaining.get(key, _at_start(unit.sheet, key))


def _at_start(sheet: Stocked, key: str) -> int | None:
    most = sheet.resources.get(key)
    return None if most is None else max(most - sheet.spent.get(key, 0), 0)


def shortage(unit: Counting, key: str, amount: int = 1) -> str | None:
    """Return why it cannot spend so many, or None if it can."""
    number = left(unit, key)
    if number is None or number >= amount:
        return None
    name = key.replace("-", " ")
    return (
        f"{unit.name} has only {number} ({name})" if number else f"{unit.name} has no {name} left"
    )


def set_left(play: CountingPlay, who: str, key: str, number: int) -> None:
    play.change(who, remaining={**play[who].remaining, key: number})


def spend(play: CountingPlay, who: str, key: str, amount: int = 1) -> None:
    """Count some off, down to 0. Forbid a `shortage` first."""
    if (number := left(play[who], key)) is not None:
        set_left(play, who, key, max(number - amount, 0))


def regain(play: CountingPlay, who: str, key: str, amount: int) -> None:
    """Give some back, up to the number on the sheet."""
    number, most = left(play[who], key), play[who].sheet.resources.get(key)
    if number is not None and most is not None and number < most:
        set_left(play, who, key, min(number + amount, most))


def spent_to_carry(unit: Counting, keys: Iterable[str]) -> Lasting:
    """Return the `spent` of a party file, for these of its resources."""
    most = unit.sheet.resources
    rows = [(key.replace("-", " "), left(unit, key) or 0, most[key]) for key in keys]
    spent = tuple((name, max(full - now, 0)) for name, now, full in rows)
    shown = ", ".join(f"{name} {now}/{full}" for name, now, full in rows)
    return Lasting("spent", counts=spent, left=shown)


def remaining_with(unit: Counting, sheet: Stocked) -> dict[str, int]:
    """Return its `remaining` under a new sheet. A number that the sheet changes starts afresh."""
    return {
        key: number
        for key, number in unit.remaining.items()
        if _at_start(unit.sheet, key) == _at_start(sheet, key)
    }
