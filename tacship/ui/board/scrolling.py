"""The visible part of a pane: its rows, its clickable spots, and how it scrolls."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tacship.ui.board.rows import Row

#: Columns and rows: the size of a pane, or how far it is scrolled.
Size = tuple[int, int]


class Spot(NamedTuple):
    """A clickable rectangle."""

    x: int
    y: int
    width: int
    height: int
    #: A combatant to select, or a line to start typing.
    who: str | None = None
    line: str | None = None

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class Ruler(NamedTuple):
    """Which of a map's columns, or rows, is drawn at each of a pane's."""

    #: Where in the pane the first of `numbers` is.
    start: int = 0
    numbers: Sequence[int | None] = ()

    def read(self, at: int) -> int | None:
        return self.numbers[at - self.start] if 0 <= at - self.start < len(self.numbers) else None


class Painted(NamedTuple):
    """The visible rows of a pane, and what can be clicked in them."""

    rows: Sequence[Row]
    spots: Sequence[Spot] = ()
    #: Arrows toward whatever did not fit.
    more: str = ""
    #: The scroll offset that was asked for, limited to the content.
    scrolled: Size = (0, 0)
    #: A title to use in place of the panel's own.
    title: str = ""
    #: For a map: its rulers across and down.
    rulers: tuple[Ruler, Ruler] = (Ruler(), Ruler())


def scroll_arrows(start: int, shown: int, total: int, arrows: str = "↑↓") -> str:
    """Return the first arrow if items are hidden before `start`, and the second if any follow."""
    before = arrows[0] if start > 0 else ""
    return before + arrows[1] if start + shown < total else before


def window_start(total: int, room: int, focus: int) -> int:
    """Return the first index to show, so that item `focus` is near the middle."""
    return max(min(focus - room // 2, total - room), 0)


def scrolled(rows: Sequence[Row], spots: Iterable[Spot], height: int, top: int, by: int) -> Painted:
    """Return the `height` rows that start at `top + by`, kept within the content."""
    start = max(min(top + by, len(rows) - height), 0)
    more = scroll_arrows(start, height, len(rows))
    seen = [spot._replace(y=spot.y - start) for spot in spots if 0 <= spot.y - start < height]
    return Painted(rows[start : start + height], seen, more, (0, start - top))
