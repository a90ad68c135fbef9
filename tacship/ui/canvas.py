"""The app's one widget. It takes whole rows, and repaints those that changed.

A widget for each pane would cost a message, and often a frame, for each on every key.
"""

from collections.abc import Sequence
from itertools import groupby

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tacship.ui.board.rows import Row
from tacship.ui.themes import DARK, style_of


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._rows: Sequence[Row] = ()
        self._strips: list[Strip] = []
        self._width, self._theme = 0, DARK

    def show(self, rows: Sequence[Row], width: int, theme: str) -> None:
        """Each row must be exactly `width` cells wide."""
        if (width, theme) != (self._width, self._theme) or len(rows) != len(self._rows):
            self._width, self._theme = width, theme
            self._strips = [self._strip(row) for row in rows]
            self.refresh()
        else:
            changed = [y for y, row in enumerate(rows) if row != self._rows[y]]
            for y in changed:
                self._strips[y] = self._strip(rows[y])
            # Neighbouring rows go as one region.
            groups = groupby(enumerate(changed), lambda pair: pair[1] - pair[0])
            runs = ([y for _, y in run] for _, run in groups)
            if regions := [Region(0, run[0], width, len(run)) for run in runs]:
                self.refresh(*regions)
        self._rows = rows

    def _strip(self, row: Row) -> Strip:
        """Neighbouring pieces of one style become one segment."""
        segments: list[Segment] = []
        text, names = "", ""
        for piece, style in row:
            if style != names and text:
                segments.append(Segment(text, style_of(names, self._theme)))
                text = ""
            text, names = text + piece, style
        return Strip([*segments, Segment(text, style_of(names, self._theme))], self._width)

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Skip Textual's styling pass where possible, as every cell has its final colours."""
        if self.app.no_color or (crop.x, crop.width) != (0, self._width):
            return super().render_lines(crop)
        return [self.render_line(y) for y in crop.line_range]
