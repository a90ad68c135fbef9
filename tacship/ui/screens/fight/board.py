"""The widget that shows a fight's panes, with which of them is focused, enlarged or scrolled."""

from collections.abc import Callable
from dataclasses import dataclass

from textual import events
from textual.message import Message

from tacship.ui.board import layout
from tacship.ui.board.frame import Box, Placed, box_at, framed
from tacship.ui.board.panes import bars, roster
from tacship.ui.board.rows import Row
from tacship.ui.board.scrolling import Size, Spot
from tacship.ui.widgets.canvas import ScrollingCanvas, require_room
from tacship.ui.widgets.flash import Flash

#: The rows kept under the frame for the preview, or for the log on a small screen.
_ROWS_BELOW = 2


class Board(ScrollingCanvas):
    @dataclass
    class Clicked(Message):
        spot: Spot

    def __init__(
        self, state: Callable[[], layout.PaneState], below: Callable[[Size, bool], list[Row]]
    ) -> None:
        """`below` paints the rows under the frame, given their size and whether the log is one."""
        super().__init__(self._paint_board)
        self._state, self._below = state, below
        self.pane, self.zoomed = layout.ROSTER, False
        self.scrolls: dict[str, Size] = {}
        self.flash = Flash(self)
        self._placed: list[Placed] = []

    @property
    def is_wide(self) -> bool:
        return layout.is_wide(*self.app.size)

    @property
    def rows_below(self) -> int:
        """A tall but narrow terminal gives its extra rows to the log."""
        return _ROWS_BELOW + (0 if self.is_wide else max(self.app.size.height - 24, 0) // 3)

    def next_pane(self, step: int) -> None:
        names = layout.pane_names(self._state().view)
        index = names.index(self.pane) if self.pane in names else 0
        self.pane = names[(index + step) % len(names)]

    def scroll_pane(self, pane: str, dx: int, dy: int) -> None:
        x, y = self.scrolls.get(pane, (0, 0))
        self.scrolls[pane] = (x + dx, y + dy)
        self.repaint()

    def turn_wheel(self, event: events.MouseEvent, by: int) -> None:
        placed = box_at(self._placed, event.x, event.y)
        self.scroll_pane(placed.box.name if placed else layout.LOG, 0, by)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if placed := box_at(self._placed, event.x, event.y):
            for spot in placed.box.painted.spots:
                if spot.holds(event.x - placed.area.x, event.y - placed.area.y):
                    self.post_message(self.Clicked(spot))

    def _paint_board(self, width: int, height: int) -> list[Row]:
        require_room(*self.app.size)
        state = self._state()._replace(focus=self.pane, zoomed=self.zoomed, scrolls=self.scrolls)
        state = state._replace(flash=self.flash.showing)
        view, wide = state.view, self.is_wide
        rows, self._placed = [bars.header(view.title, view.status, width)], []
        if not wide and view.card:
            strip = roster.strip(view.roster, view.active, state.selected, width, state.flash)
            box = Box(layout.ROSTER, "", "", width, strip)
            self._placed.append(Placed(box, Spot(0, 1, width, 1)))
            rows += strip.rows
        bands = layout.bands(state, width, height - len(rows) - self.rows_below, wide=wide)
        frame, placed = framed(bands, len(rows), "" if wide else "Log")
        self._placed += placed
        for each in placed:
            self.scrolls[each.box.name] = each.box.painted.scrolled
        under = self._below((width, self.rows_below), not wide)
        # A long message covers the foot of the frame.
        above = (rows + frame)[: max(height - len(under) - 1, 0)] + frame[-1:]
        return (above + under)[-height:]
