"""Which conditions a combatant is under, and what they do to its numbers."""

from collections.abc import Iterator, Mapping

from tacship.core.caching import by_identity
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
    if not unit.effects and unit.hp != 0:
        return {}
    held = [
        (effect.name, effect.value or 1)
        for effect in unit.effects
        if effect.part is None and effect.name in unit.CONDITIONS
        if fight.counts_against(effect, other)
    ]
    if unit.hp == 0 and (unit.is_ship or unit.is_creature):
        held.append((unit.dying_track.helpless, 1))
    return _with_implied(unit, tuple(held)) if held else {}


@by_identity
def _with_implied(unit: Sf2eCombatant, given: tuple[tuple[str, int], ...]) -> Mapping[str, int]:
    found: dict[str, int] = {}
    pending = list(given)
    while pending:
        name, value = pending.pop()
        found[name] = max(found.get(name, 0), value)
        if implies := unit.CONDITIONS[name].implies:
            immune = unit.immunities
            pending += [(implied, 1) for implied in implies if implied not in immune]
    for name in [each for held in found for each in unit.CONDITIONS[held].overrides]:
        found.pop(name, None)
    return found


def helpless(fight: Fight, unit: Sf2eCombatant) -> str | None:
    """Return the condition or fate that stops it from acting at all, if any."""
    held = (unit.effects or unit.hp == 0) and conditions(fight, unit)
    if not held:
        return unit.out
    causes = ("unconscious", "petrified", "paralyzed", "stunned", unit.dying_track.helpless)
    return unit.out or next((name for name in causes if name in held), None)


def modifiers(
    fight: Fight,
    unit: Sf2eCombatant,
    statistics: tuple[str, ...],
    other: Sf2eCombatant | None = None,
    part: str | None = None,
) -> Iterator[Modifier]:
    """Yield every bonus and penalty to a statistic with any of these names, before stacking."""
    if unit.sheet.adjustment != "none" and part is None and _ADJUSTED.intersection(statistics):
        yield from unit.sheet.adjustment_modifiers
    for effect in unit.effects:
        if not (effect.bonus and (amount := _first_of(statistics, effect.bonus))):
            continue
        # A rulebook condition on one part, such as a malfunction, hampers the whole.
        here = effect.part in (None, part) or effect.name in unit.CONDITIONS
        if here and fight.counts_against(effect, other):
            yield Modifier(amount, effect.name, effect.bonus_type)
    for name, value in conditions(fight, unit, other).items():
        condition = unit.CONDITIONS[name]
        if amount := _first_of(statistics, condition.bonus):
            each = value if condition.valued else 1
            yield Modifier(amount * each, name, condition.type)
        if condition.speed and "speed" in statistics:
            change = condition.ship_speed if unit.is_ship else condition.speed
            if change:
                yield Modifier(change, name, "status")


def _first_of(statistics: tuple[str, ...], bonus: dict[str, int]) -> int:
    for name in statistics:
        if name in bonus:
            return bonus[name]
    return 0
