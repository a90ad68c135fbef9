"""A Strike on one line: its name, attack and damage, and then its range and traits."""

import re

from tacship.files.encounter_editor.known_words import fitting
from tacship.kits.d20.damage_types import SHORT_TYPES
from tacship.ui.screens.forms.place import Place

#: A number that has no sign is part of the name, unless damage follows it.
_STRIKE = re.compile(
    r"(?P<name>.+?)(?: (?P<attack>[+-][0-9]+|[0-9]+(?= [0-9]*d[0-9]))(?P<rest>[ ,].*)?"
    r"| (?P<unrolled>[0-9]*d[0-9].*))?"
)
_NUMBERS, _UNIT = r"[0-9]+(?:/[0-9]+)?", r"[ -]?(?:ft\b\.?|feet|foot|')"
_RANGE = re.compile(
    rf"\b(?:range increment|increment|range) ({_NUMBERS}(?:{_UNIT})?)|\b({_NUMBERS}{_UNIT})", re.I
)
#: The words before a distance that make it a trait's value, and not the range.
_MEASURED_TRAITS = ("burst", "cone", "line", "volley")
#: The traits whose value is a word.
_WORDED_TRAITS = ("area", "versatile")
_AMOUNT = re.compile(r"[0-9+-]|d[0-9]", re.I)


def split_strike(entry: Place, line: str) -> dict[str, str]:
    """Return the text of each key that the line gives."""
    strike = _STRIKE.fullmatch(line)
    if strike is None:
        return {"name": line}
    rest, distance = _without_range(strike["rest"] or strike["unrolled"] or "")
    damage, traits = rest.strip(" ,"), []
    if "traits" in entry.shape.keys:
        words = rest.replace(",", " , ").split()
        length = _damage_length(entry, words)
        damage = " ".join(words[:length]).replace(" ,", ",").strip(" ,")
        traits = _traits(words[length:], entry.below("traits").known_words())
    typed = {"name": strike["name"], "attack": strike["attack"] or "", "damage": damage}
    is_shot = entry.key == "strikes" or strike["attack"]
    has_increment = "increment" in entry.shape.keys and is_shot and "melee" not in traits
    return typed | {"increment" if has_increment else "range": distance, "traits": ",".join(traits)}


def _without_range(text: str) -> tuple[str, str]:
    """Return the text without its range, and the range."""
    for found in _RANGE.finditer(text):
        before = text[: found.start()]
        if not before.lower().rstrip().endswith(_MEASURED_TRAITS):
            return before + text[found.end() :], found[1] or found[2]
    return text, ""


def _damage_length(entry: Place, words: list[str]) -> int:
    """Count the words of the damage. A word after dice is their type, unless it is a trait."""
    types, traits = entry.subject.editing.damage_types, entry.below("traits").known_words()
    awaits_type = False
    for at, word in enumerate(map(str.lower, words)):
        is_type = word in SHORT_TYPES or fitting(word, types)
        if _AMOUNT.match(word):
            awaits_type = True
        elif word in ("plus", "and", "persistent", ","):
            continue
        elif awaits_type and (is_type or word not in traits):
            awaits_type = False
        else:
            return at
    return len(words)


def _traits(words: list[str], known: list[str]) -> list[str]:
    """Group words into traits, such as "tracking 1" and "area cone", with or without commas."""
    traits = [""]
    for word in map(str.lower, words):
        last = traits[-1]
        is_value = _AMOUNT.match(word) or last in _WORDED_TRAITS
        if word == ",":
            traits.append("")
        elif last and (is_value or f"{last}-{word}" in known):
            traits[-1] = f"{last} {word}"
        elif word.rstrip(".") not in ("ft", "feet"):
            traits.append(word)
    return list(filter(None, traits))
