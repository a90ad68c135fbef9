"""Finding things by the words that the GM types, in a list or the command palette."""

from collections.abc import Iterable
from itertools import chain
from typing import Generic, TypeVar

T = TypeVar("T")


def _folded(text: str) -> str:
    return text.casefold().replace("-", " ")


def _stem(word: str) -> str:
    """Let "boarding" find "board"."""
    return word.removesuffix("ing").removesuffix("s") if len(word) > 5 else word


class Index(Generic[T]):
    def __init__(self, entries: Iterable[tuple[T, str, str]]) -> None:
        """Each entry is a thing, its name, and the other words that it is found by."""
        self._entries = [
            (it, _folded(name), _folded(f"{name} {more}")) for it, name, more in entries
        ]

    def find(self, query: str) -> list[T]:
        """Return the things that match every word, those that match by name first."""
        typed, found = _folded(query).strip(), self._entries
        for stem in map(_stem, typed.split()):
            found = [entry for entry in found if stem in entry[2]]
        ranks: list[list[T]] = [[], [], [], []]
        for it, name, _ in found:
            ranks[(name != typed) + (not name.startswith(typed)) + (typed not in name)].append(it)
        return list(chain(*ranks))
