"""The line number of each key in a TOML text, which no TOML library gives.

The text has been through tomllib, so this scanner assumes that it is valid.
"""

import re
from typing import NamedTuple

from tacship.core.errors import Location
from tacship.core.names import slug

_QUOTED = r""""(?:[^"\\]|\\.)*+"|'[^']*+'"""
_LONG_QUOTED = r'"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}' + r"|'''.*?'{3,5}"
_GAP = re.compile(r"(?:\s|#.*)*+")
_KEY = re.compile(rf"[\w-]+|{_QUOTED}")
_PLAIN_VALUE = re.compile(rf"{_LONG_QUOTED}|{_QUOTED}|[^,\]}}#\n]+", re.S)


class _Place(NamedTuple):
    """Where a key or a list's item is first mentioned, and what is inside it."""

    offset: int
    inside: dict[str | int, "_Place"]

    def enter(self, step: str | int, offset: int) -> "_Place":
        return self.inside.setdefault(step, _Place(offset, {}))

    @property
    def latest(self) -> "_Place":
        """A heading such as [enemies.skills] means the last of the [[enemies]] so far."""
        return self.inside.get(len(self.inside) - 1, self)


class Lines:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        table = self._top = _Place(0, {})
        while self._skip_gap() < len(text):
            if self._take("[["):
                entries = self._key(self._top)
                table = entries.enter(len(entries.inside), self._at)
                self._take("]]")
            elif self._take("["):
                table = self._key(self._top)
                self._take("]")
            else:
                self._pair(table)

    def of(self, location: Location) -> int:
        """Return the line of a location, or of as much of it as the text holds."""
        place = self._top
        for step in location:
            inner = place.inside.get(slug(step) if isinstance(step, str) else step)
            # A list of one may be typed without its brackets.
            if inner is None and step != 0:
                break
            place = inner or place
        return self._text.count("\n", 0, place.offset) + 1

    def _read(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self._text, self._at)
        assert match, "tomllib took this text for TOML"
        self._at = match.end()
        return match[0]

    def _skip_gap(self) -> int:
        self._read(_GAP)
        return self._at

    def _take(self, token: str) -> bool:
        found = self._text.startswith(token, self._skip_gap())
        if found:
            self._at += len(token)
        return found

    def _key(self, place: _Place) -> _Place:
        while True:
            start = self._skip_gap()
            place = place.latest.enter(slug(self._read(_KEY)), start)
            if not self._take("."):
                return place

    def _pair(self, table: _Place) -> None:
        place = self._key(table)
        self._take("=")
        self._value(place)

    def _value(self, place: _Place) -> None:
        if self._take("["):
            while not self._take("]"):
                self._value(place.enter(len(place.inside), self._at))
                self._take(",")
        elif self._take("{"):
            while not self._take("}"):
                self._pair(place)
                self._take(",")
        else:
            self._read(_PLAIN_VALUE)
