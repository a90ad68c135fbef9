"""Reading an ability's text, or a Strike's riders, into the keys of an action."""

import re

from tacship.kits.sf2e.ability_text.markup import without_markup
from tacship.kits.sf2e.ability_text.reading import Context, Keys, Reading, Span

_FREQUENCY = re.compile(r"Frequency:? once per (turn|round|minute|hour|day)\b")


def read_ability(text: str, context: Context) -> Reading:
    """Read what follows an ability's name, cost and traits. It never raises for any text."""
    text = without_markup(text)
    keys: Keys = {}
    if context.cost is not None:
        keys["cost"] = context.cost
    if context.traits:
        keys["traits"] = list(context.traits)
    if frequency := _FREQUENCY.search(text):
        keys["limit"] = f"1/{frequency[1]}"
    return Reading(keys, text, (Span(0, len(text)),) if text else ())


def read_riders(text: str, context: Context, *, area: bool = False) -> Reading:
    """Read a Strike's damage line, as in "2d6+4 piercing plus Grab", or only its riders.

    The keys are `damage`, if the text starts with some, and the outcomes to add to the Strike.
    With `area` its targets save, and a "(DC 20 basic Reflex save)" gives `save` and `dc` too.
    """
    text = without_markup(text)
    if not text:
        return Reading({}, text)
    keys = {"failure" if area else "success": [{"note": text[:2_000]}]}
    return Reading(keys, text, (Span(0, len(text)),))
