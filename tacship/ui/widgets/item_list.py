"""A list of named items, each with a note and a page about it, and the pane that shows the page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tacship.ui.board.rows import Piece, Row, clip, fit, justify, simplify_emoji, wrap
from tacship.ui.themes import as_content, colours_of, styles_for
from tacship.ui.widgets.canvas import PaintedRows, Painter, rows_of, strip_of

#: Paragraphs of text, or a painter for what has a sheet or a map in it.
Page = tuple[Piece, ...] | Painter
#: A note no longer than this is a status, which is shown whole at the expense of the name.
_SHORT_NOTE = 10


class Item(NamedTuple):
    name: str
    #: Shown dimly after the name.
    note: str = ""
    page: Page = ()
    pick: Callable[[], object] | None = None
    section: str = ""
    #: More words that a search should find it by.
    words: str = ""


def paragraphs(width: int, *texts: Piece) -> list[Row]:
    """Return wrapped paragraphs for a painter, leaving out the empty ones."""
    return [row for text in texts if text[0] for row in (*wrap((text,), width), ())]


def plain(text: str) -> Content:
    """Return the GM's words for a title or a label, where a string would be read as markup."""
    return Content(simplify_emoji(text))


class _ItemOption(Option):
    def __init__(self, prompt: PaintedRows, item: Item) -> None:
        super().__init__(prompt)
        self.item = item


class ItemList(OptionList, can_focus=False):
    """Its screen moves its cursor, so that the focus can stay in a search."""

    # Otherwise a move would repaint every row, and a search would lay the whole screen out again.
    highlighted: reactive[int | None] = reactive(None, repaint=False)
    virtual_size = reactive(Size(0, 0), layout=False)

    def on_mount(self) -> None:
        self.auto_links = False
        self.watch(self, "highlighted", self._repaint_cursor, init=False)

    def _repaint_cursor(self, before: int | None, after: int | None) -> None:
        for index in (before, after):
            if index is not None:
                self.refresh_line(index)

    def show(self, items: Sequence[Item], at: Item | None = None, *, sections: bool = True) -> None:
        """Replace the items, and put the cursor on `at` or else the first."""
        options: list[Option] = []
        section, index = "", None
        one_row = PaintedRows(self.app, lambda _: [()], 1)
        for item in items:
            if sections and item.section not in ("", section):
                heading = as_content(((f" {item.section.upper()}", "frame bold"),))
                options.append(Option(heading, disabled=True))
            if index is None or item is at:
                index = len(options)
            options.append(_ItemOption(one_row, item))
            section = item.section
        self.set_options(options)
        self.highlighted = index
        self.refresh()

    @property
    def current(self) -> Item | None:
        option = self.highlighted_option
        return option.item if isinstance(option, _ItemOption) else None

    def near_cursor(self) -> list[Item]:
        at = self.highlighted or 0
        near = self.options[max(at - 2, 0) : at + 3]
        return [option.item for option in near if isinstance(option, _ItemOption)]

    def _row(self, item: Item, width: int) -> Row:
        chosen = item is self.current
        name = ((" ▶ " if chosen else "   ", "accent"), (item.name, "strong" if chosen else ""))
        room = max(width - cell_len(item.name) - 5, width // 4)
        if cell_len(item.note) <= min(_SHORT_NOTE, width // 2):
            room = _SHORT_NOTE
        return justify(name, ((f" {clip(item.note, room)} ", "dim"),), width)

    def render_lines(self, crop: Region) -> list[Strip]:
        cursor = self.get_visual_style("option-list--option-highlighted").rich_style
        colours = colours_of(self.app)
        self._row_styles = styles_for(colours, self.rich_style), styles_for(colours, cursor)
        self._row_width = self.scrollable_content_region.width
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        """An item is one row, and painting it directly is quicker than as an option's prompt."""
        index = self.scroll_offset.y + y
        option = self.options[index] if index < self.option_count else None
        if not isinstance(option, _ItemOption):
            return super().render_line(y)
        row = self._row(option.item, self._row_width)
        strip = strip_of(row, self._row_width, self._row_styles[index == self.highlighted])
        return strip.apply_meta({"option": index})

    def on_click(self, event: events.Click) -> None:
        """The first click on an item only shows its page."""
        index = event.style.meta.get("option")
        if index is not None and index != self.highlighted:
            event.prevent_default()
            if not self.options[index].disabled:
                self.highlighted = index


class PagePane(ScrollView, can_focus=False):
    """It uses the line API, since a Static would have the screen laid out again for each page."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._title = ""
        self._page: Page = ()
        self._rows: Sequence[Row] = ()

    def show(self, title: str, page: Page) -> None:
        if page is self._page and title == self._title:
            return
        self.border_title, self._title, self._page = plain(title), title, page
        self.scroll_home(animate=False, immediate=True)
        self.repaint()

    def prepare(self, page: Page) -> Sequence[Row]:
        """Return a page's rows. If the page keeps what it paints, showing it will then be quick."""
        width, height = self.scrollable_content_region.size
        if width <= 0:
            return ()
        rows = rows_of(page, width, height) if callable(page) else paragraphs(width, *page)
        return [fit(row, width) for row in rows]

    def repaint(self) -> None:
        self._rows = self.prepare(self._page)
        self.virtual_size = Size(0, max(len(self._rows), self.size.height))
        self.refresh()

    def on_resize(self) -> None:
        self.repaint()

    def render_lines(self, crop: Region) -> list[Strip]:
        self._row_styles = styles_for(colours_of(self.app), self.rich_style)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        row = self._rows[y] if y < len(self._rows) else ()
        width = self.scrollable_content_region.width
        if span := self.text_selection and self.text_selection.get_span(y):
            text = "".join(piece for piece, _ in row)
            start, end = span[0], len(text) if span[1] < 0 else span[1]
            row = (text[:start], ""), (text[start:end], "reverse"), (text[end:], "")
        strip = strip_of(row, width, self._row_styles)
        # The offsets let the mouse select text. On a map they would only cost time.
        return strip if callable(self._page) else strip.apply_offsets(0, y)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        lines = ("".join(piece for piece, _ in row) for row in self._rows)
        return selection.extract("\n".join(lines)), "\n"
