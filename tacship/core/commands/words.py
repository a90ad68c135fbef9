"""Splitting a command line into words, and Words, the cursor that verbs read them with.

Words records what a verb asks for at the word being typed, which gives the completions.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from tacship.core import limits
from tacship.core.dice.expressions import is_dice
from tacship.core.errors import Refusal, unknown
from tacship.core.models import CONTROL
from tacship.core.names import (
    DASHES,
    folded,
    listing,
    matching,
    most_words,
    slug,
    spelled,
    starting_with,
)

T = TypeVar("T")

_WORD = re.compile(r'["“”„]([^"“”]*)["“”]?[,;.?]*|([^\s"“”„:]+)|:')
_NUMBER = re.compile(r"[+-]?\d+", re.ASCII)
_KEYWORD_AND_NUMBER = re.compile(r"([a-z_-]*[a-z])=?([+-]?\d+)", re.ASCII)
#: A slug drops commas, so without this check `raider 1,2` would match Raider 12.
_NUMBERS_RUN_TOGETHER = re.compile(r"\d+(,\d{1,2})+")
_PUNCTUATION = ",;.?"
_AS_MINUS = str.maketrans(dict.fromkeys(DASHES, "-"))
#: A name of the greatest length, in words of one letter.
_MOST_WORDS_IN_A_NAME = limits.NAME // 2


class Word(NamedTuple):
    text: str
    start: int = 0
    quoted: bool = False
    #: The punctuation that followed it. It matters only in names and lists of them.
    punctuation: str = ""
    #: The words that were typed, if this is a name of several.
    parts: tuple["Word", ...] = ()

    @property
    def keyword(self) -> str:
        """The word as a keyword. Quotes always mean a name."""
        return "" if self.quoted else self.text.lower()

    @property
    def is_number(self) -> bool:
        return _NUMBER.fullmatch(self.keyword) is not None

    @property
    def is_signed(self) -> bool:
        return self.keyword.startswith(("+", "-"))

    @property
    def is_amount(self) -> bool:
        return is_dice(self.keyword)

    @property
    def as_name(self) -> str:
        return self.text + self.punctuation

    @property
    def stem(self) -> str:
        """For a name whose last word is a number, the words before that: raider, of raider 2."""
        numbered = self.parts and self.parts[-1].is_number
        return joined(self.parts[:-1]).as_name if numbered else ""


def checked_line(line: str) -> str:
    """Return a command or a reply without tabs. Refuse a long one, or control characters."""
    if len(line) > limits.LINE:
        raise Refusal(f"The limit for a command is {limits.LINE:,} characters")
    line = line.replace("\t", " ")
    if CONTROL.search(line):
        raise Refusal("A command cannot hold control characters")
    return line


def split(line: str) -> list[Word]:
    """Split a line into words. An amount with spaces in it, such as 2d6 + 3, is one word."""
    words: list[Word] = []
    for match in _WORD.finditer(line):
        if match[1] is not None:
            words.append(Word(match[1], match.start(), quoted=True))
            continue
        text = match[0].rstrip(_PUNCTUATION) or match[0]
        word = Word(_with_plain_signs(text), match.start(), punctuation=match[0][len(text) :])
        if words and _are_one_amount(words[-1], word):
            word = _summed(words.pop(), word)
        words.append(word)
    return words


def _with_plain_signs(text: str) -> str:
    """Turn dashes beside a number into minus signs. Dashes in a name are left alone."""
    plain = text.translate(_AS_MINUS)
    has_number = is_dice(plain.removesuffix("-")) or _KEYWORD_AND_NUMBER.fullmatch(plain.lower())
    return plain if plain == "-" or has_number else text


def _are_one_amount(left: Word, right: Word) -> bool:
    """Say whether two words are one amount wherever they stand.

    `2 +3` is not, since the 2 may end a name. `first_amount` joins those.
    """
    if left.punctuation or left.quoted:
        return False
    if left.text.endswith(("+", "-")):
        return is_dice(left.text + right.text)
    if right.text in ("+", "-"):
        return left.is_amount
    return right.is_signed and left.is_amount and not left.is_number and right.is_amount


def _summed(left: Word, right: Word) -> Word:
    return right._replace(text=left.text + right.text, start=left.start)


def first_amount(words: Sequence[Word]) -> tuple[Word, int]:
    """Join the first word to the signed terms after it. Return it and the words used."""
    amount, length = words[0], 1
    for word in words[1:]:
        if amount.punctuation or not (word.is_signed and word.is_amount):
            break
        amount, length = _summed(amount, word), length + 1
    return amount, length


def joined(words: Sequence[Word]) -> Word:
    """Join several words into one Word, which keeps them as its `parts`."""
    if len(words) == 1:
        return words[0]
    parts = tuple(part for word in words for part in word.parts or (word,))
    text = " ".join([*(word.as_name for word in words[:-1]), words[-1].text])
    return Word(text, words[0].start, punctuation=words[-1].punctuation, parts=parts)


def _name_prefixes(words: Sequence[Word]) -> list[Word]:
    """Return the first word, the first two joined, and so on, while they could be one name."""
    prefixes = list(words[:1])
    for before, word in pairwise(words[:_MOST_WORDS_IN_A_NAME]):
        set_apart = before.quoted or before.punctuation in (",", ";")
        if word.is_amount and (word.is_signed or set_apart):
            break
        if (before.quoted and word.quoted) or _NUMBERS_RUN_TOGETHER.fullmatch(word.keyword):
            break
        prefixes.append(joined([prefixes[-1], word]))
    return prefixes


def _spelled_by(word: Word, names: Collection[str]) -> list[str]:
    """Return the names that a word spells in full. A number or a trailing colon spells none."""
    if word.is_number or word.text.endswith(" :"):
        return []
    return spelled(slug(word.as_name), names)


def whole_name_length(words: Sequence[Word], names: Collection[str]) -> int:
    """Return the most leading words that spell one of these slugs in full, or 0."""
    most = most_words(tuple(names))
    # Twice as many, since a colon or a dash is a word of the line and none of the slug.
    for length, prefix in reversed(list(enumerate(_name_prefixes(words[: 2 * most]), 1))):
        if _spelled_by(prefix, names):
            return length
    return 0


def name_length(words: Sequence[Word], names: Collection[str]) -> int:
    """Return how many leading words make up a name, even a shortened one such as `rai 2`."""
    length = whole_name_length(words, names)
    if length or words[0].is_number:
        return length or 1
    length = 1
    for prefix in _name_prefixes(words)[1:]:
        typed = slug(prefix.text)
        # Only whole words extend a name, since a partial one may start the next argument.
        inside = any(f"-{folded(typed)}-" in f"-{folded(name)}-" for name in names)
        if not inside and not (prefix.stem and matching(typed, names)):
            break
        length += 1
    return length


def with_names_joined(words: Sequence[Word], names: Collection[str]) -> list[Word]:
    """Make one word of each run of words that spells one of these slugs whole."""
    openings = {folded(name).partition("-")[0] for name in names}
    found, at = [], 0
    while at < len(words):
        length = 1
        if folded(slug(words[at].text)).partition("-")[0] in openings:
            length = whole_name_length(words[at : at + _MOST_WORDS_IN_A_NAME], names) or 1
        found.append(joined(words[at : at + length]))
        at += length
    return found


def is_option(word: Word, options: Collection[str]) -> bool:
    """Say whether a word is one of these keywords, with or without a number against it."""
    glued = _KEYWORD_AND_NUMBER.fullmatch(word.keyword)
    return word.keyword in options or (glued is not None and glued[1] in options)


def read_number(text: str, what: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
    text = text.translate(_AS_MINUS).rstrip(_PUNCTUATION) or text
    if not _NUMBER.fullmatch(text):
        raise Refusal(f"'{text:.40}' is not a whole number, as {what} must be")
    if not low <= int(text) <= high:
        raise Refusal(f"The limit for {what} is {low:,} to {high:,}")
    return int(text)


def find(typed: str, names: Collection[str]) -> str | None:
    """Return the one slug that a word means, if any. An ambiguous word is refused."""
    found = matching(slug(typed), names) if typed.strip() else []
    if len(found) > 1:
        raise Refusal(f"'{typed}' could be {listing(found)}")
    return found[0] if found else None


class IncompleteLine(Refusal):
    """The line stops before something that the verb needs."""


class Words:
    def __init__(self, line: str) -> None:
        self.line = line
        self.words = split(line)
        self.index = 0
        self.completions: list[str] = []
        #: The field of a stat block whose value is being typed, if one is.
        self.field = ""
        typing = bool(self.words) and line[-1] != ":" and not line[-1].isspace()
        self._typing_at = len(self.words) - typing
        #: The unfinished word at the end of the line.
        self.typing = self.words[-1] if typing else Word("", len(line))

    def __bool__(self) -> bool:
        return self.index < len(self.words)

    @property
    def at_typing(self) -> bool:
        return self.index == self._typing_at

    def peek(self, ahead: int = 0) -> Word | None:
        index = self.index + ahead
        return self.words[index] if index < len(self.words) else None

    def ahead(self) -> list[Word]:
        return self.words[self.index :]

    def replace(self, at: int, count: int, new: Sequence[Word]) -> None:
        """Put other words in the place of some, and keep track of the one being typed."""
        if self._typing_at >= at + count:
            self._typing_at += len(new) - count
        elif self._typing_at >= at and new:
            self._typing_at = at + len(new) - 1
            self.typing = new[-1]
        self.words[at : at + count] = new

    def join(self, count: int) -> None:
        """Make one name of so many words at the cursor."""
        if count > 1:
            self.replace(self.index, count, [joined(self.ahead()[:count])])

    def join_names(self, names: Collection[str]) -> None:
        """Make one word of each of these names that the rest of the line spells whole."""
        ahead = self.ahead()
        found = with_names_joined(ahead, names)
        if len(found) < len(ahead):
            self.replace(self.index, len(ahead), found)

    def separate(self) -> None:
        """Split the joined name at the cursor back into its words."""
        word = self.peek()
        if word and word.parts:
            self.replace(self.index, 1, word.parts)

    def cut_number(self) -> None:
        """Split the number off the end of the joined name at the cursor."""
        word = self.words[self.index]
        stem = Word(word.stem, word.start, quoted=True)
        self.replace(self.index, 1, [stem, word.parts[-1]])

    def take(self, what: str) -> Word:
        if not self:
            raise IncompleteLine(f"Give {what}")
        self.index += 1
        return self.words[self.index - 1]

    def offer(self, options: Iterable[str]) -> None:
        """Add the matching options to the completions, if the cursor is on the word being typed."""
        if self.at_typing:
            fitting = starting_with(slug(self.typing.text), options)
            self.completions = list(dict.fromkeys([*self.completions, *fitting]))

    def keyword(self, *options: str) -> str | None:
        """Take the next word if it is one of these, typed whole."""
        self.offer(options)
        word = self.peek()
        if word is None or word.keyword not in options:
            return None
        self.index += 1
        return word.keyword

    def option(self, *options: str) -> str | None:
        """Take a keyword that has a number after it, with or without a space: rounds 2, rounds2."""
        self.unglue(options)
        return self.keyword(*options)

    def unglue(self, options: Collection[str]) -> None:
        """Split the word at the cursor if it is one of these keywords with a number attached."""
        word = self.peek()
        glued = _KEYWORD_AND_NUMBER.fullmatch(word.keyword) if word else None
        if word and glued and glued[1] in options:
            number = Word(glued[2], word.start + glued.start(2))
            self.replace(self.index, 1, [Word(glued[1], word.start), number])

    def one_of(self, what: str, options: Iterable[str]) -> str:
        return self.name(what, {option: option for option in options})

    def maybe_number(
        self, what: str, low: int = -limits.NUMBER, high: int = limits.NUMBER
    ) -> int | None:
        word = self.peek()
        return self.number(what, low, high) if word and word.is_number else None

    def number(self, what: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
        return read_number(self.take(what).text, what, low, high)

    def amount(self, what: str) -> Word:
        """Take a number or dice, however it is spaced."""
        word, after = self.take(what), self.peek()
        if word.is_number and after and after.is_amount and after.keyword.startswith("d"):
            word = _summed(word, self.take(what))
        amount, length = first_amount([word, *self.ahead()])
        self.index += length - 1
        return amount

    def whole_name(self, candidates: Mapping[str, T]) -> T | None:
        """Take a name typed in full, in however many words."""
        self.offer(candidates)
        length = whole_name_length(self.ahead(), candidates)
        return self._take_name(length, candidates) if length else None

    def maybe_name(self, candidates: Mapping[str, T]) -> T | None:
        """Take the next words if they name one of the candidates, which are keyed by slug."""
        whole = self.whole_name(candidates)
        word = self.peek()
        if whole is not None or word is None or word.is_number:
            return whole
        return self._take_name(1, candidates)

    def _take_name(self, length: int, candidates: Mapping[str, T]) -> T | None:
        key = find(joined(self.ahead()[:length]).as_name, candidates)
        if key is None:
            return None
        self.index += length
        return candidates[key]

    def name(self, what: str, candidates: Mapping[str, T]) -> T:
        found = self.maybe_name(candidates)
        if found is None:
            raise unknown(self.take(f"the {what}").text, what, candidates)
        return found

    def rest(self) -> list[Word]:
        remaining = self.ahead()
        self.index = len(self.words)
        return remaining

    def rest_as_typed(self) -> str:
        remaining = self.rest()
        return self.line[remaining[0].start :].strip() if remaining else ""

    def cut_at(self, keyword: str) -> list[list[Word]]:
        """Remove each clause that begins with a keyword, and return their words."""
        clauses: list[list[Word]] = [[]]
        for word in self.ahead():
            if word.keyword == keyword:
                clauses.append([])
            else:
                clauses[-1].append(word)
        self.words[self.index :] = clauses[0]
        return clauses[1:]

    def finish(self) -> None:
        if word := self.peek():
            raise Refusal(f"Did not expect '{word.text:.40}' there")
