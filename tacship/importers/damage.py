"""Reading damage, immunities, weaknesses and resistances as stat blocks word them."""

import re

from tacship.core.names import slug
from tacship.importers.entry import EntryBuilder
from tacship.importers.values import split_list
from tacship.kits.d20.damage_types import SHORT_TYPES
from tacship.kits.sf2e.content import DAMAGE_TYPES

DEFENCES = ("immunities", "weaknesses", "resistances")
#: Long enough to take in an amount that is past a limit, so that the rules can say which.
_DIGITS = r"\d{1,20}"
DICE = rf"{_DIGITS}d{_DIGITS}(?: ?[+-] ?{_DIGITS}(?:d{_DIGITS})?){{0,4}}"

_PART = re.compile(
    rf"({DICE}|{_DIGITS})(?![\w.]\d|\d)( persistent)?(?: ?([a-z]+))?(?: damage)?", re.I
)
_JOINER = re.compile(r",? (?:plus|and) |, (?=\d)", re.I)
_DEFENCE = re.compile(rf"([a-z -]{{1,40}}?)(?: damage)? ({_DIGITS})\b(.*)")
_STARSHIP_IMMUNITIES = "starship immunities"


def damage_type(word: str) -> str | None:
    word = word.lower()
    return word if word in DAMAGE_TYPES else SHORT_TYPES.get(word)


def read_damage(text: str) -> tuple[str, str]:
    """Split "2d6 + 4 P plus Grab" into damage in our notation, and whatever else it says."""
    parts, others = [], []
    for piece in _JOINER.split(text.strip(" ,.")):
        match = _PART.match(piece)
        if match is None:
            others.append(piece)
            continue
        kind = damage_type(match[3] or "")
        is_dice = "d" in match[1].lower()
        # A part such as "2 rounds" is no damage, but dice of a type unknown to us still are.
        if match[3] and not kind and not is_dice:
            others.append(piece)
            continue
        dice = match[1].replace(" ", "").lower()
        parts.append(" ".join(filter(None, (dice, match[2] and "persistent", kind))))
        others.append(piece if match[3] and not kind else piece[match.end() :])
    rest = (other.strip(" ,;.") for other in others)
    return " plus ".join(parts), ", ".join(filter(None, rest))


def _set_immunities(entry: EntryBuilder, text: str) -> None:
    listed = []
    for item in split_list(text.lower()):
        # Brackets hold an exception, and digits are the statistics of a hazard's second part.
        if re.search(r"[(\d]", item):
            entry.note_unapplied("Immunities", item)
        elif item != _STARSHIP_IMMUNITIES or entry.table != "enemies":
            listed.append(item.removesuffix(" damage").replace("-hits", " hits"))
    if "object immunities" in listed:
        entry.remarks.append("Object immunities are listed, for the GM to apply")
    if listed:
        entry.fields["immunities"] = listed


def _set_amounts(entry: EntryBuilder, key: str, text: str) -> None:
    """Read weaknesses or resistances: "fire 3, area damage 5"."""
    for item in split_list(text.lower()):
        match = _DEFENCE.fullmatch(item)
        word = slug(match[1]).removesuffix("-damage") if match else ""
        kind = word if word in ("all", "area", "physical") else damage_type(word)
        if match and kind:
            entry.fields.setdefault(key, {})[kind] = int(match[2])
        if not match or not kind or match[3]:
            entry.note_unapplied(key.capitalize(), item)


def set_defence(entry: EntryBuilder, key: str, text: str) -> None:
    if key == "immunities":
        _set_immunities(entry, text)
    else:
        _set_amounts(entry, key, text)
