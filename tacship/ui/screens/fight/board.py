"""The widget that shows a fight's panes, with which of them is focused, enlarged or scrolled."""

from collections.abc import Callable
from dataclasses import dataclass

from textual import events
from textual.message import Message

from tacship.core.runner import Result
from tacship.core.views.models import View
from tacship.ui.board import layout
from tacship.ui.board.frame import Band, Box, Placed, box_at, framed
from tacship.ui.board.panes import announcement, bars, goals, roster
from tacship.ui.board.rows import Row
from tacship.ui.board.scrolling import Painted, Size, Spot
from tacship.ui.screens.fight.announcing import OUTCOME, announced
from tacship.ui.widgets.canvas import ScrollingCanvas, require_room
from tacship.ui.widgets.flash import Flash

#: The rows kept under the frame for the preview, or for the log on a small screen.
_ROWS_BELOW = 2
#: The rows that an announcement must leave for all the panes to show, or for the maps alone.
_LEAST_FOR_PANES, _LEAST_FOR_STAGE = 11, 6
#: The rows that a preview keeps, however long the outcome above it is.
_LEAST_FOR_PREVIEW = 6
_PAGE = 8
_GOALS = "goals"


def _cut_to(rows: list[Row], most: int) -> list[Row]:
    most = max(most, _LEAST_FOR_PREVIEW)
    if len(rows) <= most:
        return rows
    return [*rows[: most - 1], ((f" … and {len(rows) - most + 1} more lines", "dim"),)]


class Board(ScrollingCanvas):
    @dataclass
    class Clicked(Message):
        spot: Spot

    class GoalsClicked(Message):
        pass

    def __init__(
        self, state: Callable[[], layout.PaneState], below: Callable[[Size, bool], list[Row]]
    ) -> None:
        """`below` paints the rows under the frame, given their size and whether the log is one."""
        super().__init__(self._paint_board)
        self._state, self._below = state, below
        self.pane, self.zoomed = layout.ROSTER, False
        self.scrolls: dict[str, Size] = {}
        self.flash = Flash(self)
        self._announcement: announcement.Announcement | None = None
        #: The GM has gone on playing, so the announcement keeps its first rows until the turn ends.
        self._is_cut = False
        #: Escape is then the command line's, and does not close the announcement.
        self.is_line_open = False
        self._placed: list[Placed] = []

    @property
    def is_wide(self) -> bool:
        return layout.is_wide(*self.app.size)

    @property
    def rows_below(self) -> int:
        """A tall but narrow terminal gives its extra rows to the log."""
        return _ROWS_BELOW + (0 if self.is_wide else max(self.app.size.height - 24, 0) // 3)

    @property
    def _shows_outcome(self) -> bool:
        news = self._announcement
        return news is not None and news.title == OUTCOME and not self._is_cut

    def next_pane(self, step: int) -> None:
        names = layout.pane_names(self._state().view)
        index = names.index(self.pane) if self.pane in names else 0
        self.pane = names[(index + step) % len(names)]

    def scroll_pane(self, pane: str, dx: int, dy: int) -> None:
        x, y = self.scrolls.get(pane, (0, 0))
        self.scrolls[pane] = (x + dx, y + dy)
        self.repaint()

    def draw_the_eye(self, result: Result, before: View, after: View) -> None:
        """Highlight what a command has changed, and announce what it has brought."""
        if result.verb and result.verb.name in ("undo", "decline"):
            self.flash.stop()
            self.close_announcement()
            return
        self.flash.start(before, after)
        if news := announced(result):
            # It goes after any that the GM has had no chance to read.
            unread = (*self._announcement.paragraphs, ()) if self._announcement else ()
            if not self._is_cut:
                news = news._replace(paragraphs=(*unread, *news.paragraphs))
            self._announcement, self._is_cut = news, False
        elif self._is_cut and after.active != before.active:
            self.close_announcement()

    def close_announcement(self) -> None:
        self._announcement = None

    def cut_announcement(self) -> None:
        self._is_cut = True

    def turn_page(self, step: int) -> None:
        """Scroll an announcement that does not fit, or else the focused pane, or else the log."""
        for box, area in self._placed:
            if box.name == announcement.NAME and box.painted.more:
                self.scroll_pane(box.name, 0, step * max(area.height - 1, 1))
                return
        self.scroll_pane(layout.LOG if self.pane == layout.ROSTER else self.pane, 0, step * _PAGE)

    def turn_wheel(self, event: events.MouseEvent, by: int) -> None:
        placed = box_at(self._placed, event.x, event.y)
        self.scroll_pane(placed.box.name if placed else layout.LOG, 0, by)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if placed := box_at(self._placed, event.x, event.y):
            if placed.box.name == _GOALS:
                self.post_message(self.GoalsClicked())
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
        if view.clocks or view.goals or view.events:
            size = (width, self.app.size.height)
            listed = goals.strip(view.clocks, view.goals, view.events, self.flash.moved, size)
            box = Box(_GOALS, "", "", width, Painted(listed))
            self._placed.append(Placed(box, Spot(0, len(rows), width, len(listed))))
            rows += listed
        bands = self._bands(state, width, height - len(rows) - self.rows_below)
        # The outcome's box has the last lines of the log already.
        with_log = not (wide or self._shows_outcome)
        frame, placed = framed(bands, len(rows), "Log" if with_log else "")
        self._placed += placed
        for each in placed:
            self.scrolls[each.box.name] = each.box.painted.scrolled
        under = self._below((width, self.rows_below), with_log)
        if self._shows_outcome:
            under = _cut_to(under, height - len(rows) - bands[0].height - 2)
        # A long message covers the foot of the frame.
        above = (rows + frame)[: max(height - len(under) - 1, 0)] + frame[-1:]
        return (above + under)[-height:]

    def _bands(self, state: layout.PaneState, width: int, height: int) -> list[Band]:
        if self._announcement is None:
            return layout.bands(state, width, height, wide=self.is_wide)
        needed = len(announcement.rows_of(self._announcement, width))
        rows = min(needed, max(height // 8, 1)) if self._is_cut else needed
        left = height - rows - 1
        if left >= _LEAST_FOR_PANES:
            below = layout.bands(state, width, left, wide=self.is_wide)
        elif self._is_cut:
            return layout.bands(state, width, height, wide=self.is_wide)
        elif left >= _LEAST_FOR_STAGE:
            below = [layout.stage_band(state, width, left - 2)]
        else:
            below, rows = [], height - 2
        keys = ["pgdn has the rest"] if needed > rows else []
        if not self.is_line_open:
            keys.append("esc closes")
        scroll = self.scrolls.get(announcement.NAME, (0, 0))[1]
        return [
            announcement.band(self._announcement, (width, rows), scroll, ", ".join(keys)),
            *below,
        ]
