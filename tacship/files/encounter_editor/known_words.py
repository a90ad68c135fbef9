"""Spotting misspelt words in a key, such as `traits`, that also takes the GM's own words."""

from collections.abc import Collection, Iterator
from typing import Any

from tacship.core.names import begins, slug


def words_in(value: Any) -> list[str]:
    """A word, the words of a list, or the keys of a table such as `skills`."""
    items = value if isinstance(value, list | dict) else [value]
    return [each for each in items if isinstance(each, str) and each]


def unknown_words(value: Any, known: Collection[str]) -> Iterator[str]:
    """Yield the words that are not known. A known one may have a value, as "volley 2" does."""
    for word in words_in(value):
        typed = slug(word)
        if typed not in known and not any(typed.startswith(f"{each}-") for each in known):
            yield word


def meanings(word: str, known: Collection[str]) -> list[str]:
    """The known words that it starts, or else those that it may be a misspelling of."""
    from difflib import get_close_matches  # Only mistakes pay for the import.

    typed = slug(word)
    return [each for each in known if begins(typed, each)] or get_close_matches(typed[:80], known)


def with_word(value: Any, old: str, new: str) -> Any:
    if isinstance(value, dict):
        return {new if key == old else key: each for key, each in value.items()}
    if isinstance(value, list):
        return [new if each == old else each for each in value]
    return new
