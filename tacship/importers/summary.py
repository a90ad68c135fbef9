"""Telling the GM what was read, and what was not."""

from tacship.importers.entry import Fields, Imported

_KINDS = {"enemies": "ship", "hazards": "hazard", "creatures": "creature", "crew": "crew member"}
_NUMBERS = {
    "hp": "HP {}", "broken_threshold": "BT {}", "hardness": "Hardness {}", "sp": "SP {}",
    "fortify": "fortify {}", "ac": "AC {}", "fortitude": "Fort {:+}", "reflex": "Ref {:+}",
    "will": "Will {:+}", "perception": "Perception {:+}", "speed": "Speed {}",
    "sensor_range": "sensor range {}", "stealth": "Stealth {:+}", "stealth_dc": "Stealth DC {}",
    "class_dc": "class DC {}", "spell_attack": "spell attack {:+}",
}  # fmt: skip
_WEAPON = {
    "attack": "{:+}", "damage": "{}", "area": "{}", "increment": "increment {}",
    "range": "range {}", "save": "{} save", "dc": "DC {}",
}  # fmt: skip


def describe(entry: Imported) -> list[str]:
    """Describe an entry in a heading and indented lines."""
    fields = entry.fields
    level = f"level {fields['level']} " if "level" in fields else ""
    kind = f"complex {_KINDS[entry.table]}" if fields.get("complex") else _KINDS[entry.table]
    stations = fields.get("stations", ())
    lists = {
        "Skills": [f"{skill} {bonus:+}" for skill, bonus in fields.get("skills", {}).items()],
        "Immunities": fields.get("immunities", ()),
        "Weaknesses": _amounts(fields.get("weaknesses", {})),
        "Resistances": _amounts(fields.get("resistances", {})),
        "Stations": [station.get("name") or station["kind"] for station in stations],
        "Disable": [f"{way['skill']} DC {way['dc']}" for way in fields.get("disable", ())],
        "Spells": fields.get("spells", ()),
        "Slots": [str(number) for number in fields.get("slots", ())],
        "Abilities": [action["name"] for action in fields.get("actions", ())],
    }
    lines = [_worded(fields, _NUMBERS)]
    lines += [f"{label}: {', '.join(items)}" for label, items in lists.items() if items]
    lines += [f"{each['name']}: {_worded(each, _WEAPON)}" for each in fields.get("strikes", ())]
    body = [f"  {line}" for line in lines + gaps(entry) if line]
    return [f"{fields['name']}: {level}{kind}", *body]


def gaps(entry: Imported) -> list[str]:
    """List what could not be found, and what was computed, assumed or left as text."""
    missing = [f"Not found: {'; '.join(entry.missing)}"] if entry.missing else []
    return missing + [f"Note: {remark}" for remark in entry.remarks]


def _worded(fields: Fields, wordings: dict[str, str]) -> str:
    return ", ".join(words.format(fields[key]) for key, words in wordings.items() if key in fields)


def _amounts(table: dict[str, int]) -> list[str]:
    return [f"{kind} {amount}" for kind, amount in table.items()]
