"""An action's rule in plain words, for the GM to check against its text."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel


def plain_words(action: BaseModel | Mapping[str, Any], scale: str = "creature") -> list[str]:
    """Return a line for each part of the rule, of an Action or of its keys."""
    keys = action.model_dump(exclude_defaults=True) if isinstance(action, BaseModel) else action
    return [f"{key}: {value}" for key, value in keys.items() if key not in ("name", "summary")]
