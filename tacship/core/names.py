"""Names: slugs, matching typed words to them, "did you mean" hints, lists and numbering."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

_DROPPED = str.maketrans("", "", "\"'’“”:!,()")
_GAPS = re.compile(r"[\s_-]+")
#: The minus sign, and the hyphens and dashes that text from a book or a phone may hold.
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
#: Plain replacements for punctuation, and for the letters that NFKD does not decompose.
_TYPED_AS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"}
    | dict.fromkeys(DASHES, "-")
    | dict.fromkeys(".;?#`\u2018\u02bc\u200b", "")
)
_NUMBERED = re.compile(r"(.+)-(\d+)")
_COPY_NUMBER = re.compile(r"(?:-(\d{1,6}))?")
_LETTERS_THEN_NUMBER = re.compile(r"(?<=[^\W\d])(?=\d+$)")
_ELLIPSIS = re.compile(r"(.*?)(?:…|\.{3})(.*)")


@lru_cache(maxsize=8192)
def slug(name: str) -> str:
    """Return a name as one typeable word: "Raider 2" is raider-2."""
    plain = unicodedata.normalize("NFC", name).casefold()
    return _GAPS.sub("-", plain.translate(_DROPPED)).strip("-") or plain.strip()


@lru_cache(maxsize=8192)
def folded(key: str) -> str:
    """Return a slug without accents or punctuation. It is for matching, and never an id."""
    letters = (c for c in unicodedata.normalize("NFKD", key) if not unicodedata.combining(c))
    return _GAPS.sub("-", "".join(letters).translate(_TYPED_AS)).strip("-") or key


def begins(typed: str, name: str) -> bool:
    """Say whether one slug starts another, or starts any of its words, accents aside."""
    return f"-{folded(typed)}" in f"-{folded(name)}"


def starting_with(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that the slug `typed` begins, as `begins` says, an exact match first."""
    start = f"-{folded(typed)}"
    found = [name for name, text in _search_texts(tuple(names)) if start in text]
    return exact_first(typed, found)


def exact_first(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names in their order, but with any that the slug `typed` spells at the front."""
    plain = folded(typed)
    return sorted(names, key=lambda name: folded(slug(name)) != plain)


# These three are cached by all the names at once, since each key searches a whole library again.
@lru_cache(maxsize=64)
def _search_texts(names: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(name, f"-{folded(slug(name))}") for name in names]


@lru_cache(maxsize=64)
def _by_folded(names: tuple[str, ...]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(folded(name), []).append(name)
    return groups


@lru_cache(maxsize=64)
def most_words(names: tuple[str, ...]) -> int:
    """Return the number of words in the longest of these slugs."""
    return max((folded(name).count("-") + 1 for name in names), default=0)


def spelled(typed: str, names: Collection[str]) -> list[str]:
    """Return the slugs that `typed` spells in full, ignoring accents unless one matches exactly.

    The shortened forms that the screen shows count as full: raider2, or cutthro…2.
    """
    if typed in names:
        return [typed]
    plain, groups = folded(typed), _by_folded(tuple(names))
    same = groups.get(plain, [])
    if cut := _ELLIPSIS.fullmatch(typed):
        return list(dict.fromkeys([*same, *_shortened_to(cut[1], cut[2], names)]))
    return list(same or groups.get(_LETTERS_THEN_NUMBER.sub("-", plain), []))


def _shortened_to(before: str, after: str, names: Collection[str]) -> list[str]:
    """Return the slugs that could be shown as this text before and after an ellipsis."""
    head, tail = folded(before.strip("-")), folded(after.strip("-"))
    if not head and not tail:
        return []
    # A number is never cut short, so …2 is not the end of 12.
    whole_number = r"(?<!\d)" if tail.isdecimal() else ""
    shown = re.compile(f"{re.escape(head)}.*{whole_number}{re.escape(tail)}$")
    from_the_start = [name for name in names if shown.match(folded(name))]
    return from_the_start or [n for n in names if begins(head, n) and shown.search(folded(n))]


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """Return the slugs that `typed` may mean. A whole name beats every prefix."""
    names = tuple(names)
    if whole := spelled(typed, names):
        return whole
    # A number is never cut short: rai-1 may be raider-1, but not raider-12.
    if parts := _NUMBERED.fullmatch(typed):
        stem, number = parts.groups()
        return [n for n in names if begins(stem, n) and f"-{number}-" in f"{folded(n)}-"]
    found, exact = starting_with(typed, names), f"-{typed}"
    # What is typed letter for letter comes first.
    return [name for name in found if exact in f"-{name}"] or found


def without_number(key: str) -> str:
    """Return what numbered copies share: raider, for raider-2 and for raider."""
    parts = _NUMBERED.fullmatch(key)
    return parts[1] if parts else key


#: Pairs of a word that people type and tacship's word for it, where the spellings are far apart.
_SYNONYMS = {("hit-points", "hp"), ("health", "hp"), ("max-hp", "hp"), ("initiative", "init")}
_LONGEST_LIST = 20


def learn_words(ours: Mapping[str, str]) -> None:
    """Add a rule set's synonyms for `suggest`, which uses only those whose word is `known`.

    They are global because hints are also made inside validators, which have no rule set at hand.
    """
    _SYNONYMS.update(ours.items())


def suggest(typed: str, known: Iterable[str], *, always: bool = False) -> str:
    """Return "; did you mean ...?" with the closest known word, or "" if none is close.

    With `always` there is a hint even then: all the words if they are few, or else the closest.
    """
    from difflib import get_close_matches  # Only mistakes pay for the import.

    words = list(known)
    nearest = [word for word in words if (slug(typed), slug(word)) in _SYNONYMS]
    nearest = nearest or get_close_matches(typed[:80], words, n=1)
    if always and not nearest:
        if 1 < len(words) <= _LONGEST_LIST:
            return f"; try {listing(words, most=_LONGEST_LIST)}"
        nearest = get_close_matches(typed[:80], words, n=1, cutoff=0)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


def is_nearly(typed: str, known: Iterable[str]) -> bool:
    """Say whether a word is about one typo away from a known one."""
    from difflib import get_close_matches  # Slow to import, and few lines need it.

    return bool(get_close_matches(typed[:80], list(known), n=1, cutoff=0.8))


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
    endings = (other.removeprefix(base) for other in taken if other.startswith(base))
    used = [int(match[1] or 1) for each in endings if (match := _COPY_NUMBER.fullmatch(each))]
    if count == 1 and not used:
        return [name]
    first = max(used, default=0) + 1
    return [f"{name} {number}" for number in range(first, first + count)]
