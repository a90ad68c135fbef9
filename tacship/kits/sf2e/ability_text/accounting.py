"""A last check on a reading: that what it claims to have understood is all in its rule."""

import re
from collections.abc import Iterator

from tacship.kits.sf2e.ability_text import values, vocabulary
from tacship.kits.sf2e.ability_text.reading import Keys, Span
from tacship.kits.sf2e.ability_text.tokens import plain

#: Not the dice of a long time, nor a condition that only describes, as in "the fleeing ship".
_STATED = re.compile(
    r"\b(?:(?P<dice>\d{1,2}d\d{1,3})\b(?![+\d]{0,4} (?:minute|hour|day|week|month|year))"
    r"|dc (?P<dc>\d{1,2})"
    rf"|(?<! of )(?<! or )(?<!the )(?<! a )(?P<condition>{vocabulary.CONDITION}))\b"
)


def unaccounted(text: str, unread: tuple[Span, ...], keys: Keys) -> list[str]:
    """Return the dice, DCs and conditions that are neither in the rule nor marked as unread."""
    found = list(_STATED.finditer(plain(text)))
    if not found:
        return []
    rule = " ".join(_values(keys)).lower()
    lost = []
    if keys.get("trigger") == "drops-to-zero":
        # It is spared these.
        rule += " unconscious dying"
    for stated in found:
        wanted = stated["dice"] or stated["dc"] or values.usual_name(stated["condition"])
        if wanted not in rule and not any(start <= stated.start() < end for start, end in unread):
            lost.append(text[slice(*stated.span())])
    return lost


def _values(value: object) -> Iterator[str]:
    """Yield the names and values in some keys, apart from notes, which only quote the text."""
    if isinstance(value, dict):
        for key, each in value.items():
            if key != "note":
                yield key.replace("_", "-")
                yield from _values(each)
    elif isinstance(value, list):
        for each in value:
            yield from _values(each)
    else:
        yield str(value)
