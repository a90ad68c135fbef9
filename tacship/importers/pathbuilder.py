"""Reading player characters from Pathbuilder 2e, and from Hephaistos 2E, which has its format."""

import re

from tacship.core.names import slug
from tacship.importers.entry import EntryBuilder
from tacship.importers.values import Node
from tacship.importers.weapons import add_strike

_SKILLS = {
    "acrobatics": "dex", "arcana": "int", "athletics": "str", "computers": "int",
    "crafting": "int", "deception": "cha", "diplomacy": "cha", "intimidation": "cha",
    "medicine": "wis", "nature": "wis", "occultism": "int", "performance": "cha",
    "piloting": "dex", "religion": "wis", "society": "int", "stealth": "dex",
    "survival": "wis", "thievery": "dex",
}  # fmt: skip
_CHECKS = {"fortitude": "con", "reflex": "dex", "will": "wis", "perception": "wis"}
_STRIKING = {"": 1, "striking": 2, "greaterstriking": 3, "majorstriking": 4}
_DIE = re.compile(r"(\d{1,2})?d(\d{1,3})")


def read_character(build: Node) -> EntryBuilder:
    entry = EntryBuilder("crew", build["name"].text)
    entry.set_number("level", build["level"])
    entry.add_traits([build["sizeName"].word])
    if build["class"].word:
        entry.fields["class"] = build["class"].word
    entry.set_number("hp", _hit_points(build))
    entry.set_number("ac", build["acTotal.acTotal"] or _unarmored_ac(entry, build))
    for key, attribute in _CHECKS.items():
        entry.set_number(key, _check(build, attribute, build["proficiencies"][key]))
    speed = _total(build["attributes.speed"].number, _bonus(build["attributes.speedBonus"]))
    entry.set_number("speed", speed)
    _set_skills(entry, build)
    _set_dcs(entry, build)
    entry.missing.append("gunnery")
    entry.remarks.append(
        "Hit Points, saves, Perception, skills and DCs are computed,"
        " without item bonuses or armor penalties"
    )
    if build["mods"]:
        entry.remarks.append("Its custom modifiers are not applied")
    entry.note_unapplied("Resistances", ", ".join(build["resistances"].words))
    for weapon in build["weapons"].each():
        _add_weapon(entry, weapon)
    _set_magic(entry, build)
    if _has_feat(build, "reactive strike"):
        entry.actions.append({"name": "Reactive Strike", "cost": "reaction"})
    return entry


def _has_feat(build: Node, name: str) -> bool:
    """Look among its class features, and its feats, each a list that starts with the name."""
    feats = (part.word for feat in build["feats"].each() for part in feat.each()[:1])
    return name in build["specials"].words or name in feats


def _total(*terms: int | None) -> Node:
    """A sum, which is unknown if any of its terms is."""
    known = [term for term in terms if term is not None]
    return Node(sum(known) if len(known) == len(terms) else None)


def _bonus(node: Node) -> int | None:
    return node.number if node else 0


def _modifier(build: Node, attribute: str) -> int | None:
    score = build["abilities"][attribute].number
    return None if score is None else (score - 10) // 2


def _check(build: Node, attribute: str, proficiency: Node, base: int = 0) -> Node:
    level = build["level"].number if proficiency.number else 0
    return _total(base, _modifier(build, attribute), proficiency.number, level)


def _hit_points(build: Node) -> Node:
    given, level = build["attributes"], build["level"].number
    extra = _bonus(given["bonushpPerLevel"])
    each = _total(given["classhp"].number, extra, _modifier(build, "con"))
    if level is None or each.number is None:
        return Node()
    return _total(given["ancestryhp"].number, _bonus(given["bonushp"]), level * each.number)


def _unarmored_ac(entry: EntryBuilder, build: Node) -> Node:
    """The file does not say what armor adds, so with any on, AC is unknown."""
    if any(armor["worn"].is_true or "worn" not in armor for armor in build["armor"].each()):
        return Node()
    ac = _check(build, "dex", build["proficiencies.unarmored"], base=10)
    if ac:
        entry.remarks.append("AC is computed, as unarmored")
    return ac


def _set_skills(entry: EntryBuilder, build: Node) -> None:
    pairs = (lore.each() for lore in build["lores"].each())
    lores = {pair[0].word.removesuffix(" lore"): pair[1] for pair in pairs if len(pair) > 1}
    for skill, attribute in _SKILLS.items():
        proficiency = build["proficiencies"][skill]
        # A Pathfinder sheet has nowhere else to put Computers and Piloting.
        if not proficiency and skill in lores:
            proficiency = lores.pop(skill)
            entry.remarks.append(f"{skill.capitalize()} is taken from the lore of that name")
        entry.set_skill(skill, _check(build, attribute, proficiency))
    for lore, proficiency in lores.items():
        entry.set_skill(f"{lore} lore", _check(build, "int", proficiency))


def _set_dcs(entry: EntryBuilder, build: Node) -> None:
    key, proficiency = build["keyability"].word, build["proficiencies.classDC"]
    entry.set_number("class_dc", _check(build, key, proficiency, base=10))
    casters = build["spellCasters"].each()
    attacks = (_check(build, each["ability"].word, each["proficiency"]) for each in casters)
    if known := [attack.number for attack in attacks if attack.number is not None]:
        entry.fields["spell_attack"] = max(known)


def _set_magic(entry: EntryBuilder, build: Node) -> None:
    """Read the spells of every way that it casts, and the slots of the one with the most."""
    casters = build["spellCasters"].each()
    ranks = (rank for each in casters for rank in (each["prepared"] or each["spells"]).each())
    names = [spell.text for rank in ranks for spell in rank["list"].each()]
    # The first number is that of its cantrips.
    slots = (
        [number.number or 0 for number in each["perDay"].each()[1:]]
        for each in casters
        if not each["innate"].is_true
    )
    most: list[int] = max(slots, key=sum, default=[])
    entry.set_spells(names, most)
    if (points := build["focusPoints"].number or 0) > 0:
        entry.fields["focus"] = points


def _add_weapon(entry: EntryBuilder, weapon: Node) -> None:
    name = weapon["display"].text or weapon["name"].text
    die, bonus = _DIE.fullmatch(weapon["die"].word), weapon["damageBonus"].number
    striking = _STRIKING.get(slug(weapon["str"].word).replace("-", ""))
    damage = ""
    if die and striking and bonus is not None:
        dice = f"{max(int(die[1] or 1), striking)}d{die[2]}" + (f"{bonus:+}" if bonus else "")
        parts = [f"{dice} {weapon['damageType'].word}", *weapon["extraDamage"].words]
        damage = " plus ".join(part.strip().removeprefix("+") for part in parts)
    # Only an unarmed attack can be told to be melee: the file gives no ranges.
    add_strike(entry, name, weapon["attack"], [], damage, melee=weapon["prof"].word == "unarmed")
    if weapon["increasedDice"].is_true:
        entry.remarks.append(f"{name}: marked as having larger dice, so check its damage")
