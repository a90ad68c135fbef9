"""Reading player characters from Pathbuilder 2e, and from Hephaistos 2E, which has its format."""

import re

from tacship.core.names import slug
from tacship.importers.common_weapons import range_traits
from tacship.importers.entry import EntryBuilder
from tacship.importers.values import Node
from tacship.importers.weapons import add_strike
from tacship.kits.sf2e.classes import features, sheet_keys, subclasses
from tacship.rules.tactical.content import GRADES, STATIONS

_SKILLS = {
    "acrobatics": "dex", "arcana": "int", "athletics": "str", "computers": "int",
    "crafting": "int", "deception": "cha", "diplomacy": "cha", "intimidation": "cha",
    "medicine": "wis", "nature": "wis", "occultism": "int", "performance": "cha",
    "piloting": "dex", "religion": "wis", "society": "int", "stealth": "dex",
    "survival": "wis", "thievery": "dex",
}  # fmt: skip
_CHECKS = {"fortitude": "con", "reflex": "dex", "will": "wis", "perception": "wis"}
_STRIKING = {"": 1, "striking": 2, "greaterstriking": 3, "majorstriking": 4}
_ATTRIBUTES = {"strength": "str", "intelligence": "int", "charisma": "cha", "con": "con"}
#: How many damage dice a Starfinder weapon has at each grade.
_GRADE_DICE = dict(zip(GRADES, STATIONS["gunnery"].by_grade["dice"], strict=True))
#: What those tools call a character whom the player has not named.
UNNAMED = ("new-character", "unknown-adventurer")
_DIE = re.compile(r"(\d{1,2})?d(\d{1,3})")


def read_character(build: Node) -> EntryBuilder:
    entry = EntryBuilder("crew", build["name"].text)
    entry.set_number("level", build["level"])
    entry.add_traits([build["sizeName"].word])
    _set_class(entry, build)
    entry.set_number("hp", _hit_points(build))
    entry.set_number("ac", build["acTotal.acTotal"] or _unarmored_ac(entry, build))
    for key, attribute in _CHECKS.items():
        proficiency = build["proficiencies"][key]
        entry.set_number(key, _check(build, attribute, proficiency, _custom(build, key)))
    speed = _total(build["attributes.speed"].number, _bonus(build["attributes.speedBonus"]))
    entry.set_number("speed", speed)
    _set_skills(entry, build)
    _set_dcs(entry, build)
    entry.missing.append("gunnery")
    entry.remarks.append(
        "Hit Points, saves, Perception, skills and DCs are computed, without armor penalties"
        " or any item bonus that the file does not list"
    )
    applied = {*_CHECKS, *entry.fields.get("skills", ())}
    if others := [name for name, _ in build["mods"].pairs() if name not in applied]:
        entry.flag(f"Its custom modifiers to {', '.join(others):.200} are not applied")
    entry.note_unapplied("Resistances", ", ".join(build["resistances"].words))
    for weapon in build["weapons"].each():
        _add_weapon(entry, weapon)
    if not entry.strikes:
        entry.flag("The file lists no weapon, so they have no Strike of their own")
    if slug(entry.name) in UNNAMED:
        entry.flag("It was never given a name")
    _set_magic(entry, build)
    if not {"reactive strike", "attack of opportunity"}.isdisjoint(_features(build)):
        entry.actions.append({"name": "Reactive Strike", "cost": "reaction"})
    return entry


def _features(build: Node) -> list[str]:
    """Its class features, and its feats, each of which is a list that starts with the name."""
    feats = (part.word for feat in build["feats"].each() for part in feat.each()[:1])
    return [*(each.word for each in build["specials"].each()), *feats]


def _set_class(entry: EntryBuilder, build: Node) -> None:
    """Set its class, and whatever the rules have for the class's features to read."""
    name = build["class"].word
    if not name:
        return
    entry.fields["class"] = name
    had = [slug(feature) for feature in _features(build)]
    specials = [f"-{slug(each.word)}-" for each in build["specials"].each()]
    chosen = [each for each in subclasses(name) if any(f"-{each}-" in word for word in specials)]
    if len(chosen) == 1:
        entry.fields["subclass"] = chosen[0]
    if feats := [each.feat for each in features(name) if each.feat in had]:
        entry.fields["feats"] = list(dict.fromkeys(feats))
    for key, attribute in _ATTRIBUTES.items():
        if key == "con" or key in sheet_keys(name):
            entry.set_number(key, Node(_modifier(build, attribute)), expected=False)


def _custom(build: Node, statistic: str) -> int:
    """The sum of what `mods` adds to a statistic, as in {"Piloting": {"Item Bonus": 1}}."""
    return sum(bonus.number or 0 for _, bonus in build["mods"][statistic].pairs())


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
        entry.set_skill(skill, _check(build, attribute, proficiency, _custom(build, skill)))
    for lore, proficiency in lores.items():
        skill = f"{lore} lore"
        entry.set_skill(skill, _check(build, "int", proficiency, _custom(build, skill)))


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
    for _, tradition in build["focus"].pairs():
        for _, casting in tradition.pairs():
            for key in ("focusCantrips", "focusSpells"):
                names += [spell.text for spell in casting[key].each()]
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
    grade = weapon["grade"].word or name.lower().partition(" ")[0]
    damage = ""
    if die and striking and bonus is not None:
        count = max(int(die[1] or 1), striking, _GRADE_DICE.get(grade, 1))
        dice = f"{count}d{die[2]}" + (f"{bonus:+}" if bonus else "")
        parts = [f"{dice} {weapon['damageType'].word}", *weapon["extraDamage"].words]
        damage = " plus ".join(part.strip().removeprefix("+") for part in parts)
    # The file gives no ranges.
    traits = range_traits(weapon["name"].text) or range_traits(name)
    is_melee = "melee" in traits or (not traits and weapon["prof"].word == "unarmed")
    strike = add_strike(entry, name, weapon["attack"], traits, damage, melee=is_melee)
    if weapon["increasedDice"].is_true:
        entry.flag("It is marked as having larger dice, so check its damage", strike["name"])
    if weapon["grade"] and grade not in _GRADE_DICE:
        entry.flag(f"'{grade:.40}' is no grade, so check its number of dice", strike["name"])
