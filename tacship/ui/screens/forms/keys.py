"""Which keys a form shows, and finding any of its keys by name."""

from collections.abc import Sequence

from tacship.ui.screens.forms.ability_text import takes_text
from tacship.ui.screens.forms.place import Place
from tacship.ui.search import Index

#: How many keys to show of a table for which the rules name none.
_MOST_UNNAMED = 21


def usual_keys(form: Place) -> list[str]:
    """Return the keys that the rules offer, and then any others that have a value."""
    known, table = form.shape.keys, form.value or {}
    if not form.location:
        # The lists of combatants are the builder's own, and only the search leads to them here.
        combatants = form.subject.rules.tables
        return _long_text_last(form, [key for key in known if key not in combatants])
    offered = form.subject.editing.keys.get(form.key, known[:_MOST_UNNAMED])
    offered = [*offered, *form.subject.editing.more_keys(table)]
    given = (key for key, value in table.items() if value is not None)
    keys = _long_text_last(form, [key for key in dict.fromkeys((*offered, *given)) if key in known])
    if takes_text(form):
        # After the row that has its name.
        return list(dict.fromkeys([*keys[:2], "text", *keys[2:]]))
    return keys


def _long_text_last(form: Place, keys: list[str]) -> list[str]:
    """Enter does not leave long text, and so would stop short of the keys after it."""
    return sorted(keys, key=lambda key: form.below(key).is_long_text and key not in form.editors)


def key_index(form: Place, shown: Sequence[str]) -> Index[str]:
    """A key is also found by the keys inside it, or its values: "weapon" finds the stations."""

    def inside(key: str) -> str:
        if key not in form.shape.keys:
            return ""
        shape = form.shape.below(key)
        keys = form.subject.editing.keys.get(key) or shape.keys or shape.item.keys
        return " ".join(keys or shape.words)

    keys = dict.fromkeys((*shown, *form.shape.keys))
    return Index((key, spaced(key), spaced(inside(key))) for key in keys)


def spaced(text: str) -> str:
    return text.replace("_", " ")
