"""A list to search and pick from, beside a page about the item under the cursor."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Label, Static

from tacship.ui.errors import errors_shown
from tacship.ui.screens.base import Answer, AppScreen
from tacship.ui.search import Index
from tacship.ui.themes import as_content
from tacship.ui.widgets.item_list import Item, ItemList, PagePane, plain
from tacship.ui.widgets.key_hints import KeyHints
from tacship.ui.widgets.line_input import LineInput

_BANNER = ((" ◢◤ TACSHIP", "strong"), (" ┃ ", "frame"), ("starship encounter tracker", "dim"))
#: More would only slow the typing, since one more letter narrows the list.
_MOST_FOUND = 60


class Picker(AppScreen[Answer]):
    BINDINGS = [
        Binding("down,tab,j", "move(1)", "move", key_display="↑↓"),
        Binding("up,shift+tab,k", "move(-1)", show=False),
        Binding("enter", "pick", "choose", priority=True),
        Binding("pagedown", "scroll_page(1)", "scroll", key_display="pgup pgdn"),
        Binding("pageup", "scroll_page(-1)", show=False),
        Binding("question_mark", "back", show=False),
    ]

    #: Whether to paint the pages beside the cursor early. Set it if they are slow and cached.
    read_ahead = False
    #: The actions whose hints are never left out.
    always_hinted: tuple[str, ...] = ()
    hint_rows = 1

    def __init__(
        self, title: str, items: Sequence[Item], *, searching: bool = True, at: Item | None = None
    ) -> None:
        """While it is `searching`, letters go to the search instead of being keys."""
        super().__init__()
        self.items, self._heading, self._at, self._searching = items, title, at, searching
        self._index: Index[Item] | None = None

    def compose(self) -> ComposeResult:
        self.listing, self._page = ItemList(), PagePane()
        self.listing.border_title = plain(self._heading)
        self._label, self._search = Label(), LineInput(leaves=lambda character: character == "?")
        yield Static(as_content(_BANNER), classes="banner")
        yield Horizontal(self.listing, self._page, classes="panes")
        yield Horizontal(self._label, self._search, classes="prompt")
        yield KeyHints(*self.always_hinted, rows=self.hint_rows)

    def on_mount(self) -> None:
        self.searching = self._searching
        # A watcher, unlike a message, has the list ready before the letter is painted.
        self.watch(self._search, "value", self._filter, init=False)
        # The first page may have a rule set to load, and the list need not wait for that.
        with self.prevent(ItemList.OptionHighlighted):
            self.listing.show(self.items, self._at)
        if self.read_ahead:
            self.call_after_refresh(self._show_page)
        else:
            self._show_page()

    @property
    def current(self) -> Item | None:
        return self.listing.current

    @property
    def searching(self) -> bool:
        return self._searching

    @searching.setter
    def searching(self, searching: bool) -> None:
        self._searching = self._search.is_open = searching
        self._label.update(" Search › " if searching else "")
        self.refresh_bindings()

    def pick(self, item: Item) -> None:
        if item.pick:
            item.pick()

    def relist(self, items: Sequence[Item]) -> None:
        """Replace the items and forget any search, keeping the cursor's place in the whole list."""
        place = next((at for at, item in enumerate(self.items) if item is self.current), 0)
        self.items, self._index = items, None
        self._search.set_text("")
        self._list(items, items[min(place, len(items) - 1)] if items else None)

    def paste(self, text: str) -> None:
        self._search.paste(text)
        self.searching = True

    def prefetch(self) -> None:
        self._indexed()
        for item in self.listing.near_cursor() if self.read_ahead else ():
            self._page.prepare(item.page)

    def _indexed(self) -> Index[Item]:
        if self._index is None:
            entries = ((it, it.name, f"{it.note} {it.section} {it.words}") for it in self.items)
            self._index = Index(entries)
        return self._index

    def _list(self, items: Sequence[Item], at: Item | None = None) -> None:
        with self.prevent(ItemList.OptionHighlighted):
            self.listing.show(items, at, sections=not self._search.value)
        self._show_page()

    def _show_page(self) -> None:
        item = self.current or Item("Nothing found")
        self._page.show(item.name.strip(), item.page)
        self.refresh_bindings()

    def _filter(self, query: str) -> None:
        self._list(self._indexed().find(query)[:_MOST_FOUND] if query else self.items)

    def on_option_list_option_highlighted(self) -> None:
        self._show_page()

    def on_option_list_option_selected(self) -> None:
        with errors_shown(self.app):
            self.action_pick()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "pick" or (self.current is not None and self.current.pick is not None)

    def action_pick(self) -> None:
        if self.current and self.current.pick:
            self.pick(self.current)

    def action_move(self, step: int) -> None:
        with self.prevent(ItemList.OptionHighlighted):
            if step > 0:
                self.listing.action_cursor_down()
            else:
                self.listing.action_cursor_up()
        self._show_page()

    def action_scroll_page(self, step: int) -> None:
        self._page.scroll_relative(y=step * 8, animate=False, immediate=True)
