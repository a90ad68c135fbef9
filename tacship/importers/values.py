"""Cleaning up imported text, and reading numbers, lists and JSON values leniently."""

import re
import unicodedata
from functools import lru_cache

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.models import printable

#: No real stat block comes near these, and they bound the work done on one entry.
LONGEST_TEXT = 20_000
LONGEST_LIST = 200

_PLAIN = {
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"),
    **dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", ""),
    **dict.fromkeys("\u00a0\u2007\u2009\u202f", " "),
    **{"\ufb00": "ff", "\ufb01": "fi", "\ufb02": "fl", "\ufb03": "ffi", "\ufb04": "ffl"},
    "\uff0b": "+",
}
_TYPOGRAPHY = re.compile(f"[{''.join(_PLAIN)}]")
#: A line break at a soft hyphen.
#: A terminal's colours, and joiners except where they spell an emoji or a word of another script.
_UNSEEN = re.compile(
    r"(?<=[a-z])\xad\r?\n(?=[a-z])|"
    r"\x1b\[[\d;]{0,40}m|(?<![^\0-\x7f])[\u200c\u200d]|[\u200c\u200d](?![^\0-\x7f])"
)
_DASH_AS_MINUS = re.compile(r"(?<![^\W\d])\u2014(?=\d)")
_NUMBER = re.compile(r"([+-]?) ?(\d+|\d{1,3}(?:,\d{3})+)(?:\.0{1,6})?")
_LEADING_BRACKET = re.compile(r" ?\(((?:[^()]++|\([^()]*+\))*+)\)[ ,;]*")
_KEY_GAPS = re.compile(r"[\s_-]+")
_BRACKET_OR_SEPARATOR = re.compile(r"[(),;]")


def plain_text(text: str) -> str:
    """Undo typesetting: dashes for minus, special spaces and ligatures."""
    if text.isascii() and "\x1b" not in text:
        return text
    # A search for one character is many times quicker than these patterns.
    if any(mark in text for mark in "\xad\x1b\u200c\u200d"):
        text = _UNSEEN.sub("", text)
    text = _TYPOGRAPHY.sub(lambda found: _PLAIN[found[0]], text)
    return _DASH_AS_MINUS.sub("-", text) if "\u2014" in text else text


def one_line(text: str) -> str:
    """Collapse text to one line that is safe to print."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return printable(" ".join(unicodedata.normalize("NFC", plain_text(text)).split()))


def excerpt(text: str, most: int = 80) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _whole_number(value: object) -> int | None:
    if type(value) is int:
        return value
    if isinstance(value, str) and (match := _NUMBER.fullmatch(one_line(value[:100]))):
        return int(match[1] + match[2].replace(",", ""))
    return int(value) if isinstance(value, float) and value.is_integer() else None


def split_list(text: str) -> list[str]:
    """Split at the commas and semicolons that are outside brackets."""
    if not text:
        return []
    pieces, start, depth = [], 0, 0
    for found in _BRACKET_OR_SEPARATOR.finditer(text):
        if found[0] in "()":
            depth = depth + 1 if found[0] == "(" else max(depth - 1, 0)
        elif not depth:
            pieces.append(text[start : found.start()])
            start = found.end()
    pieces.append(text[start:])
    return bounded([piece.strip(" .") for piece in pieces if piece.strip(" .")])


def leading_bracket(text: str) -> tuple[str, str]:
    """Split "(agile, tech), Damage 1d6" into what is in its first brackets and what follows."""
    match = _LEADING_BRACKET.match(text)
    return (match[1], text[match.end() :]) if match else ("", text.strip())


def bounded(items: list[str]) -> list[str]:
    """Return the items, or refuse them if there are too many."""
    _check_length(len(items), LONGEST_LIST)
    return items


def _check_length(length: int, most: int) -> None:
    if length > most:
        raise Refusal(f"the limit for a list is {most:,} items")


@lru_cache(maxsize=4096)
def _fold(key: str) -> str:
    return _KEY_GAPS.sub("", plain_text(key)).lower()


class Node:
    """A JSON value. Asking for what is absent, or of another type, gives nothing and no error."""

    def __init__(self, value: object = None) -> None:
        self.value = value
        self._folded: dict[str, object] | None = None

    def _by_key(self) -> dict[str, object]:
        if self._folded is None:
            pairs = self.value.items() if isinstance(self.value, dict) else ()
            self._folded = {_fold(key): value for key, value in pairs}
        return self._folded

    def __getitem__(self, path: str) -> "Node":
        """Follow keys joined by dots, whatever their letter case and spaces."""
        if isinstance(self.value, dict) and path in self.value and "." not in path:
            return Node(self.value[path])
        node = self
        for key in path.split("."):
            if isinstance(node.value, dict) and key in node.value:
                node = Node(node.value[key])
            else:
                node = Node(node._by_key().get(_fold(key)))
        return node

    def __contains__(self, key: str) -> bool:
        return _fold(key) in self._by_key()

    def __bool__(self) -> bool:
        """Whether it holds anything. Zero counts as a value."""
        return self.value not in (None, "", [], {})

    def each(self, most: int = LONGEST_LIST) -> list["Node"]:
        """A list's items. A lone value stands for a list of one."""
        if not isinstance(self.value, list):
            return [self] if self else []
        _check_length(len(self.value), most)
        return [Node(item) for item in self.value]

    def pairs(self) -> list[tuple[str, "Node"]]:
        table = self.value if isinstance(self.value, dict) else {}
        _check_length(len(table), LONGEST_LIST)
        return [(Node(key).word, Node(value)) for key, value in table.items()]

    @property
    def text(self) -> str:
        if isinstance(self.value, str):
            if len(self.value) > LONGEST_TEXT:
                raise Refusal(f"the limit for one piece of text is {LONGEST_TEXT:,} characters")
            return one_line(self.value)
        return "" if self.number is None else str(self.number)

    @property
    def word(self) -> str:
        return self.text.lower()

    @property
    def words(self) -> list[str]:
        """The lower-case items of a list, or of one string with commas."""
        return bounded([word for item in self.each() for word in split_list(item.word)])

    @property
    def number(self) -> int | None:
        number = _whole_number(self.value)
        return None if abs(number or 0) > limits.NUMBER else number

    @property
    def is_too_large(self) -> bool:
        return abs(_whole_number(self.value) or 0) > limits.NUMBER

    @property
    def is_true(self) -> bool:
        return self.value is True or self.word in ("true", "yes", "1")
