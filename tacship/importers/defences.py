"""Reading immunities, weaknesses and resistances as stat blocks word them."""

import re

from tacship.core.names import slug
from tacship.importers.damage import DIGITS, damage_type
from tacship.importers.entry import EntryBuilder
from tacship.importers.values import split_list
from tacship.kits.sf2e.content import DAMAGE_TYPES, PHYSICAL

DEFENCES = ("immunities", "weaknesses", "resistances")

_AMOUNT = re.compile(rf"([a-z -]{{1,40}}?)(?: damage)? ({DIGITS})\b(.*)")
_STARSHIP = re.compile(r"starship(?: immunities)?(?: ?\(except (?:for |to )?([^()]*)\))?")
#: The rules' own word for each of these immunities.
_IMMUNITIES = {
    "death effects": "death", "nonlethal attacks": "nonlethal", "paralyze": "paralyzed",
    "paralysis": "paralyzed", "bleeding": "bleed", "poisoned": "poison", "diseased": "disease",
    "fear effects": "fear", "mental effects": "mental", "negative": "void", "positive": "vitality",
}  # fmt: skip
_SPACED = ("critical-hits", "death-effects", "nonlethal-attacks", "fear-effects", "area-damage")


def set_defence(entry: EntryBuilder, key: str, text: str) -> None:
    if key == "immunities":
        _set_immunities(entry, text)
    else:
        _set_amounts(entry, key, text)


def _immunity(item: str) -> str:
    if item in _SPACED:
        item = item.replace("-", " ")
    item = item.removesuffix(" damage")
    return _IMMUNITIES.get(item, item)


def _words(text: str) -> list[str]:
    """Split "poison, spirit, and void"."""
    return split_list(re.sub(r"\b(?:and|or)\b", ",", text))


def _set_immunities(entry: EntryBuilder, text: str) -> None:
    listed = []
    for item in split_list(text.lower()):
        starship = _STARSHIP.fullmatch(item)
        if starship and entry.table != "creatures":
            entry.starship_exceptions = [_immunity(word) for word in _words(starship[1] or "")]
        # Brackets hold an exception, and digits are the statistics of a hazard's second part.
        elif re.search(r"[(\d]", item):
            entry.note_unapplied("Immunities", item)
        else:
            listed.append(_immunity(item))
    if any(slug(item) == "object-immunities" for item in listed):
        entry.remarks.append("Object immunities are listed, for the GM to apply")
    if listed:
        entry.fields["immunities"] = list(dict.fromkeys(listed))


def _set_amounts(entry: EntryBuilder, key: str, text: str) -> None:
    """Read weaknesses or resistances: "fire 3, area damage 5"."""
    for item in split_list(text.lower()):
        match = _AMOUNT.fullmatch(item)
        word = slug(match[1]).removesuffix("-damage") if match else ""
        kind = word if word in ("all", "area", "physical") else damage_type(word)
        if not match or not kind:
            entry.note_unapplied(key.capitalize(), item)
            continue
        kinds, aside = [kind], match[3].strip()
        excepted = set(_words(aside.strip("()").removeprefix("except")))
        types = {each for each in excepted if damage_type(each)} if "except" in aside else set()
        if kind == "physical" and types & set(PHYSICAL):
            kinds = [each for each in PHYSICAL if each not in types]
        elif kind == "all" and types:
            kinds = [each for each in DAMAGE_TYPES if each not in types]
        if len(kinds) > 1 and types == excepted:
            aside = ""
        entry.fields.setdefault(key, {}).update(dict.fromkeys(kinds, int(match[2])))
        if aside:
            entry.note_unapplied(key.capitalize(), item)
        if "except" in aside:
            left = ", ".join(sorted(excepted - types)) or aside
            entry.flag(f"{key.capitalize()}: {kind} {match[2]} is applied even against {left:.80}")
