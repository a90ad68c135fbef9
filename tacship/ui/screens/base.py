"""What a screen must do, and what it may ask of the app."""

from abc import ABC, abstractmethod
from typing import Protocol

from tacship.ui.editor import Key
from tacship.ui.rows import Row


class Screen(ABC):
    #: Something to tell the GM, until the next key.
    notice: tuple[str, str] | None = None

    @abstractmethod
    def paint(self, width: int, height: int) -> list[Row]:
        """Return exactly `height` rows, each exactly `width` wide."""

    @abstractmethod
    def press(self, key: Key) -> None: ...

    @abstractmethod
    def paste(self, text: str) -> None: ...

    @abstractmethod
    def click(self, x: int, y: int) -> None: ...

    @abstractmethod
    def scroll(self, x: int, y: int, rows: int) -> None: ...

    def close(self) -> None:  # noqa: B027 - most screens hold nothing.
        """Let go of whatever it has open."""


class Host(Protocol):
    def show(self, screen: Screen) -> None:
        """Put a screen over the current one."""

    def back(self) -> None: ...

    def switch_to(self, screen: Screen) -> None:
        """Close every screen, and show this one."""

    def go_home(self) -> None: ...

    def switch_theme(self) -> None: ...

    def leave(self) -> None: ...
