"""The builder's maps, and what the mouse does on them."""

from dataclasses import dataclass

from textual import events
from textual.message import Message

from tacship.core.views.models import Card, View
from tacship.kits.grid.geometry import Square
from tacship.ui.board import layout
from tacship.ui.board.frame import Placed, box_at, framed
from tacship.ui.board.rows import Row
from tacship.ui.board.scrolling import Size
from tacship.ui.widgets.canvas import ScrollingCanvas, require_room

#: The rows of the screen that are neither in the maps nor in the panes under them.
_OTHER_ROWS = 6


class Maps(ScrollingCanvas):
    @dataclass
    class Clicked(Message):
        who: str

    @dataclass
    class Dropped(Message):
        #: Whose token was dragged, or None if an empty square was clicked.
        who: str | None
        map_kind: str
        square: Square

    def __init__(self) -> None:
        super().__init__(self._paint_maps)
        self._view: View | None = None
        self._selected: str | None = None
        self._scrolls: dict[str, Size] = {}
        self._placed: list[Placed] = []
        #: The token and the square under the last press of the button.
        self._pressed: tuple[str | None, Square | None] = None, None
        self._last_clicked: str | None = None

    def show(self, view: View | None, selected: str | None) -> None:
        if selected != self._selected:
            self._scrolls = {}
        self._view, self._selected = view, selected
        width, height = self.app.size
        rows = layout.stage_height(view, width, height - _OTHER_ROWS) + 2 if view else 0
        self.styles.height = max(rows, 0)
        self.repaint()

    def _paint_maps(self, width: int, height: int) -> list[Row]:
        self._placed = []
        require_room(*self.app.size)
        if self._view is None:
            return []
        state = layout.PaneState(self._view, self._selected, scrolls=self._scrolls)
        rows, self._placed = framed([layout.stage_band(state, width, height - 2)], 0)
        self._scrolls = {each.box.name: each.box.painted.scrolled for each in self._placed}
        return rows

    def _under(self, event: events.MouseEvent) -> tuple[str | None, Square | None]:
        if placed := box_at(self._placed, event.x, event.y):
            return placed.who_at(event.x, event.y), placed.square_at(event.x, event.y)
        return None, None

    def turn_wheel(self, event: events.MouseEvent, by: int) -> None:
        if placed := box_at(self._placed, event.x, event.y):
            x, y = self._scrolls[placed.box.name]
            self._scrolls[placed.box.name] = (x + by, y) if event.shift else (x, y + by)
            self.repaint()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        # Nothing changes until the release, since the maps shift to follow the selection.
        self._pressed = self._under(event)

    def on_click(self, event: events.Click) -> None:
        """Textual sends this at the end of a drag too."""
        who, start = self._pressed
        placed, (now_under, end) = box_at(self._placed, event.x, event.y), self._under(event)
        if placed is None or self._view is None or event.button != 1:
            return
        is_drag = start != end and (who is None or who != now_under)
        if event.chain > 1 and not is_drag:
            # The first click may have shifted the map, so this one means what that one did.
            if self._last_clicked:
                self.post_message(self.Clicked(self._last_clicked))
            return
        self._last_clicked = None if is_drag else who
        panel = self._view.stage[int(placed.box.name)]
        if self._last_clicked:
            self.post_message(self.Clicked(self._last_clicked))
        elif end and not isinstance(panel, Card):
            self.post_message(self.Dropped(who, panel.kind, end))
