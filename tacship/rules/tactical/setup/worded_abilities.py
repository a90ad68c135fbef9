"""Wording an action that is being edited, for the builder."""

from pydantic import ValidationError

from tacship.core.library import Document
from tacship.core.loading.documents import as_typed
from tacship.kits.sf2e.ability_text import plain_words
from tacship.rules.tactical.content.actions import Action


def worded_ability(keys: Document, sheet: Document, table: str) -> list[str]:
    """Return its rule in plain words, or nothing if its own keys do not give all of one."""
    try:
        action = Action.model_validate(keys)
    except ValidationError:
        return []
    if action.text or not (action.is_rolled or action.damage or action.outcomes):
        return []
    is_on_deck = table in ("crew", "creatures") or sheet.get("at") or sheet.get("aboard")
    is_personal = is_on_deck and not (table == "crew" and action.station)
    return plain_words(as_typed(action), "creature" if is_personal else "ship")
