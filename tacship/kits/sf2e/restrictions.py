"""What conditions keep a combatant from doing, or make it risk losing.

An action is described by `names`: its key and its traits, with "reaction" if it is one.
"""

from collections.abc import Collection

from tacship.core.state.fight import Fight
from tacship.kits.sf2e.conditions import conditions
from tacship.kits.sf2e.creatures import Sf2eCombatant


def barred_by(fight: Fight, unit: Sf2eCombatant, names: Collection[str]) -> str | None:
    """Return the condition that rules the action out, if any does."""
    for name in conditions(fight, unit):
        condition = unit.CONDITIONS[name]
        barred = any(each in names for each in condition.bars)
        if barred and not any(each in names for each in condition.allows):
            return name
    return None


def flat_checks_for(fight: Fight, unit: Sf2eCombatant, names: Collection[str]) -> dict[str, int]:
    """Map each condition that calls for a flat check before the action to its DC."""
    found = {}
    for name, value in conditions(fight, unit).items():
        condition = unit.CONDITIONS[name]
        for trait, dc in condition.flat_checks.items():
            if trait in names:
                found[name] = dc + value if condition.valued else dc
    return found


def usable_actions(unit: Sf2eCombatant, key: str) -> int:
    """Return how many of its actions it can spend on this, given quickened's limit."""
    if unit.quickened_for and key not in unit.quickened_for:
        return max(unit.actions - 1, 0)
    return unit.actions
