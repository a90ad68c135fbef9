"""A list of named items, each with a note and a page about it, and the pane that shows the page."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from tacship.ui.board.rows import Piece, Row, clip, justify, simplify_emoji, wrap
from tacship.ui.themes import as_content
from tacship.ui.widgets.canvas import PaintedRows, Painter

#: Paragraphs of text, or a painter for what has a sheet or a map in it.
Page = tuple[Piece, ...] | Painter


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

    def show(self, items: Sequence[Item], at: Item | None = None, *, sections: bool = True) -> None:
        """Replace the items, and put the cursor on `at` or else the first."""
        options: list[Option] = []
        section, index, app = "", None, self.app
        for item in items:
            if sections and item.section not in ("", section):
                heading = as_content(((f" {item.section.upper()}", "frame bold"),))
                options.append(Option(heading, disabled=True))
            if index is None or item is at:
                index = len(options)
            options.append(_ItemOption(PaintedRows(app, partial(self._row, item), 1), item))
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

    def _row(self, item: Item, width: int) -> list[Row]:
        chosen = item is self.current
        name = ((" ▶ " if chosen else "   ", "accent"), (item.name, "strong" if chosen else ""))
        room = max(width - cell_len(item.name) - 5, width // 4)
        return [justify(name, ((f" {clip(item.note, room)} ", "dim"),), width)]

    def on_click(self, event: events.Click) -> None:
        """The first click on an item only shows its page."""
        index = event.style.meta.get("option")
        if index is not None and index != self.highlighted:
            event.prevent_default()
            if not self.options[index].disabled:
                self.highlighted = index


class PagePane(VerticalScroll, can_focus=False):
    def compose(self) -> ComposeResult:
        yield Static()

    def show(self, title: str, page: Page) -> None:
        self.border_title = plain(title)
        if callable(page):
            # Textual asks for the height, and then for the rows.
            painted = lru_cache(maxsize=2)(page)
            visual = PaintedRows(self.app, lambda width: painted(width, self.size.height))
            self.query_one(Static).update(visual)
        else:
            texts = (as_content((piece,)) for piece in page if piece[0])
            self.query_one(Static).update(Content("\n\n").join(texts))
        self.scroll_home(animate=False, immediate=True)

    def prepare(self, page: Page) -> None:
        """Paint a page that keeps what it has painted, so that showing it will be quick."""
        if callable(page):
            page(self.scrollable_content_region.width, self.size.height)
