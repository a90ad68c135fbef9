"""`tacship schema`: print the JSON Schema of an encounter file."""

import json
from argparse import Namespace
from typing import Any

from tacship import rules
from tacship.core.loading.json_schema import schema_of
from tacship.files.encounters.party_members import POSITION_KEYS


def main(arguments: Namespace) -> int:
    print(json.dumps(encounter_schema(), indent=2))
    return 0


def encounter_schema() -> dict[str, Any]:
    """One schema for every rule set. The file's `rules` picks the part that applies."""
    definitions: dict[str, Any] = {}
    cases: list[dict[str, Any]] = []
    for name in rules.NAMES:
        editing = rules.load(name).editing()
        text = json.dumps(schema_of(editing.encounter))
        schema = json.loads(text.replace('"#/$defs/', f'"#/$defs/{name}.'))
        definitions |= {f"{name}.{key}": each for key, each in schema.pop("$defs").items()}
        _allow_a_shared_party(schema, definitions)
        definitions[name] = schema | {"description": editing.summary}
        # A file with no `rules` key uses the first rule set.
        named = {"properties": {"rules": {"const": name}}, "required": ["rules"] if cases else []}
        cases.append({"if": named, "then": {"$ref": f"#/$defs/{name}"}})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "tacship encounter",
        "type": "object",
        "properties": {"rules": {"enum": list(rules.NAMES)}},
        "allOf": cases,
        "$defs": definitions,
    }


def _allow_a_shared_party(schema: dict[str, Any], definitions: dict[str, Any]) -> None:
    """Add the keys that are read before the rule set sees the file."""
    whole_ship = schema["properties"]["ship"]
    sheet = definitions[whole_ship["$ref"].rpartition("/")[2]]
    keys, text = sheet["properties"], {"type": "string"}
    position = {
        "type": "object",
        "properties": {key: keys.get(key, {}) for key in ("name", *POSITION_KEYS)},
        "required": ["name"],
        "additionalProperties": False,
    }
    schema["properties"] |= {
        "party": text | {"description": "A party file's path."},
        "absent": {"anyOf": [{"type": "array", "items": text}, text]},
        "positions": {"type": "array", "items": position},
        # Beside `party` it only overrides some of that ship's keys, so it needs no name.
        "ship": {"type": "object", "properties": keys, "additionalProperties": False},
    }
    schema["if"] = {"not": {"required": ["party"]}}
    schema["then"] = {"properties": {"ship": whole_ship}}
