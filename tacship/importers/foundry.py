"""Foundry's NPC and hazard actors."""

import re

from tacship.importers.abilities import add_ability
from tacship.importers.damage import DEFENCES, set_defence
from tacship.importers.entry import EntryBuilder
from tacship.importers.foundry_markup import prose
from tacship.importers.hazards import finish_hazard
from tacship.importers.values import Node
from tacship.importers.weapons import add_area_weapon, add_rider, add_strike

_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_DEFENCE_NUMBERS = {
    "hp": "attributes.hp.max",
    "ac": "attributes.ac.value",
    **{save: f"saves.{save}.value" for save in ("fortitude", "reflex", "will")},
}
_RANGED = re.compile(r"range|thrown")
_AREA_TRAIT = re.compile(r"area-(burst|cone|line|emanation)-(\d{1,4})")


def read_npc(actor: Node) -> EntryBuilder:
    draft, system = _start("creatures", actor), actor["system"]
    for key, path in _DEFENCE_NUMBERS.items():
        draft.set_number(key, system[path])
    perception = system["perception.mod"] or system["attributes.perception.value"]
    draft.set_number("perception", perception)
    draft.set_number("speed", system["attributes.speed.value"])
    for speed in system["attributes.speed.otherSpeeds"].each():
        draft.note_unapplied("Speed", f"{speed['type'].word} {speed['value'].text} feet")
    for skill, value in system["skills"].pairs():
        draft.set_skill(skill, value["base"])
    draft.note_unapplied("HP", prose(system["attributes.hp.details"]))
    draft.note_unapplied("Saves", prose(system["attributes.allSaves.value"]))
    _add_items(draft, actor)
    return draft


def read_hazard(actor: Node) -> EntryBuilder:
    draft, system = _start("hazards", actor), actor["system"]
    for key, path in (_DEFENCE_NUMBERS | {"hardness": "attributes.hardness"}).items():
        # Foundry stores 0 for a statistic that a hazard does not have.
        if system[path].number != 0:
            draft.set_number(key, system[path], expected=False)
    stealth = system["attributes.stealth.value"].number
    if system["details.isComplex"].is_true:
        draft.fields["complex"] = True
    if stealth is not None and "complex" in draft.fields:
        draft.fields["stealth"] = stealth
    elif stealth is not None:
        draft.fields["stealth_dc"] = stealth + 10
        draft.remarks.append("Its Stealth DC is 10 more than the modifier that Foundry stores")
    draft.note("", prose(system["details.description"]))
    draft.note("Stealth", prose(system["attributes.stealth.details"]))
    _add_items(draft, actor)
    disable, routine = prose(system["details.disable"]), prose(system["details.routine"])
    finish_hazard(draft, disable, routine, usually_in_space=False)
    draft.note("Reset", prose(system["details.reset"]))
    return draft


def _start(table: str, actor: Node) -> EntryBuilder:
    draft, system = EntryBuilder(table, actor["name"].text), actor["system"]
    draft.set_number("level", system["details.level.value"])
    size, traits = system["traits.size.value"].word, system["traits.value"].words
    draft.add_traits([_SIZES.get(size, size), system["traits.rarity"].word, *traits])
    for key in DEFENCES:
        set_defence(draft, key, ", ".join(map(_defence, system["attributes"][key].each())))
    return draft


def _defence(defence: Node) -> str:
    text = f"{defence['type'].word or defence.word} {defence['value'].text}".strip()
    exceptions = ", ".join(defence["exceptions"].words)
    return f"{text} (except {exceptions})" if exceptions else text


def _add_items(draft: EntryBuilder, actor: Node) -> None:
    spells, attacks = [], []
    for item in actor["items"].each():
        kind, name, system = item["type"].word, item["name"].text, item["system"]
        if kind == "melee":
            attacks.append((name, system))
        elif kind == "lore":
            draft.set_skill(name.lower(), system["mod.value"])
        elif kind == "spell":
            spells.append(name)
        elif kind == "action":
            cost = system["actionType.value"].word
            cost = system["actions.value"].text if cost == "action" else cost
            text = prose(system["description.value"])
            add_ability(draft, name, cost, system["traits.value"].words, text)
    # Strikes go first, so that an area attack with the same name is the one to be renamed.
    for name, system in sorted(attacks, key=lambda attack: _fires_area(attack[1])):
        _add_attack(draft, name, system)
    draft.note_unapplied("Spells", ", ".join(spells))


def _fires_area(system: Node) -> bool:
    return system["action"].word in ("area-fire", "auto-fire")


def _add_attack(draft: EntryBuilder, name: str, system: Node) -> None:
    traits = system["traits.value"].words
    for path, trait in (("range.increment", "range increment"), ("range.max", "range")):
        if distance := system[path].number:
            traits.append(f"{trait} {distance}")
    # The rolls stand under random keys, and a Strike's own damage has to come first.
    rolls = sorted((roll for _, roll in system["damageRolls"].pairs()), key=_is_persistent)
    damage = " plus ".join([*map(_damage, rolls), *system["attackEffects.value"].words])
    if _fires_area(system):
        _add_area_attack(draft, name, system, traits, damage)
        return
    kind = system["weaponType.value"].word
    ranged = kind == "ranged" or any(map(_RANGED.match, traits))
    # A hazard's Strike often has no range on file even though it shoots.
    melee = not ranged and (kind == "melee" or draft.table != "hazards")
    strike = add_strike(draft, name, system["bonus.value"], traits, damage, melee=melee)
    add_rider(draft, strike, prose(system["description.value"]))


def _is_persistent(roll: Node) -> bool:
    return roll["category"].word == "persistent"


def _damage(roll: Node) -> str:
    persistent = " persistent" * _is_persistent(roll)
    return f"{roll['damage'].word}{persistent} {roll['damageType'].word}"


def _add_area_attack(
    draft: EntryBuilder, name: str, system: Node, traits: list[str], damage: str
) -> None:
    traits = [_AREA_TRAIT.sub(r"\2-foot \1", trait) for trait in traits]
    if system["area.type"]:
        traits.append(f"{system['area.value'].text}-foot {system['area.type'].word}")
    bonus = system["bonus.value"].number
    dc = "" if bonus is None else f"DC {10 + bonus} "
    text = f"({', '.join(traits)}) {damage} ({dc}basic Reflex save)"
    add_area_weapon(draft, name, system["action"].word, {"cost": 2}, text)
    draft.remarks.append(f"{name}: an area attack takes 2 actions, and its DC is 10 + its bonus")
