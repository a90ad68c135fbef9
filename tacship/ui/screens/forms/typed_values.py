"""A value as the text that a form shows, and the value that some typed text stands for."""

import re

from tacship.core.errors import Refusal
from tacship.core.loading.json_schema import Shape
from tacship.core.models import printable
from tacship.files.encounter_editor.known_words import completed, fitting, words_in
from tacship.kits.d20.damage_types import SHORT_TYPES
from tacship.ui.screens.forms.place import Place

_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")
_WORD_AND_NUMBER = re.compile(r"\s*(\S.*?)(?:\s+|(?<=[^\W\d]))([+-]?[0-9]+)(?=\s|$)")
_WORD_AND_WORD = re.compile(r"(.*\S)\s+(\S+)")
_DAMAGE_TYPE = re.compile(r"([0-9]|persistent(?= )) ?([a-z]+)(?= plus | and |,|$)", re.I)
_FEET = re.compile(r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)[ -]?(?:ft\.?|feet|foot|')", re.I)
_DISTANCES = ("speed", "reach", "range", "increment")
_DC = re.compile(r"dc ?(?=[0-9])", re.I)
#: An item's count as a sheet may print it: x2, ×2 or (2).
_COUNT = re.compile(r"\s+(?:[x×] ?([0-9]+)|\([x×]?([0-9]+)\))$", re.I)
_ENDS_IN_NUMBER = re.compile(r"[0-9]$")
#: By key, or else by kind of value.
_HINTS = {
    "attack": "Its modifier, such as 12.",
    "damage": "Such as 2d6+4 fire, or 1d8 piercing plus 1d6 acid.",
    "area": "Such as burst 1, cone 2, line 3 or emanation 0.",
    "cost": "A number of actions, or one of these.",
    "limit": "Such as 1/round or 3/day.",
    "increment": "The range increment, in zones or on a deck in feet.",
    "public_title": "The title that the players see. Empty shows them their ship's name.",
    "deck": "The name of a deck in the library, or a drawing.",
    "skills": "Each with its modifier, as in: pil 13 ath 9",
    "items": "With commas between them, and a count if more than one: medpatch, frag grenade 2",
    "slots": "How many of each rank, from the first, as in: 4 4 3",
    "places": "Each with its square, as in: hold B3, airlock E4",
    "reach": "In feet. Empty gives the usual one for its size.",
    "integer": "A whole number. Empty leaves it unknown.",
    "array": "With commas between them.",
    "object": "Each with its number after it.",
}


def as_text(value: object) -> str:
    """Return a value as a short text. A table that has a name goes by that."""
    if isinstance(value, dict):
        named = value.get("name") or value.get("kind") or value.get("from")
        return as_text(named) if named else _as_pairs(value)
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else printable(" ".join(str(value).split()))


def _as_pairs(table: dict[str, object]) -> str:
    return as_text([f"{key.replace('_', ' ')} {as_text(each)}" for key, each in table.items()])


def as_line(value: object) -> str:
    """Return a value as the text that `read` takes."""
    return _as_pairs(value) if isinstance(value, dict) else as_text(value)


def hint_for(place: Place) -> str:
    """Say how the value is typed."""
    if place.key in ("cost", "skills") and place.shape.kind in ("string", "array"):
        # Under some rules these are plain words.
        return _HINTS.get(place.shape.kind, "")
    return _HINTS.get(place.key) or _HINTS.get(place.shape.kind, "")


def read(place: Place, text: str) -> object:
    """Return what the text stands for, with its words completed. Empty text is None."""
    text, shape = text.strip(), place.shape
    if not text:
        return None
    if place.key == "damage":
        return _with_damage_types(text, place.subject.editing.damage_types)
    if place.key == "slots" and text.lower() == "class":
        # The sheet says whether its rules and its class have such slots.
        return "class"
    text = _without_unit(place, text)
    known, kept = place.known_words(), words_in(place.value)

    def single(typed: str, shape: Shape) -> object:
        if shape.kind != "string" and _NUMBER.fullmatch(typed):
            return int(typed)
        if shape.kind == "integer":
            raise Refusal(f"'{typed:.40}' is not a whole number")
        return completed(typed, known, kept)

    if shape.kind == "boolean":
        return _yes_or_no(text)
    parts = [part.strip() for part in text.split(",") if part.strip()]
    if shape.kind == "array":
        if shape.item.kind == "integer":
            parts = text.replace(",", " ").replace("/", " ").split()
        return [single(part, shape.item) for part in parts] or None
    if shape.kind != "object":
        return single(text, shape)
    if place.key == "items":
        parts = [_with_count(part) for part in parts]
    pairs = [pair for part in parts for pair in _pairs(part, shape.item)]
    return {completed(word, known, kept): single(each, shape.item) for word, each in pairs} or None


def _without_unit(place: Place, text: str) -> str:
    """Read "25 feet" and "DC 21" as their numbers, where that is what the number means."""
    if place.key in _DISTANCES and place.path[0] in place.subject.editing.tables_in_feet:
        return _FEET.sub(lambda match: match[1].replace(",", ""), text)
    return _DC.sub("", text) if place.key.endswith("dc") else text


def _with_count(item: str) -> str:
    item = _COUNT.sub(lambda match: f" {match[1] or match[2]}", item)
    return item if _ENDS_IN_NUMBER.search(item) else f"{item} 1"


def _yes_or_no(text: str) -> bool:
    found = fitting(text, ("yes", "true", "no", "false"))
    if len(found) != 1:
        raise Refusal("Type yes or no")
    return found[0] in ("yes", "true")


def _pairs(text: str, values: Shape) -> list[tuple[str, str]]:
    """Split text into names and values. A number ends its pair, so that needs no comma."""
    pattern = _WORD_AND_NUMBER if values.kind == "integer" else _WORD_AND_WORD
    pairs, at = [], 0
    while at < len(text):
        match = pattern.match(text, at)
        if match is None:
            raise Refusal(f"'{text[at:].strip():.40}' needs its value after it")
        pairs.append((match[1], match[2]))
        at = match.end()
    return pairs


def _with_damage_types(text: str, types: tuple[str, ...]) -> str:
    def in_full(match: re.Match[str]) -> str:
        short = SHORT_TYPES.get(match[2].lower(), "")
        found = [short] if short in types else fitting(match[2], types)
        return f"{match[1]} {found[0]}" if len(found) == 1 else match[0]

    return _DAMAGE_TYPE.sub(in_full, text)
