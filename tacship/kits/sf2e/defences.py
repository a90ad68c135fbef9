"""Immunities, weaknesses and resistances, by Starfinder's rule or by Pathfinder's revised one."""

from collections.abc import Collection, Mapping
from itertools import product

from tacship.kits.sf2e.content import PHYSICAL
from tacship.kits.sf2e.creatures import Sf2eCombatant

_CONCUSSIVE = ("bludgeoning", "piercing")


def _defence_names(kind: str) -> tuple[str, ...]:
    """What an immunity, weakness or resistance to this type of damage may be called."""
    return (kind, "all", "physical") if kind in PHYSICAL else (kind, "all")


def _highest(defences: Mapping[str, int], names: tuple[str, ...]) -> int:
    return max([defences.get(name, 0) for name in names]) if defences else 0


def _resistance(
    unit: Sf2eCombatant, kind: str, traits: Collection[str], *, broad: bool = True
) -> int | None:
    """The highest resistance to one type, or None if it is immune. `broad` counts "all" and such.

    Concussive damage meets the weaker of the defences against bludgeoning and piercing.
    """
    if "area" in traits and "area" in unit.immunities:
        return None
    kinds = _CONCUSSIVE if "concussive" in traits and kind in _CONCUSSIVE else (kind,)
    immune, found = unit.immunities_against(traits), []
    for each in kinds:
        if immune.isdisjoint(_defence_names(each)):
            names = _defence_names(each) if broad else (each,)
            found.append(
                max(_highest(unit.sheet.resistances, names), unit.value(f"resists {each}"))
            )
    return min(found) if found else None


def is_immune_to_damage(unit: Sf2eCombatant, kind: str, traits: Collection[str]) -> bool:
    return _resistance(unit, kind, traits) is None


def after_defences(
    unit: Sf2eCombatant,
    by_type: Mapping[str, int],
    traits: Collection[str],
    resisted: int = 0,
    *,
    revised: bool = False,
) -> int:
    """Apply immunity, then the highest weakness, then the highest resistance, to each type.

    A weakness or resistance to area damage counts once, with the type that it changes most.
    """
    if "ignores-resistances" in traits:
        effects = tuple(each for each in unit.effects if not each.name.startswith("resists "))
        unit, resisted = unit.but(sheet=unit.sheet.but(resistances={}), effects=effects), 0
    if revised:
        return _after_revised_defences(unit, by_type, traits, resisted)
    sheet, is_area = unit.sheet, "area" in traits
    area_weakness = sheet.weaknesses.get("area", 0) if is_area else 0
    area_resistance = sheet.resistances.get("area", 0) if is_area else 0
    total = added = removed = 0
    for kind, amount in by_type.items():
        if amount <= 0 or (resistance := _resistance(unit, kind, traits)) is None:
            continue
        resistance = max(resistance, resisted)
        weakness = _highest(sheet.weaknesses, _defence_names(kind))
        left = max(amount + weakness - resistance, 0)
        total += left
        added = max(added, amount + area_weakness - resistance - left)
        removed = max(removed, area_resistance - resistance)
    return max(total + added - removed, 0)


def _after_revised_defences(
    unit: Sf2eCombatant, by_type: Mapping[str, int], traits: Collection[str], resisted: int
) -> int:
    """Apply every weakness once, and each resistance to one type, with no two on the same."""
    left = {
        kind: amount
        for kind, amount in by_type.items()
        if amount > 0 and not is_immune_to_damage(unit, kind, traits)
    }

    def types_under(name: str) -> list[str]:
        if name == "area":
            return list(left) if "area" in traits else []
        return [kind for kind in left if name in _defence_names(kind)]

    for name, weakness in unit.sheet.weaknesses.items():
        if kinds := types_under(name):
            left[kinds[0]] += weakness
    own = {kind: _resistance(unit, kind, traits, broad=False) or 0 for kind in left}
    listed = [(name, unit.sheet.resistances.get(name, 0)) for name in ("all", "physical", "area")]
    broad = [(types_under(name), amount) for name, amount in (*listed, ("all", resisted))]
    broad = [(kinds, amount) for kinds, amount in broad if kinds and amount]

    def total(picks: tuple[str, ...]) -> int:
        best = dict(own)
        for kind, (_, amount) in zip(picks, broad, strict=True):
            best[kind] = max(best[kind], amount)
        return sum(max(amount - best[kind], 0) for kind, amount in left.items())

    # The defender picks the type for each broad resistance, so take the best for it.
    return min(map(total, product(*(kinds for kinds, _ in broad))))
