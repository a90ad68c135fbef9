"""The few letters that stand for each combatant on a map. No two are given the same."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from rich.cells import cell_len

from tacship.ui.board.names import main_words, split_number, start_of
from tacship.ui.board.rows import simplify_emoji


@lru_cache(maxsize=32)
def token_labels(names: tuple[str, ...], size: int) -> dict[str, str]:
    """Return each name's label, which is longer than `size` only where it has to be.

    Numbered copies share their letters. Earlier names have first choice, so that a newcomer
    changes no one else's label.
    """
    copies: dict[tuple[str, bool], dict[str, str]] = {}
    for name in names:
        stem, number = split_number(name)
        copies.setdefault((stem, bool(number)), {})[name] = number
    labels: dict[str, str] = {}
    taken: set[str] = set()
    for (stem, _), numbers in copies.items():
        room = max(size - max(map(len, numbers.values())), 1)
        for letters in _letters(simplify_emoji(stem), room):
            wanted = {letters, *(letters + number for number in numbers.values())}
            if taken.isdisjoint(wanted):
                break
        taken |= wanted
        labels |= {name: letters + number for name, number in numbers.items()}
    return labels


def _letters(stem: str, room: int) -> Iterator[str]:
    """Yield letters that could stand for a name, the best first, without end."""
    words = main_words(stem) or ["?"]
    joined = "".join(words)
    usual = start_of(joined, room) or joined[0]
    yield usual
    initials = "".join(word[0] for word in words[1:])
    start = start_of(joined, room - 1) or joined[0]
    yield from (start + letter for letter in initials + joined[len(start) :] if cell_len(letter))
    yield from (f"{usual}{number}" for number in count(2))


def with_sign(label: str, sign: str, labels: dict[str, str]) -> str:
    """End a label with a sign such as †, in place of its last letter if it can spare that."""
    if not sign:
        return label
    is_needed = sum(other.startswith(label[:-1]) for other in labels.values()) > 1
    return label + sign if is_needed or len(label) == 1 else label[:-1] + sign
