"""`tacship schema`."""

import json
from argparse import Namespace
from typing import Any

from tacship import rules
from tacship.core.schema import schema_of


def main(arguments: Namespace) -> int:
    print(json.dumps(encounter_schema(), indent=2))
    return 0


def encounter_schema() -> dict[str, Any]:
    """One schema for every rule set. The file's `rules` picks the part that applies."""
    definitions: dict[str, Any] = {}
    cases: list[dict[str, Any]] = []
    for name in rules.NAMES:
        blueprint = rules.blueprint(name)
        text = json.dumps(schema_of(blueprint.encounter))
        schema = json.loads(text.replace('"#/$defs/', f'"#/$defs/{name}.'))
        schema["properties"]["party"] = {"type": "string", "description": "A party file's path."}
        definitions |= {f"{name}.{key}": each for key, each in schema.pop("$defs").items()}
        definitions[name] = schema | {"description": blueprint.summary}
        named = {"properties": {"rules": {"const": name}}, "required": ["rules"] * bool(cases)}
        cases.append({"if": named, "then": {"$ref": f"#/$defs/{name}"}})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "tacship encounter",
        "type": "object",
        "properties": {"rules": {"enum": list(rules.NAMES)}},
        "allOf": cases,
        "$defs": definitions,
    }
