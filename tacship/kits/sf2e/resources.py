"""Counting things that get used up, such as grenades. What a sheet does not list is not counted.

A sheet's `resources` gives how many of each it starts with, by slug.
"""

from tacship.core.commands.play import Play
from tacship.core.state.fight import Fight
from tacship.kits.sf2e.creatures import Sf2eCombatant, Sf2eStatBlock


def left(unit: Sf2eCombatant, key: str) -> int | None:
    """Return how many it has left, or None if they are not counted."""
    return unit.remaining.get(key, unit.sheet.resources.get(key))


def items_left(unit: Sf2eCombatant) -> dict[str, int]:
    """Map the name of each of its items to how many are left."""
    return {key.replace("-", " "): left(unit, key) or 0 for key in unit.sheet.items}


def shortage(unit: Sf2eCombatant, key: str, amount: int = 1) -> str | None:
    """Return why it cannot spend so many, or None if it can."""
    number = left(unit, key)
    if number is None or number >= amount:
        return None
    name = key.replace("-", " ")
    return (
        f"{unit.name} has only {number} ({name})" if number else f"{unit.name} has no {name} left"
    )


def set_left(play: Play[Fight, Sf2eCombatant], who: str, key: str, number: int) -> None:
    play.change(who, remaining={**play[who].remaining, key: number})


def spend(play: Play[Fight, Sf2eCombatant], who: str, key: str, amount: int = 1) -> None:
    """Count some off, down to 0. Forbid a `shortage` first."""
    if (number := left(play[who], key)) is not None:
        set_left(play, who, key, max(number - amount, 0))


def regain(play: Play[Fight, Sf2eCombatant], who: str, key: str, amount: int) -> None:
    """Give some back, up to the number on the sheet."""
    number, most = left(play[who], key), play[who].sheet.resources.get(key)
    if number is not None and most is not None and number < most:
        set_left(play, who, key, min(number + amount, most))


def remaining_with(unit: Sf2eCombatant, sheet: Sf2eStatBlock) -> dict[str, int]:
    """Return its `remaining` under a new sheet. A number that the sheet changes starts afresh."""
    old, new = unit.sheet.resources, sheet.resources
    return {key: number for key, number in unit.remaining.items() if old.get(key) == new.get(key)}
