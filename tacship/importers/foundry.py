"""Reading Foundry's NPC and hazard actors, and the HTML of their descriptions."""

import html
import re

from tacship.importers.abilities import add_ability
from tacship.importers.damage import DEFENCES, set_defence
from tacship.importers.entry import EntryBuilder
from tacship.importers.hazards import finish_hazard
from tacship.importers.values import Node, one_line
from tacship.importers.weapons import add_area_weapon, add_rider, add_strike
from tacship.kits.spell_slots import SLOT_KEYS

_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_DEFENCE_NUMBERS = {
    "hp": "attributes.hp.max",
    "ac": "attributes.ac.value",
    **{save: f"saves.{save}.value" for save in ("fortitude", "reflex", "will")},
}
_RANGED = re.compile(r"range|thrown")
_AREA_TRAIT = re.compile(r"area-(burst|cone|line|emanation)-(\d{1,4})")

_BREAK = re.compile(r"</?(?:p|br|hr|li|ul|ol|div|h\d|tr|td)\b[^<>]{0,300}>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]{0,300}>", re.I)
_ENTITY = re.compile(r"&#?\w{1,10};")
_INSIDE = r"((?:[^\[\]]|\[[^\[\]]{0,80}\]){0,300})"
_LABEL = r"(?:\{([^{}]{0,200})\})?"
_LINK = re.compile(rf"@(\w{{1,20}})\[{_INSIDE}\]{_LABEL}")
_ROLL = re.compile(rf"\[\[/\w{{1,10}} {_INSIDE}\]\]{_LABEL}")


def read_npc(actor: Node) -> EntryBuilder:
    entry, system = _start("creatures", actor), actor["system"]
    for key, path in _DEFENCE_NUMBERS.items():
        entry.set_number(key, system[path])
    perception = system["perception.mod"] or system["attributes.perception.value"]
    entry.set_number("perception", perception)
    entry.set_number("speed", system["attributes.speed.value"])
    for speed in system["attributes.speed.otherSpeeds"].each():
        entry.note_unapplied("Speed", f"{speed['type'].word} {speed['value'].text} feet")
    for skill, value in system["skills"].pairs():
        entry.set_skill(skill, value["base"])
    entry.note_unapplied("HP", prose(system["attributes.hp.details"]))
    entry.note_unapplied("Saves", prose(system["attributes.allSaves.value"]))
    _add_items(entry, actor)
    return entry


def read_hazard(actor: Node) -> EntryBuilder:
    entry, system = _start("hazards", actor), actor["system"]
    for key, path in (_DEFENCE_NUMBERS | {"hardness": "attributes.hardness"}).items():
        # Foundry stores 0 for a statistic that a hazard does not have.
        if system[path].number != 0:
            entry.set_number(key, system[path], expected=False)
    stealth = system["attributes.stealth.value"].number
    if system["details.isComplex"].is_true:
        entry.fields["complex"] = True
        if stealth is not None:
            entry.fields["stealth"] = stealth
    elif stealth is not None:
        entry.fields["stealth_dc"] = stealth + 10
        entry.remarks.append("Its Stealth DC is 10 more than the modifier that Foundry stores")
    entry.note("", prose(system["details.description"]))
    entry.note("Stealth", prose(system["attributes.stealth.details"]))
    _add_items(entry, actor)
    disable, routine = prose(system["details.disable"]), prose(system["details.routine"])
    finish_hazard(entry, disable, routine, usually_in_space=False)
    entry.note("Reset", prose(system["details.reset"]))
    return entry


def _start(table: str, actor: Node) -> EntryBuilder:
    entry, system = EntryBuilder(table, actor["name"].text), actor["system"]
    entry.set_number("level", system["details.level.value"])
    size, traits = system["traits.size.value"].word, system["traits.value"].words
    entry.add_traits([_SIZES.get(size, size), system["traits.rarity"].word, *traits])
    for key in DEFENCES:
        set_defence(entry, key, ", ".join(map(_defence, system["attributes"][key].each())))
    return entry


def _defence(defence: Node) -> str:
    text = f"{defence['type'].word or defence.word} {defence['value'].text}".strip()
    exceptions = ", ".join(defence["exceptions"].words)
    return f"{text} (except {exceptions})" if exceptions else text


def _add_items(entry: EntryBuilder, actor: Node) -> None:
    spells, attacks = [], []
    for item in actor["items"].each():
        kind, name, system = item["type"].word, item["name"].text, item["system"]
        if kind == "melee":
            attacks.append((name, system))
        elif kind == "lore":
            entry.set_skill(name.lower(), system["mod.value"])
        elif kind == "spell":
            spells.append(name)
        elif kind == "action":
            cost = system["actionType.value"].word
            cost = system["actions.value"].text if cost == "action" else cost
            text = prose(system["description.value"])
            add_ability(entry, name, cost, system["traits.value"].words, text)
    # Strikes go first, so that an area attack with the same name is the one to be renamed.
    for name, system in sorted(attacks, key=lambda attack: _fires_area(attack[1])):
        _add_attack(entry, name, system)
    if entry.table == "creatures":
        _set_magic(entry, actor, spells)
    else:
        entry.note_unapplied("Spells", ", ".join(spells))


def _set_magic(entry: EntryBuilder, actor: Node, spells: list[str]) -> None:
    """Read its spells, and the slots and numbers of the spellcasting entry with the highest DC."""
    items = actor["items"].each()
    casting = [item["system"] for item in items if item["type"].word == "spellcastingentry"]
    best = max(casting, key=lambda each: each["spelldc.dc"].number or 0, default=Node())
    entry.set_spells(spells, (best[f"slots.slot{rank}.max"].number for rank in SLOT_KEYS))
    entry.set_number("spell_dc", best["spelldc.dc"], expected=False)
    # Foundry stores 0 for a number that it does not have.
    if best["spelldc.value"].number:
        entry.set_number("spell_attack", best["spelldc.value"])
    if (points := actor["system.resources.focus.max"].number or 0) > 0:
        entry.fields["focus"] = points


def _fires_area(system: Node) -> bool:
    return system["action"].word in ("area-fire", "auto-fire")


def _add_attack(entry: EntryBuilder, name: str, system: Node) -> None:
    traits = system["traits.value"].words
    for path, trait in (("range.increment", "range increment"), ("range.max", "range")):
        if distance := system[path].number:
            traits.append(f"{trait} {distance}")
    # The rolls are stored under random keys, and a Strike's own damage has to come first.
    rolls = sorted((roll for _, roll in system["damageRolls"].pairs()), key=_is_persistent)
    damage = " plus ".join([*map(_damage, rolls), *system["attackEffects.value"].words])
    if _fires_area(system):
        _add_area_attack(entry, name, system, traits, damage)
        return
    kind = system["weaponType.value"].word
    ranged = kind == "ranged" or any(map(_RANGED.match, traits))
    # A hazard's Strike often has no range on file even though it shoots.
    melee = not ranged and (kind == "melee" or entry.table != "hazards")
    strike = add_strike(entry, name, system["bonus.value"], traits, damage, melee=melee)
    add_rider(entry, strike, prose(system["description.value"]))


def _is_persistent(roll: Node) -> bool:
    return roll["category"].word == "persistent"


def _damage(roll: Node) -> str:
    persistent = " persistent" if _is_persistent(roll) else ""
    return f"{roll['damage'].word}{persistent} {roll['damageType'].word}"


def _add_area_attack(
    entry: EntryBuilder, name: str, system: Node, traits: list[str], damage: str
) -> None:
    traits = [_AREA_TRAIT.sub(r"\2-foot \1", trait) for trait in traits]
    if system["area.type"]:
        traits.append(f"{system['area.value'].text}-foot {system['area.type'].word}")
    bonus = system["bonus.value"].number
    dc = "" if bonus is None else f"DC {10 + bonus} "
    text = f"({', '.join(traits)}) {damage} ({dc}basic Reflex save)"
    add_area_weapon(entry, name, system["action"].word, {"cost": 2}, text)
    entry.remarks.append(f"{name}: an area attack takes 2 actions, and its DC is 10 + its bonus")


def prose(node: Node) -> str:
    """Turn a description, which is HTML with links and rolls, into what a book would print."""
    text = _TAG.sub("", _BREAK.sub(" ", node.text))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _ROLL.sub(lambda roll: roll[2] or _formula(roll[1].partition("#")[0]), text)
    return one_line(_LINK.sub(_link, text))


def _link(link: re.Match[str]) -> str:
    kind, inside, label = link[1].lower(), link[2], link[3]
    first, *others = (part.strip() for part in inside.split("|"))
    options = dict(part.lower().partition(":")[::2] for part in (first, *others))
    subject = options.get("type", first)
    if kind == "check":
        dc = f"DC {options['dc']} " if options.get("dc", "").isdecimal() else ""
        basic = "basic " if options.get("basic", "false") != "false" else ""
        return f"{dc}{basic}{subject.replace('-', ' ').title()}"
    if label:
        return label
    if kind == "damage":
        return _formula(first)
    if kind == "template":
        return f"{options.get('distance', '?')}-foot {subject}"
    return inside.rpartition(".")[2]


def _formula(formula: str) -> str:
    """Turn "(2d6+3)[persistent,fire]" into "2d6+3 persistent fire"."""
    return re.sub(r"[\[\](),]", " ", formula.replace("],", "] plus "))
