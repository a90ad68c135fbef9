"""Reading a text only once, however many stat blocks have it, as the ships of a family do."""

import pickle
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from tacship.kits.sf2e.ability_text.markup import without_markup
from tacship.kits.sf2e.ability_text.reading import MOST_CHARACTERS, Context, Reading
from tacship.kits.sf2e.ability_text.tokens import owner_as_seen_in

_MOST_REMEMBERED = 4_000


def read_remembering(
    read: Callable[..., Reading], text: str, context: Context, **options: bool
) -> Reading:
    """Call `read_ability` or `read_riders`. The keys are the caller's own to change."""
    if len(text) > MOST_CHARACTERS:
        return read(text, context, **options)
    fields: dict[str, Any] = context._asdict()
    fields["owner"] = owner_as_seen_in(without_markup(text), context.owner)
    fields["abilities"] = tuple(context.abilities.items())
    reading: Reading = pickle.loads(_pickled(read, text, tuple(fields.items()), **options))
    return reading


@lru_cache(maxsize=_MOST_REMEMBERED)
def _pickled(
    read: Callable[..., Reading], text: str, context: tuple[tuple[str, Any], ...], **options: bool
) -> bytes:
    """Unpickling is the quickest way to a deep copy."""
    fields = dict(context)
    fields["abilities"] = dict(fields["abilities"])
    return pickle.dumps(read(text, Context(**fields), **options))
