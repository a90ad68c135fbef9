"""An encounter form as JSON Schema, with the shorthands that people may type."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, NamedTuple

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from tacship.core.models import ONE_OR_MANY, Form

Schema = Mapping[str, Any]

_ANY_KIND = "word or number"
#: Pydantic leaves its own names on a bound that is added to a type with a validator.
_BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}


class _SchemaWithShorthands(GenerateJsonSchema):
    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        result = super().generate_inner(schema)
        for name, keyword in _BOUNDS.items():
            if name in result:
                result[keyword] = result.pop(name)
        return result

    def function_before_schema(
        self, schema: core_schema.BeforeValidatorFunctionSchema
    ) -> JsonSchemaValue:
        result = super().function_before_schema(schema)
        if schema["function"]["function"] is ONE_OR_MANY.func and "items" in result:
            return {"anyOf": [result, result["items"]]}
        return result

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        result = super().model_schema(schema)
        if "from" in result["properties"]:
            result["anyOf"] = [{"required": result.pop("required")}, {"required": ["from"]}]
        if isinstance(schema["cls"].expand_shorthand(""), dict):
            result["type"] = ["object", "string"]
        return result

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """TOML has no null, and an empty default is no help to an editor."""
        result = super().default_schema(schema)
        if not result.get("default"):
            result.pop("default", None)
        return result

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


@cache
def schema_of(form: type[Form]) -> dict[str, Any]:
    return form.model_json_schema(schema_generator=_SchemaWithShorthands)


class Shape(NamedTuple):
    """One place in a schema, for walking down it key by key."""

    root: Schema
    node: Schema

    def _at(self, node: Schema) -> "Shape":
        while "$ref" in node or ("anyOf" in node and "type" not in node):
            if "$ref" in node:
                node = self.root["$defs"][node["$ref"].rpartition("/")[2]]
            elif {each.get("type") for each in node["anyOf"]} == {"integer", "string"}:
                node = {"type": _ANY_KIND}
            else:
                node = node["anyOf"][0]
        return Shape(self.root, node)

    @property
    def kind(self) -> str:
        """A JSON type, or "form" for a table with keys of its own."""
        return "form" if "properties" in self.node else str(self.node.get("type", _ANY_KIND))

    @property
    def keys(self) -> list[str]:
        return list(self.node.get("properties", ()))

    @property
    def required(self) -> list[str]:
        return list(self.node.get("anyOf", [self.node])[0].get("required", ()))

    @property
    def words(self) -> list[str]:
        """The words that it takes. For a table of any keys, those are its keys."""
        return list(self.node.get("propertyNames", self.node).get("enum", ()))

    @property
    def item(self) -> "Shape":
        """What a list, or a table of any keys, holds."""
        items = self.node.get("items") or self.node.get("prefixItems", [{}])[0]
        return self._at(items or self.node.get("additionalProperties") or {})

    def below(self, key: str) -> "Shape":
        return self._at(self.node["properties"][key])

    def without(self, keys: Collection[str]) -> "Shape":
        kept = {key: node for key, node in self.node["properties"].items() if key not in keys}
        return Shape(self.root, {**self.node, "properties": kept})


def shape_of(form: type[Form]) -> Shape:
    return Shape(schema_of(form), schema_of(form))
