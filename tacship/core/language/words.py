"""A cursor over the words of a command.

Whatever a verb asks for at the word being typed is noted, so completion needs no second grammar.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import takewhile
from typing import NamedTuple, TypeVar

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.model import CONTROL
from tacship.core.names import begins, listing, matching, slug, suggest

T = TypeVar("T")

_WORD = re.compile(r'["“]([^"”]*)["”]?|([^\s"“:]+)|:')
_NUMBER = re.compile(r"[+-]?\d+", re.ASCII)
_LONGEST_NAME = 6


class Word(NamedTuple):
    text: str
    start: int = 0
    quoted: bool = False

    @property
    def keyword(self) -> str:
        """The word as a keyword. Quotes always mean a name."""
        return "" if self.quoted else self.text.lower()

    @property
    def is_number(self) -> bool:
        return _NUMBER.fullmatch(self.keyword) is not None


def vetted_line(line: str) -> str:
    """A command or a reply, once it is known to be fit to read and to show."""
    if len(line) > limits.LINE:
        raise Refusal(f"The limit for a command is {limits.LINE:,} characters")
    line = line.replace("\t", " ")
    if CONTROL.search(line):
        raise Refusal("A command cannot hold control characters")
    return line


def split(line: str) -> list[Word]:
    return [
        Word(match[0] if match[1] is None else match[1], match.start(), match[1] is not None)
        for match in _WORD.finditer(line)
    ]


def read_number(text: str, what: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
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


def unknown(typed: str, what: str, names: Collection[str]) -> Refusal:
    hint = suggest(slug(typed), names) or (f"; try {listing(names)}" if names else "")
    return Refusal(f"No {what} called '{typed:.80}'{hint}")


class Unfinished(Refusal):
    """The line stops before something that the verb needs."""


class Words:
    def __init__(self, line: str) -> None:
        self.line = line
        self.words = split(line)
        self.index = 0
        self.completions: list[str] = []
        typing = bool(self.words) and line[-1] not in " :"
        self._typing_at = len(self.words) - typing
        #: The unfinished word at the end of the line.
        self.typing = self.words[-1] if typing else Word("", len(line))

    def __bool__(self) -> bool:
        return self.index < len(self.words)

    def peek(self, ahead: int = 0) -> Word | None:
        index = self.index + ahead
        return self.words[index] if index < len(self.words) else None

    def take(self, what: str) -> Word:
        if not self:
            raise Unfinished(f"Give {what}")
        self.index += 1
        return self.words[self.index - 1]

    def offer(self, options: Iterable[str]) -> None:
        """Note what would fit at the cursor."""
        if self.index == self._typing_at:
            typed = slug(self.typing.text)
            fitting = (option for option in options if begins(typed, slug(option)))
            self.completions = list(dict.fromkeys([*self.completions, *fitting]))

    def keyword(self, *options: str) -> str | None:
        """Take the next word if it is one of these, typed whole."""
        self.offer(options)
        word = self.peek()
        if word is None or word.keyword not in options:
            return None
        self.index += 1
        return word.keyword

    def one_of(self, what: str, options: Iterable[str]) -> str:
        return self.name(what, {option: option for option in options})

    def maybe_number(
        self, what: str, low: int = -limits.NUMBER, high: int = limits.NUMBER
    ) -> int | None:
        word = self.peek()
        return self.number(what, low, high) if word and word.is_number else None

    def number(self, what: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
        return read_number(self.take(what).text, what, low, high)

    def whole_name(self, candidates: Mapping[str, T]) -> T | None:
        """Take a name typed in full. Its words need no quotes, unless one is a number."""
        self.offer(candidates)
        ahead = self.words[self.index : self.index + _LONGEST_NAME]
        run = [w.text for w in takewhile(lambda w: not w.is_number and w.keyword != ":", ahead)]
        for length in range(len(run), 0, -1):
            if (key := slug(" ".join(run[:length]))) in candidates:
                self.index += length
                return candidates[key]
        return None

    def maybe_name(self, candidates: Mapping[str, T]) -> T | None:
        """Take the next word if it names one of the candidates, which are keyed by slug."""
        whole = self.whole_name(candidates)
        word = self.peek()
        if whole is not None or word is None or word.is_number:
            return whole
        key = find(word.text, candidates)
        if key is None:
            return None
        self.index += 1
        return candidates[key]

    def name(self, what: str, candidates: Mapping[str, T]) -> T:
        found = self.maybe_name(candidates)
        if found is None:
            raise unknown(self.take(f"the {what}").text, what, candidates)
        return found

    def rest(self) -> list[Word]:
        remaining = self.words[self.index :]
        self.index = len(self.words)
        return remaining

    def rest_as_typed(self) -> str:
        remaining = self.rest()
        return self.line[remaining[0].start :].strip() if remaining else ""

    def cut_at(self, keyword: str) -> list[list[Word]]:
        """Remove each clause that begins with a keyword, and return their words."""
        clauses: list[list[Word]] = [[]]
        for word in self.words[self.index :]:
            if word.keyword == keyword:
                clauses.append([])
            else:
                clauses[-1].append(word)
        self.words[self.index :] = clauses[0]
        return clauses[1:]

    def finish(self) -> None:
        if word := self.peek():
            raise Refusal(f"Did not expect '{word.text:.40}' there")
