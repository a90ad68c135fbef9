"""Reading a text only once, however many stat blocks have it, as the ships of a family do."""

import pickle
from functools import lru_cache
from typing import Any

from tacship.kits.sf2e.ability_text.reader import read_ability
from tacship.kits.sf2e.ability_text.reading import MOST_CHARACTERS, Context, Reading
from tacship.kits.sf2e.ability_text.tokens import owner_as_seen_in

_MOST_REMEMBERED = 4_000


def read_remembering(text: str, context: Context) -> Reading:
    """As `read_ability`. The keys are the caller's own to change."""
    if len(text) > MOST_CHARACTERS or "<" in text or "&" in text:
        return read_ability(text, context)
    fields: dict[str, Any] = context._asdict()
    fields["owner"] = owner_as_seen_in(text, context.owner)
    fields["abilities"] = tuple(context.abilities.items())
    reading: Reading = pickle.loads(_pickled(text, **fields))
    return reading


@lru_cache(maxsize=_MOST_REMEMBERED)
def _pickled(text: str, abilities: tuple[tuple[str, int | str], ...], **others: Any) -> bytes:
    """Unpickling is the quickest way to a deep copy."""
    return pickle.dumps(read_ability(text, Context(abilities=dict(abilities), **others)))
