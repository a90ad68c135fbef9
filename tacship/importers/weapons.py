"""Reading Strikes and area weapons: their attack or save, their damage and their riders."""

import re

from tacship.core.names import slug
from tacship.importers.damage import read_damage
from tacship.importers.entry import EntryBuilder, Fields
from tacship.importers.values import Node, leading_bracket, split_list
from tacship.importers.weapon_traits import set_traits
from tacship.kits.sf2e.ability_text import without_markup

#: The trait of a hazard's Strike that is as good each time that it is made.
NO_PENALTY = "no multiple attack penalty"

_NO_PENALTY = re.compile(rf"[ ,;(]{{0,3}}{NO_PENALTY}[).]{{0,2}}", re.I)
_DAMAGE_LABEL = re.compile(r"^[ ,;]*(?:(?:damage|effect)\b:? ?)?", re.I)
_DC = r"DC ?(?:basic )?(\d{1,3})\b"
_SAVE_NAME = r"(?:basic )?(Fortitude|Reflex|Will)\b(?: sav(?:e|ing throw))?"
_SAVE = re.compile(
    rf"(?:with an? )?(?:{_DC}(?: {_SAVE_NAME})?|{_SAVE_NAME}(?:,? {_DC})?)",
    re.I,
)
_EMPTIED = re.compile(r" ?\([ ,;]*\)|(?<=\()[ ,;]+|[ ,;]+(?=\))")


def add_strike(
    entry: EntryBuilder,
    name: str,
    attack: Node,
    traits: list[str],
    damage: str,
    *,
    melee: bool,
    description: str = "",
) -> Fields:
    """Add a Strike. `damage` may start with more traits in brackets, and go on to its riders."""
    if entry.has_action(name) and not entry.has_action(f"{name} (Ranged)") and not melee:
        name += " (Ranged)"
    strike: Fields = {"name": entry.unused_name(name)}
    if attack.number is None:
        entry.report_missing(f"{name}: attack", attack)
    else:
        strike["attack"] = attack.number
    bracketed, damage = leading_bracket(damage)
    traits = (
        traits + split_list(bracketed.lower()) + _set_damage(entry, strike, damage, description)
    )
    set_traits(strike, ["melee", *traits] if melee else traits)
    if not melee and not strike.keys() & {"range", "increment"}:
        strike["range"] = "any"
        # A hazard's Strike is often printed with no range, and reaches whoever sets it off.
        if entry.table == "hazards":
            entry.missing.append(f"{name}: range (it is given no limit)")
        else:
            entry.missing.append(f"{name}: range (it is asked for in play)")
            strike["ask_range"] = True
    entry.strikes.append(strike)
    return strike


def add_area_weapon(
    entry: EntryBuilder, name: str, mode: str, cost: Fields, text: str, description: str = ""
) -> Fields:
    """Read "(1-zone burst, range 2 zones), Damage 1d6 acid (DC 14 basic Reflex save); rider"."""
    shown = name
    if any(slug(strike["name"]) == slug(name) for strike in entry.strikes):
        shown += " (Auto-Fire)" if "auto" in mode.lower() else " (Area Fire)"
    if text.lower().startswith(name.lower()):
        text = text[len(name) :].lstrip(" ,")
    bracketed, text = leading_bracket(text)
    weapon: Fields = {"name": entry.unused_name(shown), **cost}
    text = _set_save(entry, weapon, text)
    set_traits(
        weapon, split_list(bracketed.lower()) + _set_damage(entry, weapon, text, description)
    )
    if "area" not in weapon:
        entry.missing.append(f"{shown}: area (it is given one target)")
    entry.strikes.append(weapon)
    return weapon


def _set_save(entry: EntryBuilder, weapon: Fields, text: str) -> str:
    """Set an area weapon's save and DC, and return its text without them."""
    found = _SAVE.search(text)
    dc, save = (found[1] or found[4], found[2] or found[3]) if found else (None, None)
    weapon["save"] = (save or "reflex").lower()
    if not save:
        entry.remarks.append(f"{weapon['name']}: no save is named, so it is Reflex")
    if dc:
        weapon["dc"] = int(dc)
    else:
        entry.missing.append(f"{weapon['name']}: dc")
    return _EMPTIED.sub("", text[: found.start()] + text[found.end() :]) if found else text


def _set_damage(entry: EntryBuilder, weapon: Fields, text: str, description: str) -> list[str]:
    """Set its damage, and keep its riders for the reader. Return the traits that it implies."""
    name, text = weapon["name"], _DAMAGE_LABEL.sub("", text).strip(" ,;")
    traits = []
    if _NO_PENALTY.search(f"{text} {description}"):
        text, description = _NO_PENALTY.sub("", text), _NO_PENALTY.sub("", description)
        traits.append(NO_PENALTY)
    damage = read_damage(text)
    if damage.dealt:
        weapon["damage"] = damage.dealt
    else:
        entry.missing.append(f"{name}: damage")
    for doubt in damage.doubts:
        entry.flag(doubt, name)
    if also := "; ".join(filter(None, (damage.riders, damage.aside, without_markup(description)))):
        weapon["summary"] = entry.shortened(f"Also: {also}", name)
        line = " plus ".join(filter(None, (damage.dealt, damage.riders)))
        entry.unread[name] = "; ".join(filter(None, (line, damage.aside, description)))
    return traits + [f"versatile {kind}" for kind in damage.other_types]
