"""The tables that a key holds, such as Strikes or stations, and adding one from a typed line."""

import re

from tacship.core.editing import TypedAbility
from tacship.core.errors import Refusal, unknown
from tacship.core.names import slug
from tacship.files.encounter_editor.known_words import fitting
from tacship.ui.screens.forms.ability_text import EXAMPLE, read_text, takes_text
from tacship.ui.screens.forms.place import Place
from tacship.ui.screens.forms.strike_line import split_strike
from tacship.ui.screens.forms.typed_values import as_text, read

#: A line with one of these is no name with an attack and damage after it.
_IN_WORDS = re.compile(r":|\[|\bdc ?[0-9]|^[0-9]|^[^0-9+]*,", re.I)


def entries_of(place: Place) -> dict[str | int, object]:
    """Return each table by its index or its name."""
    value = place.value
    if value is None:
        return {}
    if place.shape.kind == "object":
        return dict(value)
    return dict(enumerate(value if isinstance(value, list) else [value]))


def expand_shorthand(place: Place) -> None:
    """Turn a lone table or a bare word into the list of tables that it means."""
    if place.shape.kind == "array":
        typed = entries_of(place).values()
        entries = [{"kind": each} if isinstance(each, str) else each for each in typed]
        if entries and entries != place.value:
            place.put(entries)


def most_entries(place: Place) -> int | None:
    return place.subject.editing.slots.get(".".join(place.path))


def next_entry(place: Place) -> Place:
    """Return the place at the end of a list. Raises Refusal if the list is full."""
    count, most = len(entries_of(place)), most_entries(place)
    if most is not None and count >= most:
        raise Refusal(f"All {count} slots are taken. Change one, or remove one with delete")
    return place.below(count)


def line_keys(entry: Place) -> list[str]:
    """Return the keys that one line gives a new entry, in their order. It may have none."""
    shape = entry.shape
    if {"attack", "damage"} <= set(shape.keys):
        return ["name", "attack", "damage"]
    return shape.required or [key for key in shape.keys if key == "kind"]


def line_hint(entry: Place) -> str:
    keys = line_keys(entry)
    if takes_text(entry):
        return f"Add a name, an attack as in Ram +9 2d6, or words, as in Blast: {EXAMPLE}"
    if "damage" in keys and entry.key == "actions":
        return "Add one by its name. An attack and damage may follow, as in: Ram +9 2d6"
    if "damage" in keys:
        return "Add one, as in: pistol +11 1d6+2 fire. A range and traits may follow."
    if keys:
        return f"Add one: its {' and '.join(keys)}."
    return "Type one of these keys, and its value."


def line_words(entry: Place) -> list[str]:
    """Return the words that the line may start with."""
    keys = line_keys(entry)
    return entry.below(keys[0]).known_words() if keys else _key_words(entry)


def _key_words(entry: Place) -> list[str]:
    return [key.replace("_", "-") for key in entry.shape.keys]


def ability_in(entry: Place, text: str) -> TypedAbility | None:
    """Return the ability that a line gives in words, unless it is only a name, or an attack."""
    if not takes_text(entry) or len(text.split()) < 3:
        return None
    is_in_words = _IN_WORDS.search(text) is not None
    if not is_in_words and any(map(split_strike(entry, text).get, ("attack", "damage"))):
        return None
    typed = read_text(entry, text)
    is_named = ": " in text and len(text.partition(": ")[2].split()) > 2
    return typed if typed and (typed.plays or is_named) else None


def is_only_a_name(entry: Place, text: str) -> bool:
    """Say whether a line gives no more than a name, and not one that the rules know."""
    is_known = slug(text) in map(slug, line_words(entry))
    return not is_known and read_line(entry, text).keys() == {"name"}


def read_line(entry: Place, text: str) -> dict[str, object]:
    """Return the keys of the table that a line describes."""
    keys, words = line_keys(entry), text.split()
    if not words:
        raise Refusal(line_hint(entry))
    if ability := ability_in(entry, " ".join(words)):
        return ability.keys
    if "damage" in keys:
        typed = split_strike(entry, " ".join(words))
    elif keys:
        typed = dict(zip(keys, " ".join(words).rsplit(" ", len(keys) - 1), strict=False))
    else:
        typed = _key_and_value(entry, words)
    return {key: read(entry.below(key), each) for key, each in typed.items() if each}


def _key_and_value(entry: Place, words: list[str]) -> dict[str, str]:
    found = fitting(words[0], _key_words(entry))
    if len(found) != 1:
        raise unknown(words[0], "key", found or _key_words(entry))
    if len(words) == 1:
        raise Refusal(f"'{found[0]}' needs its value after it")
    return {found[0].replace("-", "_"): " ".join(words[1:])}


def add_line(place: Place, text: str) -> Place:
    """Add the entry that a line describes to a list, and return its place."""
    entry = next_entry(place)
    fields = read_line(entry, text)
    expand_shorthand(place)
    entry.put(fields)
    return entry


def described(entry: object) -> str:
    """Return an entry's name, with any attack and damage, and … for a range or traits."""
    words = [as_text(entry)]
    if isinstance(entry, dict) and "name" in entry:
        if isinstance(entry.get("attack"), int):
            words.append(f"{entry['attack']:+}")
        words.append(as_text(entry.get("damage")))
        if entry.get("damage") and any(map(entry.get, ("increment", "range", "traits"))):
            words[-1] += "…"
    return " ".join(words).strip()
