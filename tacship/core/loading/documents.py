"""Reading and changing one value in plain nested data, by its location."""

from typing import Any

from tacship.core.errors import Location, Refusal
from tacship.core.models import Form


def value_at(data: object, location: Location) -> Any:
    for step in location:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) and step < len(data) else None
        else:
            data = data.get(step) if isinstance(data, dict) else None
    return data


def with_value_at(data: object, location: Location, value: object) -> Any:
    """Return a changed copy. An index just past a list's end appends, and None removes."""
    if not location:
        return value
    step, inner = location[0], with_value_at(value_at(data, location[:1]), location[1:], value)
    if isinstance(step, str):
        table = {**data, step: inner} if isinstance(data, dict) else {step: inner}
        return {key: each for key, each in table.items() if each is not None}
    items = data if isinstance(data, list) else []
    if step > len(items):
        raise Refusal(f"That list has only {len(items)}")
    replacement = [] if inner is None else [inner]
    return [*items[:step], *replacement, *items[step + 1 :]]


def as_typed(form: Form) -> dict[str, Any]:
    """Return a form as plain data, as a file would hold it: without defaults or computed fields."""
    return form.model_dump(
        mode="json", exclude=form.DERIVED, exclude_defaults=True, exclude_none=True
    )
