"""Showing painted rows in Textual: a widget that repaints those that change, and a Visual."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from textual import events
from textual.app import App
from textual.css.styles import RulesMap
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widget import Widget

from tacship.core.errors import Refusal
from tacship.ui.board.rows import Row, simplify_emoji, wrap
from tacship.ui.errors import describe
from tacship.ui.themes import Styles, colours_of, styles_for

#: Returns the rows for a width and a height.
Painter = Callable[[int, int], Sequence[Row]]

_MIN_SIZE = (40, 16)


def require_room(width: int, height: int) -> None:
    """For a painter whose panes cannot be laid out in a tiny terminal."""
    if width < _MIN_SIZE[0] or height < _MIN_SIZE[1]:
        raise Refusal("Make this window larger: 80x24 shows everything.")


# Most rows come round again, as the turns do.
@lru_cache(maxsize=256)
def strip_of(row: Row, width: int, styles: Styles) -> Strip:
    """Neighbouring pieces of one style become one segment."""
    segments: list[Segment] = []
    text, names = "", ""
    for piece, style in row:
        if style != names and text:
            segments.append(Segment(simplify_emoji(text), styles[names]))
            text = ""
        text, names = text + piece, style
    segments.append(Segment(simplify_emoji(text), styles[names]))
    return Strip(segments).adjust_cell_length(width, styles[""])


def rows_of(paint: Painter, width: int, height: int) -> Sequence[Row]:
    """Return the painter's rows, or what stopped it."""
    try:
        return paint(width, height)
    except Exception as error:
        return wrap(((describe(error, "painting"), "warning"),), width)


class Canvas(Widget):
    """Shows a painter's rows. It takes its background from CSS, but no border or padding."""

    ALLOW_SELECT = False

    def __init__(self, paint: Painter, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._paint = paint
        self._rows: Sequence[Row] = ()
        self._strips: list[Strip] = []
        #: The width, height and styles of the strips, or None if they are all out of date.
        self._painted_for: tuple[int, int, Styles] | None = None

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painted_for = None

    def repaint(self) -> None:
        """Call the painter again, and send the terminal the rows that changed."""
        if self._painted_for is None or self._painted_for[:2] != self.size:
            self.refresh()
            return
        width, height, styles = self._painted_for
        rows = self._all_rows(width, height)
        changed = [y for y, row in enumerate(rows) if row != self._rows[y]]
        self._rows = rows
        for y in changed:
            self._strips[y] = strip_of(rows[y], width, styles)
        # Neighbouring rows go as one region.
        groups = groupby(enumerate(changed), lambda pair: pair[1] - pair[0])
        runs = ([y for _, y in run] for _, run in groups)
        if regions := [Region(0, run[0], width, len(run)) for run in runs]:
            self.refresh(*regions)

    def _all_rows(self, width: int, height: int) -> Sequence[Row]:
        return [*rows_of(self._paint, width, height), *[()] * height][:height]

    def render_lines(self, crop: Region) -> list[Strip]:
        width, height = self.size
        if self._painted_for is None or self._painted_for[:2] != (width, height):
            styles = styles_for(colours_of(self.app), self.rich_style)
            self._painted_for = width, height, styles
            self._rows = self._all_rows(width, height)
            self._strips = [strip_of(row, width, styles) for row in self._rows]
        if self.app.no_color or (crop.x, crop.width) != (0, width):
            return super().render_lines(crop)
        # Every cell has its final colours, so Textual's styling pass would only cost time.
        return [self.render_line(y) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)


class ScrollingCanvas(Canvas):
    """A canvas that scrolls what it paints when the mouse's wheel turns."""

    def turn_wheel(self, event: events.MouseEvent, by: int) -> None:
        """`by` is 1 for down and -1 for up."""
        raise NotImplementedError

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.turn_wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.turn_wheel(event, -1)


class PaintedRows(Visual):
    """Rows that depend on the width, as the content of a Static or the prompt of an Option."""

    def __init__(
        self, app: App[object], paint: Callable[[int], Sequence[Row]], height: int | None = None
    ) -> None:
        """A `height` that is known saves painting rows that are out of view."""
        self._app, self._paint, self._height = app, paint, height

    def _rows(self, width: int) -> Sequence[Row]:
        return rows_of(lambda width, _: self._paint(width), width, 0) if width > 0 else ()

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        styles = styles_for(colours_of(self._app), style.rich_style)
        return [strip_of(row, width, styles) for row in self._rows(width)[:height]]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self._height or len(self._rows(width))
