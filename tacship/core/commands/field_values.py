"""Completing the value of a stat block's field."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from tacship.core.commands.words import Words
from tacship.core.names import slug, starting_with


def offer_values(words: Words, sheet: BaseModel, field: str) -> None:
    """Offer the words that a field's type allows, if its value is the word being typed.

    It also notes the field in `words`, so that the rule set's own words for it can be added.
    """
    if not words.at_typing:
        return
    declared = type(sheet).model_fields.get(field)
    words.field = declared.alias or field if declared else field
    if declared:
        words.completions += fitting_values(words, _literals(declared.annotation))


def fitting_values(words: Words, values: Iterable[str]) -> list[str]:
    """Return the completions that these values give. After a comma they go on with the list."""
    head, comma, last = words.typing.as_name.rpartition(",")
    return [f"{head}{comma}{value}" for value in starting_with(slug(last), values)]


def _literals(annotation: Any) -> Iterator[str]:
    if get_origin(annotation) is Literal:
        yield from map(str, get_args(annotation))
        return
    for part in get_args(annotation):
        yield from _literals(part)
