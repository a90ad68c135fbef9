"""Which conditions a combatant is under, and what they do to its numbers."""

from collections.abc import Hashable, Iterable, Iterator, Mapping

from tacship.core.caching import keyed_by
from tacship.core.state.effects import Effect, Modifier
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
    if (held := _against_all(unit)) is not None:
        return held
    return _with_implied(unit, [e for e in unit.effects if fight.counts_against(e, other)])


def _what_gives_conditions(unit: Sf2eCombatant) -> Hashable:
    # Its sheet and its sort settle its immunities, and what it is at 0 Hit Points.
    return id(unit.effects), id(unit.sheet), unit.is_ship, unit.is_creature, unit.hp == 0


@keyed_by(_what_gives_conditions)
def _against_all(unit: Sf2eCombatant) -> Mapping[str, int] | None:
    """Return its conditions, or None if they depend on whom a roll involves."""
    if any(effect.vs and effect.name in unit.CONDITIONS for effect in unit.effects):
        return None
    return _with_implied(unit, unit.effects)


def _with_implied(unit: Sf2eCombatant, effects: Iterable[Effect]) -> Mapping[str, int]:
    pending = [
        (e.name, e.value or 1) for e in effects if e.part is None and e.name in unit.CONDITIONS
    ]
    if unit.hp == 0 and (unit.is_ship or unit.is_creature):
        pending.append((unit.dying_track.helpless, 1))
    found: dict[str, int] = {}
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
    if not unit.effects and unit.hp != 0:
        return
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
