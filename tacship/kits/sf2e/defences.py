"""What immunities, weaknesses and resistances leave of damage."""

from collections.abc import Collection, Mapping

from tacship.kits.sf2e.content import PHYSICAL
from tacship.kits.sf2e.creatures import Sf2eCombatant

_CONCUSSIVE = ("bludgeoning", "piercing")


def _names(kind: str) -> tuple[str, ...]:
    """What an immunity, weakness or resistance to this type of damage may be called."""
    return (kind, "all", "physical") if kind in PHYSICAL else (kind, "all")


def _resistance(unit: Sf2eCombatant, kind: str, traits: Collection[str]) -> int | None:
    """The highest resistance to one type, or None if it is immune.

    Concussive damage meets the weaker of the defences against bludgeoning and piercing.
    """
    kinds = _CONCUSSIVE if "concussive" in traits and kind in _CONCUSSIVE else (kind,)
    immune, found = unit.immunities, []
    for each in kinds:
        if immune.isdisjoint(_names(each)):
            own = [unit.sheet.resistances.get(name, 0) for name in _names(each)]
            granted = [e.value or 0 for e in unit.effects if e.name == f"resists {each}"]
            found.append(max(own + granted))
    return min(found, default=None)


def is_immune_to_damage(unit: Sf2eCombatant, kind: str, traits: Collection[str]) -> bool:
    if "area" in traits and "area" in unit.immunities:
        return True
    return _resistance(unit, kind, traits) is None


def after_defences(
    unit: Sf2eCombatant, by_type: Mapping[str, int], traits: Collection[str], resisted: int = 0
) -> int:
    """Apply immunity, then the highest weakness, then the highest resistance, to each type.

    A weakness or resistance to area damage counts once, with the type that it changes most.
    """
    sheet, is_area = unit.sheet, "area" in traits
    area_weakness = sheet.weaknesses.get("area", 0) if is_area else 0
    area_resistance = sheet.resistances.get("area", 0) if is_area else 0
    total = added = removed = 0
    for kind, amount in by_type.items():
        if amount <= 0 or is_immune_to_damage(unit, kind, traits):
            continue
        resistance = max(_resistance(unit, kind, traits) or 0, resisted)
        weakness = max(sheet.weaknesses.get(name, 0) for name in _names(kind))
        left = max(amount + weakness - resistance, 0)
        total += left
        added = max(added, amount + area_weakness - resistance - left)
        removed = max(removed, area_resistance - resistance)
    return max(total + added - removed, 0)
