"""Reading Strikes and area weapons: their damage, traits, range and save."""

import re

from tacship.core.names import slug
from tacship.importers.damage import damage_type, read_damage
from tacship.importers.entry import EntryBuilder, Fields
from tacship.importers.values import Node, excerpt, leading_bracket, split_list

SAVE = re.compile(
    r"(?:DC ?(?P<dc>\d{1,3}) )?(?P<basic>basic )?(?P<save>Fortitude|Reflex|Will) sav(?:e|ing)",
    re.I,
)
AREA = re.compile(r"(\d{1,4})[ -]{1,2}(?:zones?|foot|feet) (burst|cone|line|emanation)", re.I)

_DISTANCE = re.compile(
    r"(range increment|increment|range|reach|thrown|volley) (\d{1,5})(?: (?:zones?|feet|foot|ft))?"
)
_DISTANCE_KEYS = {"range increment": "increment", "increment": "increment", "thrown": "increment"}
_DAMAGE_LABEL = re.compile(r"^[ ,;]*(?:damage\b:? ?)?", re.I)
_AREA_SAVE = re.compile(r"\((?=[^()]{0,40}\b(?:save|DC)\b)([^()]{1,80})\)", re.I)


def add_strike(
    entry: EntryBuilder, name: str, attack: Node, traits: list[str], damage: str, *, melee: bool
) -> Fields:
    strike: Fields = {"name": name}
    if attack.number is None:
        entry.report_missing(f"{name}: attack", attack)
    else:
        strike["attack"] = attack.number
    bracketed, damage = leading_bracket(damage)
    _set_damage(entry, strike, damage)
    traits = traits + split_list(bracketed.lower())
    _set_traits(strike, ["melee", *traits] if melee else traits)
    if not melee and not strike.keys() & {"range", "increment"}:
        entry.missing.append(f"{name}: range (it is given no limit)")
        strike["range"] = "any"
    entry.strikes.append(strike)
    return strike


def add_area_weapon(entry: EntryBuilder, name: str, mode: str, cost: Fields, text: str) -> None:
    """Read "(1-zone burst, range 2 zones), Damage 1d6 acid (DC 14 basic Reflex save); rider"."""
    shown = name
    if any(slug(strike["name"]) == slug(name) for strike in entry.strikes):
        shown += " (Auto-Fire)" if "auto" in mode.lower() else " (Area Fire)"
    if text.lower().startswith(name.lower()):
        text = text[len(name) :].lstrip(" ,")
    bracketed, text = leading_bracket(text)
    weapon: Fields = {"name": shown, **cost}
    save = _AREA_SAVE.search(text)
    _set_damage(entry, weapon, _AREA_SAVE.sub("", text, count=1))
    _set_save(entry, weapon, save[1] if save else "")
    _set_traits(weapon, split_list(bracketed.lower()))
    if "area" not in weapon:
        entry.missing.append(f"{shown}: area (it is given one target)")
    entry.strikes.append(weapon)


def area_of(match: re.Match[str]) -> str:
    return f"{match[2].lower()} {int(match[1])}"


def _set_save(entry: EntryBuilder, weapon: Fields, text: str) -> None:
    save = SAVE.search(text)
    weapon["save"] = save["save"].lower() if save else "reflex"
    if not save:
        entry.remarks.append(f"{weapon['name']}: no save is named, so it is Reflex")
    if dc := re.search(r"DC ?(\d{1,3})\b", text, re.I):
        weapon["dc"] = int(dc[1])
    else:
        entry.missing.append(f"{weapon['name']}: dc")


def _set_damage(entry: EntryBuilder, weapon: Fields, text: str) -> None:
    # What follows a semicolon is a rider, whose own dice are not dealt on every hit.
    dealt, _, rider = _DAMAGE_LABEL.sub("", text).partition(";")
    dealt, bracket, aside = dealt.partition("(")
    damage, other = read_damage(dealt)
    if damage:
        weapon["damage"] = damage
    else:
        entry.missing.append(f"{weapon['name']}: damage")
    rest = "; ".join(filter(None, (other, (bracket + aside).strip(), rider.strip())))
    add_rider(entry, weapon, rest)


def add_rider(entry: EntryBuilder, weapon: Fields, text: str) -> None:
    """Add a weapon's further effect, such as "plus Grab", to its summary as text."""
    if text:
        name = weapon["name"]
        whole = f"{weapon['summary']}; {text}" if "summary" in weapon else f"Also: {text}"
        weapon["summary"] = entry.shortened(whole, name)
        entry.remarks.append(f"{name}: '{excerpt(text)}' is left as text")


def _set_traits(weapon: Fields, words: list[str]) -> None:
    traits = []
    for word in _with_versatile_types(words):
        distance = _DISTANCE.fullmatch(word.replace("-", " ").rstrip("."))
        if area := AREA.fullmatch(word):
            weapon["area"] = area_of(area)
        elif distance is None or (distance[1] == "thrown" and "melee" in words):
            traits.append(word)
        elif distance[1] == "volley":
            traits.append(f"volley {distance[2]}")
        else:
            weapon[_DISTANCE_KEYS.get(distance[1], "range")] = int(distance[2])
    if traits:
        weapon["traits"] = list(dict.fromkeys(traits))


def _with_versatile_types(words: list[str]) -> list[str]:
    """Turn "versatile A", "C", "or F" into a trait for each type."""
    traits: list[str] = []
    for word in words:
        listed = re.split(r"[ /-]+", word)
        starts = listed[0] == "versatile"
        goes_on = bool(traits) and traits[-1].startswith("versatile ") and len(listed[-1]) <= 2
        kinds = [damage_type(each) for each in listed if each not in ("versatile", "or", "and")]
        if (starts or goes_on) and kinds and all(kinds):
            traits += [f"versatile {kind}" for kind in kinds]
        else:
            traits.append(word)
    return traits
