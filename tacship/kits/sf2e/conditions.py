"""Which conditions a combatant is under, and what they do to its numbers."""

from collections.abc import Mapping

from tacship.core.state.effects import Modifier
from tacship.core.state.fight import Fight
from tacship.kits.sf2e.creatures import Sf2eCombatant

#: What the elite and weak adjustments change. AC is one of the DCs.
_ADJUSTED = frozenset({"checks", "dcs"})


def conditions(
    fight: Fight, unit: Sf2eCombatant, other: Sf2eCombatant | None = None
) -> Mapping[str, int]:
    """Map each rulebook condition that it is under to its value or 1.

    Implied conditions are included, and overridden ones are not.
    """
    for effect in unit.condition_effects if other else ():
        if effect.vs and fight.counts_against(effect, other):
            counting = [
                each for each in unit.condition_effects if fight.counts_against(each, other)
            ]
            return unit.conditions_from(counting)
    return unit.conditions_against_all


def helpless(fight: Fight, unit: Sf2eCombatant) -> str | None:
    """Return the condition or fate that stops it from acting at all, if any."""
    return unit.why_helpless


def modifiers(
    fight: Fight,
    unit: Sf2eCombatant,
    statistics: tuple[str, ...],
    other: Sf2eCombatant | None = None,
    part: str | None = None,
) -> list[Modifier]:
    """Return every bonus and penalty to a statistic with any of these names, before stacking."""
    found: list[Modifier] = []
    if unit.sheet.adjustment != "none" and part is None and _ADJUSTED.intersection(statistics):
        found += unit.sheet.adjustment_modifiers
    for effect in unit.effects:
        if not (effect.bonus and (amount := _first_of(statistics, effect.bonus))):
            continue
        # A rulebook condition on one part, such as a malfunction, hampers the whole.
        here = effect.part in (None, part) or effect.name in unit.CONDITIONS
        if here and fight.counts_against(effect, other):
            found.append(Modifier(amount, effect.name, effect.bonus_type))
    if not unit.condition_effects and unit.hp != 0:
        return found
    for name, value in conditions(fight, unit, other).items():
        condition = unit.CONDITIONS[name]
        if amount := _first_of(statistics, condition.bonus):
            each = value if condition.valued else 1
            found.append(Modifier(amount * each, name, condition.type))
        if condition.speed and "speed" in statistics:
            change = condition.ship_speed if unit.is_ship else condition.speed
            if change:
                found.append(Modifier(change, name, "status"))
    return found


def _first_of(statistics: tuple[str, ...], bonus: dict[str, int]) -> int:
    for name in statistics:
        if name in bonus:
            return bonus[name]
    return 0
