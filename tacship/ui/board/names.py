"""Shortening a name to the room that there is for it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rich.cells import cell_len, set_cell_size

from tacship.ui.board.rows import simplify_emoji

#: A shortened name neither starts nor ends with one of these.
_SMALL_WORDS = frozenset(
    {"a", "an", "the", "of", "and", "in", "on", "at", "to", "de", "du", "la", "le", "van", "von"}
)
#: Before a name, one of these is the first thing to go.
_TITLES = frozenset(
    {"admiral", "captain", "commander", "lieutenant", "sergeant", "ensign", "chief", "doctor", "dr"}
    | {"professor", "lady", "lord", "sir", "dame", "brother", "sister", "father", "mother"}
)
_NUMBERED = re.compile(r"(.*\S) (\d+)")
#: A word is cut between a consonant and a vowel, as abbreviations are: Dreadw., Cutthr.
_CUTS = re.compile(r"(?<=[^\W\daeiouy])(?=[aeiouy])")
#: Fewer cells of a word than this say nothing.
_SHORTEST_STUB = 4


def split_number(name: str) -> tuple[str, str]:
    """Return "Raider" and "2" for "Raider 2". The number is empty if the name has none."""
    parts = _NUMBERED.fullmatch(name)
    return (parts[1], parts[2]) if parts else (name, "")


def main_words(name: str) -> list[str]:
    """Return a name's words, without the likes of "the" and "of" unless it has no others."""
    words = name.split()
    return [word for word in words if word.lower() not in _SMALL_WORDS] or words


def start_of(text: str, width: int) -> str:
    """Return as much of the start of some text as fits."""
    return set_cell_size(text, width).rstrip()


@lru_cache(maxsize=32)
def name_set(names: tuple[str, ...]) -> frozenset[str]:
    """Return the same object for the same names, which makes it quick as part of a cache's key."""
    return frozenset(names)


def shortened(name: str, width: int, among: frozenset[str] = frozenset()) -> str:
    """Return the fullest form of a name that fits, or "" if none that fits would mean anything.

    A final number is always kept. A form that another name in `among` has too is a last resort.
    """
    whole = simplify_emoji(name)
    return whole if cell_len(whole) <= width else _best_form(name, width, among)


@lru_cache(maxsize=1024)
def _best_form(name: str, width: int, among: frozenset[str]) -> str:
    fitting = [form for form in _forms(name) if cell_len(form) <= width]
    shared = shared_forms(among) if name in among else ()
    distinct = [form for form in fitting if form not in shared]
    return next(iter(distinct or fitting), "")


@lru_cache(maxsize=16)
def shared_forms(names: frozenset[str]) -> set[str]:
    """Return the short forms that could mean more than one of these names."""
    seen: set[str] = set()
    shared: set[str] = set()
    for name in names:
        forms = {name, *_forms(name)}
        shared |= seen & forms
        seen |= forms
    return shared


@lru_cache(maxsize=1024)
def _forms(name: str) -> tuple[str, ...]:
    """Return the short forms of a name, the best first."""
    stem, number = split_number(simplify_emoji(name))
    words = main_words(stem)
    if not words:
        return ()
    whole = _in_whole_words(stem, is_copy=bool(number))
    first, *rest = stem.split()
    if rest and first.lower().rstrip(".") in _TITLES and rest[0].lower() not in _SMALL_WORDS:
        whole, words = _in_whole_words(" ".join(rest), is_copy=bool(number)), main_words(stem)[1:]
    initials = ["".join(word[0].upper() for word in words)] if len(words) > 1 else []
    cut = list(_abbreviations(words[0]))
    if not number:
        return (*whole, *initials, *cut)
    return (
        *(f"{form} {number}" for form in whole),
        *([stem + number] if stem.isalpha() else []),
        *(f"{form} {number}" for form in (*initials, *cut)),
        *(form + number for form in (*initials, words[0][0]) if form.isalpha()),
    )


def _in_whole_words(stem: str, *, is_copy: bool) -> list[str]:
    """Drop words from the end, and then try each word alone."""
    main, words = main_words(stem), stem.split()
    words = words[words.index(main[0]) :]
    counts = range(len(words), 1, -1)
    phrases = [" ".join(words[:count]) for count in counts if words[count - 1] in main]
    if is_copy and main == words:
        # The last word says what kind of thing it is: Hull Rat 2 is Rat 2.
        return [*phrases, *reversed(main)]
    return [*phrases, main[0], *reversed(main[1:])]


def _abbreviations(word: str) -> Iterator[str]:
    stubs = [word[: cut.start()] for cut in _CUTS.finditer(word)][::-1]
    # Some words have no such place to cut, as in other scripts.
    stubs += [start_of(word, width) for width in range(cell_len(word) - 2, 0, -1)]
    return (f"{stub}." for stub in stubs if cell_len(stub) >= _SHORTEST_STUB)
