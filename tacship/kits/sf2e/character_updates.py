"""Bringing a character's sheet up to date from a newer export, and keeping what the GM added."""

from typing import Any

from tacship.core.library import Document
from tacship.core.names import slug
from tacship.core.state.carry_over import hp_with_maximum

#: What happened at the table, which an export knows nothing of.
_NEVER_TAKEN = ("name", "hp_now", "hero_points", "spent", "at", "aboard")
_RANGE_KEYS = ("range", "increment", "ask_range")
_NAMED_TABLES = ("strikes", "actions")
_WORD_LISTS = ("spells", "feats", "traits", "immunities")


def is_same_character(sheet: Document, export: Document) -> bool:
    """Say whether two sheets of one name can be the same person: they differ in no class."""
    classes = {slug(str(each["class"])) for each in (sheet, export) if each.get("class")}
    return len(classes) < 2


def updated_character(sheet: Document, export: Document) -> dict[str, Any]:
    """Return a valid sheet's keys with all that the export gives. Nothing is taken away."""
    updated = _merged(sheet, {k: v for k, v in export.items() if k not in _NEVER_TAKEN})
    if "hp_now" in sheet and "hp" in updated:
        most, now = int(updated["hp"]), int(sheet["hp_now"])
        updated["hp_now"] = min(hp_with_maximum(most, now, int(sheet.get("hp", most))), most)
    return updated


def changes(sheet: Document, export: Document) -> list[str]:
    """List what an export would change, such as "hp 48 → 56", and what it would leave."""
    updated, told = updated_character(sheet, export), []
    for key, value in updated.items():
        old, label = sheet.get(key), key.replace("_", " ")
        if value == old or key == "hp_now":
            continue
        if isinstance(value, int):
            told.append(f"{label} {value}" if old is None else f"{label} {old} → {value}")
        else:
            told.append(label)
    exported = {slug(each["name"]) for each in export.get("strikes", ())}
    kept = [each["name"] for each in sheet.get("strikes", ()) if slug(each["name"]) not in exported]
    if told and kept:
        told.append(f"and keeps what the export lacks: {', '.join(kept)}")
    return told


def _merged(old: Document, new: Document) -> dict[str, Any]:
    merged = dict(old)
    for key, value in new.items():
        if key not in old:
            merged[key] = value
        elif key in _NAMED_TABLES:
            merged[key] = _merged_by_name(old[key], value)
        elif key in _WORD_LISTS:
            words = old[key] if isinstance(old[key], list) else [old[key]]
            known = set(map(slug, words))
            merged[key] = [*words, *(word for word in value if slug(word) not in known)]
        elif isinstance(value, dict) and isinstance(old[key], dict):
            spelt = {slug(name): name for name in old[key]}
            merged[key] = old[key] | {spelt.get(slug(name), name): n for name, n in value.items()}
        elif key == "notes":
            merged[key] = old[key] or value
        else:
            merged[key] = value
    return merged


def _merged_by_name(old: list[Document], new: list[Document]) -> list[Document]:
    merged = {slug(each["name"]): each for each in old}
    for action in new:
        before = merged.get(slug(action["name"]))
        if before is None:
            merged[slug(action["name"])] = action
        else:
            # An export holds no ranges, so whatever the importer assumed must not undo the GM's.
            known = {key: value for key, value in action.items() if key not in _RANGE_KEYS}
            merged[slug(action["name"])] = _merged(before, known)
    return list(merged.values())
