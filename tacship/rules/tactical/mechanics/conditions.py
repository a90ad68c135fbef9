"""Which conditions and modifiers a combatant is under, and against whom they count."""

from collections.abc import Iterator

from tacship.core.state.effects import Effect, Modifier
from tacship.core.state.fight import side_of
from tacship.rules.tactical.content import CONDITIONS
from tacship.rules.tactical.state.fight import TacticalFight, Unit

MALFUNCTIONING = "malfunctioning"
STARSHIP_IMMUNITIES = frozenset(
    {"bleed", "death", "disease", "poison", "spirit", "vitality", "void"}
    | {"drained", "fatigued", "paralyzed", "sickened"}
)
#: These hold even for a living ship.
_NEVER_ON_A_SHIP = frozenset({"doomed", "unconscious"})
_HELPLESS = ("unconscious", "paralyzed", "stunned", "inoperable")


def counts_against(fight: TacticalFight, effect: Effect, other: Unit | None) -> bool:
    if effect.vs is None:
        return True
    if other is None:
        return False
    ship = fight.vessel(other)
    return effect.vs in (other.id, side_of(other)) or (
        effect.vs == ship.id and ship.side == other.side
    )


def conditions(fight: TacticalFight, unit: Unit, other: Unit | None = None) -> dict[str, int]:
    """Each rulebook condition that holds, those it implies included, with its value or 1."""
    if not unit.effects and unit.hp != 0:
        return {}
    found: dict[str, int] = {}
    pending = [
        (effect.name, effect.value or 1)
        for effect in unit.effects
        if effect.part is None and effect.name in CONDITIONS
        if counts_against(fight, effect, other)
    ]
    if unit.hp == 0 and (unit.is_ship or unit.is_creature):
        pending.append(("inoperable" if unit.is_ship else "unconscious", 1))
    while pending:
        name, value = pending.pop()
        found[name] = max(found.get(name, 0), value)
        pending += [(implied, 1) for implied in CONDITIONS[name].implies]
    return found


def helpless(fight: TacticalFight, unit: Unit) -> str | None:
    """Why it cannot act at all, if it cannot."""
    held = conditions(fight, unit)
    if not held:
        return unit.out
    return unit.out or next((name for name in _HELPLESS if name in held), None)


def modifiers(
    fight: TacticalFight,
    unit: Unit,
    statistics: tuple[str, ...],
    other: Unit | None = None,
    station: str | None = None,
) -> Iterator[Modifier]:
    """All that changes a number which goes by any of these names, before stacking."""

    def amount(bonus: dict[str, int]) -> int:
        for name in statistics:
            if name in bonus:
                return bonus[name]
        return 0

    for effect in unit.effects:
        # A malfunction's penalty is on the whole ship, for as long as the malfunction lasts.
        here = effect.part in (None, station) or effect.name == MALFUNCTIONING
        if effect.bonus and here and amount(effect.bonus) and counts_against(fight, effect, other):
            yield Modifier(amount(effect.bonus), effect.name, effect.bonus_type)
    for name, value in conditions(fight, unit, other).items():
        condition = CONDITIONS[name]
        if amount(condition.bonus):
            each = value if condition.valued else 1
            yield Modifier(amount(condition.bonus) * each, name, condition.type)


def immunities(unit: Unit) -> set[str]:
    traits, immune = unit.sheet.traits, set(unit.sheet.immunities)
    if unit.is_ship:
        immune |= _NEVER_ON_A_SHIP
    if unit.is_ship and "living" not in traits:
        immune |= STARSHIP_IMMUNITIES
    if "autonomous" in traits:
        immune.add("mental")
    if "mental" in immune:
        immune.add("frightened")
    return immune


def is_tech(unit: Unit) -> bool:
    traits = set(unit.sheet.traits)
    return bool(traits & {"tech", "autonomous"}) or not traits & {"living", "analog", "magical"}
