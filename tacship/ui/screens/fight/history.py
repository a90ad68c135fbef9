"""Recalling earlier command lines."""

from collections.abc import Iterable

LENGTH = 200


class History:
    def __init__(self, earlier: Iterable[str]) -> None:
        """`earlier` has the latest line first."""
        self._lines = list(dict.fromkeys(earlier))
        #: The index of the line that is showing, or -1, and what was typed before it.
        self._recalled = -1
        self._draft = ""

    @property
    def is_recalling(self) -> bool:
        return self._recalled >= 0

    def add(self, line: str) -> None:
        self._lines = list(dict.fromkeys([line.strip(), *self._lines]))[:LENGTH]

    def stop_recalling(self) -> None:
        self._recalled = -1

    def recall(self, showing: str, step: int) -> str:
        """Step through the earlier lines that start with what was typed, and return the next."""
        if not self.is_recalling:
            self._draft = showing
        earlier = [line for line in self._lines if line.startswith(self._draft.strip())]
        self._recalled = max(min(self._recalled + step, len(earlier) - 1), -1)
        return earlier[self._recalled] if self.is_recalling else self._draft
