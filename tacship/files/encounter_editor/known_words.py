"""Completing the words typed for a key, such as `traits`, that may also take the GM's own."""

from collections.abc import Collection
from typing import Any

from tacship.core.errors import Refusal
from tacship.core.names import is_nearly, listing, slug, starting_with, suggest

_OWN_WORD = "Put it in quotes to keep it as your own"


def words_in(value: Any) -> list[str]:
    """A word, the words of a list, or the keys of a table such as `skills`."""
    items = value if isinstance(value, list | dict) else [value]
    return [each for each in items if isinstance(each, str) and each]


def fitting(typed: str, known: Collection[str]) -> list[str]:
    """Return the known word that was typed, or those that it starts, or starts a part of."""
    start = slug(typed)
    if start in known:
        return [start]
    return [word for word in known if word.startswith(start)] or starting_with(start, known)


def completed(typed: str, known: Collection[str], kept: Collection[str] = ()) -> str:
    """Return the one known word that `typed` starts, or else the GM's own word.

    A word in quotes, or among those `kept` already, is never changed. Raises Refusal for one that
    starts several known words, or that looks like a misspelling.
    """
    if not known:
        return typed
    if len(typed) > 1 and typed[0] == typed[-1] == '"':
        return typed[1:-1]
    word = slug(typed)
    if word in known or word in map(slug, kept):
        return typed
    found = fitting(typed, known)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"'{typed:.40}' could be {listing(found)}")
    # A known word may have a value, as "volley 2" does.
    has_value = any(word.startswith(f"{each}-") for each in known)
    if not has_value and is_nearly(word, known):
        raise Refusal(f"The rules do not know '{typed:.40}'{suggest(word, known)} {_OWN_WORD}")
    return typed
