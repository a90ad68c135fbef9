"""How typed words find names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

_DROPPED = str.maketrans("", "", "\"'’“”:!,()")
_GAPS = re.compile(r"[\s_-]+")


@lru_cache(maxsize=8192)
def slug(name: str) -> str:
    """Return a name as one typeable word: "Raider 2" is raider-2."""
    plain = unicodedata.normalize("NFC", name).casefold()
    return _GAPS.sub("-", plain.translate(_DROPPED)).strip("-") or plain.strip()


def begins(typed: str, name: str) -> bool:
    """Say whether one slug starts another, or starts any of its words."""
    return name.startswith(typed) or f"-{typed}" in name


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """Return the slugs that `typed` may mean. An exact name beats every prefix."""
    found = [name for name in names if begins(typed, name)]
    return [typed] if typed in found else found


#: What people call things, and what we do. Spelling alone would point these elsewhere.
_OUR_WORDS = {
    "hull": "hp", "hull-points": "hp", "hit-points": "hp", "health": "hp", "max-hp": "hp",
    "shield": "sp", "shields": "sp", "shield-points": "sp", "max-sp": "sp",
    "armor": "ac", "armor-class": "ac", "initiative": "init", "station": "at",
}  # fmt: skip
#: Those, and the same from each rule set that has been loaded.
_MEANINGS = set(_OUR_WORDS.items())
_LONGEST_LIST = 20


def learn_words(ours: Mapping[str, str]) -> None:
    """Add a rule set's own. A hint names only a word that fits, so those of others do no harm."""
    _MEANINGS.update(ours.items())


def suggest(typed: str, known: Iterable[str], *, always: bool = False) -> str:
    """Return a closing hint that names the nearest known word, or nothing if none is near.

    With `always`, a word that is near to nothing gets a short list whole, or else the nearest.
    """
    from difflib import get_close_matches  # Only mistakes pay for the import.

    words = list(known)
    nearest = [word for word in words if (slug(typed), slug(word)) in _MEANINGS]
    nearest = nearest or get_close_matches(typed[:80], words, n=1)
    if always and not nearest and 1 < len(words) <= _LONGEST_LIST:
        return f"; try {listing(words, most=_LONGEST_LIST)}"
    nearest = nearest or get_close_matches(typed[:80], words, n=1, cutoff=0) * always
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


def listing(names: Iterable[str], joiner: str = "or", most: int = 8) -> str:
    """Return "a, b or c", cut short when the list is long."""
    shown = list(names)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} more"]
    if len(shown) < 2:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def numbered(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """Name `count` newcomers. Only clashing names get numbers, and no number is reused."""
    base = slug(name)
    pattern = re.compile(rf"{re.escape(base)}(?:-(\d{{1,6}}))?")
    used = [int(match[1] or 1) for other in taken if (match := pattern.fullmatch(other))]
    if count == 1 and not used:
        return [name]
    first = max(used, default=0) + 1
    return [f"{name} {number}" for number in range(first, first + count)]
