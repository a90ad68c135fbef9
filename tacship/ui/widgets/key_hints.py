"""The rows at the foot of a screen that list its bindings.

Textual's Footer mounts a widget for each key whenever the focus or a binding changes, which takes
several frames, and has only one row.
"""

from textual import events
from textual.binding import Binding

from tacship.ui.board.panes import bars
from tacship.ui.board.rows import Row, width_of
from tacship.ui.widgets.canvas import Canvas


class KeyHints(Canvas):
    """Shows each action whose binding has `show`, as many as fit. A click presses its key."""

    def __init__(self, *always: str, rows: int = 1) -> None:
        """The actions named in `always` come last, and are never left out."""
        super().__init__(self._paint_hints)
        self.styles.height = rows
        self._always = (*always, "back")
        self._shown: list[list[Binding]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.repaint())

    def _paint_hints(self, width: int, height: int) -> list[Row]:
        by_action: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show and active.binding.description:
                by_action.setdefault(active.binding.action, active.binding)
        last = [by_action.pop(action) for action in self._always if action in by_action]
        waiting, self._shown = list(by_action.values()), []
        for y in range(height):
            is_last = y == height - 1 or sum(map(_width, waiting + last)) <= width
            ending, last = (last, []) if is_last else ([], last)
            room, row = width - sum(map(_width, ending)), []
            while waiting and (room := room - _width(waiting[0])) >= 0:
                row.append(waiting.pop(0))
            self._shown.append(row + ending)
        return [bars.footer(tuple(map(_hint, row)), (), width) for row in self._shown]

    def on_click(self, event: events.Click) -> None:
        x = event.x
        for binding in self._shown[event.y]:
            if (x := x - _width(binding)) < 0:
                self.app.simulate_key(binding.key)
                return


def _hint(binding: Binding) -> bars.Hint:
    return binding.key_display or binding.key, binding.description


def _width(binding: Binding) -> int:
    return width_of(bars.hint(_hint(binding)))
