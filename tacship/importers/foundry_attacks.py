"""Reading a Foundry actor's attacks, which are all items of the type "melee"."""

import re
from collections.abc import Callable

from tacship.core.names import slug
from tacship.importers.entry import EntryBuilder
from tacship.importers.values import Node
from tacship.importers.weapons import add_area_weapon, add_strike

#: Gives the range increment of a ship's weapon, 0 if it is melee, or None if that is not known.
Zones = Callable[[Node], int | None]

_RANGED = re.compile(r"range|thrown")


def add_attacks(
    entry: EntryBuilder, attacks: list[Node], abilities: list[Node], zones: Zones | None
) -> None:
    """Add them all. A Strike names its riders by the slugs of `abilities`."""
    names = {slug(item["name"].text): item["name"].text for item in abilities}
    names |= {item["system.slug"].word: item["name"].text for item in abilities}
    # Of two with one name, the later is renamed: the area attack, or else the ranged one.
    for item in sorted(attacks, key=lambda item: (_fires_area(item), _is_ranged(item))):
        system = item["system"]
        effects = system["attackEffects.value"].words
        riders = [names.get(effect) or effect.replace("-", " ") for effect in effects]
        damage = " plus ".join([*_rolls(system), *riders])
        if _fires_area(item):
            _add_area_attack(entry, item, damage, zones)
        else:
            _add_strike(entry, item, damage, zones)


def _fires_area(item: Node) -> bool:
    return item["system.action"].word in ("area-fire", "auto-fire")


def _traits(item: Node) -> list[str]:
    traits = item["system.traits.value"].words
    for path, trait in (("range.increment", "range increment"), ("range.max", "range")):
        if distance := item["system"][path].number:
            traits.append(f"{trait} {distance}")
    return traits


def _ship_traits(item: Node, zones: int | None) -> list[str]:
    """Foundry's own ranges are in feet, and say nothing of a ship's weapon."""
    traits = [trait for trait in _traits(item) if not re.match(r"range|reach|thrown", trait)]
    return [*traits, f"range increment {zones}"] if zones else traits


def _is_ranged(item: Node) -> bool:
    kind = item["system.weaponType.value"].word
    return kind == "ranged" or (kind != "melee" and any(map(_RANGED.match, _traits(item))))


def _rolls(system: Node) -> list[str]:
    rolls = []
    for _, roll in system["damageRolls"].pairs():
        kind, category = roll["damageType"].word, roll["category"].word
        dice = roll["damage"].word
        if category == "precision":
            kind = category
        elif category == "splash":
            kind += " splash"
        elif category == "persistent" or kind == "bleed":
            kind = f"persistent {kind}"
        if dice not in ("", "0"):
            rolls.append((bool(category) or kind.startswith("persistent"), f"{dice} {kind}"))
    # The rolls are stored under random keys, and a Strike's own damage has to come first.
    return [roll for _, roll in sorted(rolls, key=lambda roll: roll[0])]


def _add_strike(entry: EntryBuilder, item: Node, damage: str, zones: Zones | None) -> None:
    system = item["system"]
    if zones:
        traits, melee = _ship_traits(item, zones(item)), zones(item) == 0
    else:
        # A hazard's Strike often has no range on file even though it shoots.
        is_marked = system["weaponType.value"].word == "melee"
        traits, melee = _traits(item), not _is_ranged(item)
        has_reach = any(trait.startswith("reach") for trait in traits)
        melee = melee and (is_marked or has_reach or entry.table != "hazards")
    name, description = item["name"].text, system["description.value"].text
    add_strike(
        entry, name, system["bonus.value"], traits, damage, melee=melee, description=description
    )


def _add_area_attack(entry: EntryBuilder, item: Node, damage: str, zones: Zones | None) -> None:
    name, system = item["name"].text, item["system"]
    traits = _ship_traits(item, zones(item)) if zones else _traits(item)
    if system["area.type"]:
        traits.append(f"{system['area.type'].word} {system['area.value'].text}")
    bonus = system["bonus.value"].number
    dc = "" if bonus is None else f"DC {10 + bonus} "
    text = f"({', '.join(traits)}) {damage} ({dc}basic Reflex save)"
    description = system["description.value"].text
    weapon = add_area_weapon(entry, name, system["action"].word, {"cost": 2}, text, description)
    entry.remarks.append(f"{name}: an area attack takes 2 actions, and its DC is 10 + its bonus")
    if zones and "area" in weapon:
        entry.flag("Foundry stores its area in feet: check it in zones", weapon["name"])
