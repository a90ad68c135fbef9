"""A form's fields in rows and columns, as on a character sheet."""

from collections.abc import Iterator, Sequence

from textual import events
from textual.app import ComposeResult
from textual.strip import Strip
from textual.widget import AwaitMount, Widget

from tacship.ui.board.rows import Row, pad, width_of
from tacship.ui.screens.forms.fields import COLUMNS, Field
from tacship.ui.themes import colours_of, styles_for
from tacship.ui.widgets.canvas import strip_of

#: A terminal narrower than this has one field to a row.
_NARROWEST = 72


class FieldGrid(Widget):
    """It paints the labels in the fields' margins, since a Label for each is slow to mount."""

    ALLOW_SELECT = False

    def __init__(self, fields: Sequence[Field]) -> None:
        super().__init__()
        self.fields = list(fields)
        #: The field that has the focus, or that the search would lead to.
        self._marked: Field | None = None
        #: Each row's fields, by the column that they start in.
        self._rows: list[dict[int, Field]] = []
        self._columns = 0

    def compose(self) -> ComposeResult:
        self._place_fields()
        return iter([field.widget for field in self.fields])

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._light(self._marked))

    def on_unmount(self) -> None:
        # The signal would keep every closed form in memory.
        self.app.theme_changed_signal.unsubscribe(self)

    def _light(self, field: Field | None) -> None:
        """Colour the marked field. A CSS rule for the focus would take several milliseconds."""
        if field is not None:
            lit = self.app.theme_variables["tone-lit"]
            field.widget.styles.background = lit if field is self._marked else None

    def on_resize(self) -> None:
        if self._columns != self._columns_that_fit():
            self._place_fields()

    def add(self, field: Field, before: Field | None = None) -> AwaitMount:
        self.fields.insert(self.fields.index(before) if before else len(self.fields), field)
        self._place_fields()
        return self.mount(field.widget, before=before.widget if before else None)

    def _columns_that_fit(self) -> int:
        return COLUMNS if self.app.size.width >= _NARROWEST else 1

    def _place_fields(self) -> None:
        self._columns = columns = self._columns_that_fit()
        self.styles.grid_size_columns = columns
        self._rows, column = [], columns
        for field in self.fields:
            if column + min(field.columns, columns) > columns:
                self._rows.append({})
                column = 0
            self._rows[-1][column] = field
            column += field.columns
        margins = {
            column: max(len(row[column].label) for row in self._rows if column in row) + 3
            for column in {column for row in self._rows for column in row}
        }
        for y, row in enumerate(self._rows):
            # The last of a row takes what is left of it, so that the next row starts afresh.
            for (column, field), end in zip(row.items(), [*list(row)[1:], columns], strict=True):
                field.widget.set_class(y % 2 == 1, "stripe", update=field.widget.is_mounted)
                field.widget.styles.column_span = end - column
                field.widget.styles.margin = (0, 0, 0, margins[column])

    def mark(self, field: Field | None) -> None:
        before, self._marked = self._marked, field
        for each in (before, field) if before is not field else ():
            if each is not None:
                self._light(each)
                region = each.widget.virtual_region_with_margin
                self.refresh(region.crop_size((each.widget.styles.margin.left, 1)))

    def beside(self, field: Field, rows: int) -> Field | None:
        """Return the field above or below, or None past the first or the last row."""
        at = next(at for at, row in enumerate(self._rows) if field in row.values())
        column = next(column for column, each in self._rows[at].items() if each is field)
        if not 0 <= at + rows < len(self._rows):
            return None
        row = self._rows[at + rows]
        return row[max(start for start in row if start <= column)]

    def _labels_at(self, y: int) -> Iterator[tuple[int, int, Field]]:
        """Yield where each label on this line starts and ends, and its field."""
        for field in self.fields:
            region = field.widget.virtual_region
            if region.y == y and region.area:
                yield region.x - field.widget.styles.margin.left, region.x, field

    def render_line(self, y: int) -> Strip:
        row: Row = ()
        for start, end, field in self._labels_at(y):
            style = "accent bold" if field is self._marked else "dim"
            label = pad(f"{field.label} ".rjust(end - start), end - start)
            row += ((" " * (start - width_of(row)), ""), (label, style))
        return strip_of(row, self.size.width, styles_for(colours_of(self.app), self.rich_style))

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            for start, end, field in self._labels_at(event.y):
                if start <= event.x < end:
                    field.widget.focus()
