"""The base class of screens, and the protocol through which they use the app."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from tacship.ui.board.rows import Piece, Row
from tacship.ui.keyboard import Key


class Screen:
    #: A message that is shown until the next key.
    notice: Piece | None = None
    #: Seconds between calls to `tick`, while this screen is on top.
    interval: float | None = None

    @property
    def unsaved(self) -> bool:
        """Whether it holds work that quitting would lose."""
        return False

    def tick(self) -> bool:
        """Return whether there is something new to paint."""
        return False

    def prefetch(self) -> None:
        """Called in the pause after a key, to do ahead of time what the next one may need."""

    def paint(self, width: int, height: int) -> list[Row]:
        """Return exactly `height` rows, each exactly `width` wide."""
        raise NotImplementedError

    def press(self, key: Key) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Ignored, unless the screen has somewhere to type."""

    def click(self, x: int, y: int) -> None:
        """Ignored, unless the screen has something to select."""

    def scroll(self, x: int, y: int, rows: int) -> None:
        """Ignored, unless the screen has something to scroll."""

    def close(self) -> None:
        """Release any files or processes that it holds."""


class Host(Protocol):
    def show(self, screen: Screen) -> None:
        """Put a screen over the current one."""

    @property
    def top(self) -> Screen: ...

    def close_then(self, screen: Screen, act: Callable[[], object]) -> None:
        """Remove a screen and call `act`. If that raises Refusal, put the screen back."""

    def back(self) -> None: ...

    def switch_to(self, screen: Screen) -> None:
        """Close every screen, and show this one."""

    def go_home(self, at: Path | None = None) -> None:
        """Show the home screen, with the cursor on the encounter `at` if it is listed."""

    def switch_theme(self) -> None: ...

    def leave(self) -> None:
        """Quit, asking first if that would lose any work."""
