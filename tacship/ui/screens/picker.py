"""A list to search and pick from, beside a page about the item under the cursor."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from rich.cells import cell_len

from tacship.ui.board.frame import Band, Box, framed
from tacship.ui.board.panes import bars
from tacship.ui.board.rows import MARGIN, Piece, Row, clip, fit, justify, paragraph, style_if, wrap
from tacship.ui.board.scrolling import Painted, scroll_arrows, scrolled, window_start
from tacship.ui.keyboard import Key
from tacship.ui.line_editor import LineEditor
from tacship.ui.screens.base import Host, Screen

#: Paints a page, given its width and height.
Page = Callable[[int, int], Sequence[Row]]

_MOVES = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1}


class Item(NamedTuple):
    name: str
    #: Shown dimly after the name.
    note: str
    section: str
    page: Page
    pick: Callable[[], None] | None = None
    #: More words that a search should find it by.
    words: str = ""


def text_page(*paragraphs: Piece) -> Page:
    """Return a page of wrapped paragraphs, leaving out the empty ones."""

    def page(width: int, _: int) -> list[Row]:
        return [row for text in paragraphs if text[0] for row in (*wrap((text,), width), ())]

    return page


def _folded(text: str) -> str:
    return text.casefold().replace("-", " ")


def _stem(word: str) -> str:
    """Let "boarding" find "board"."""
    return word.removesuffix("ing").removesuffix("s") if len(word) > 5 else word


class Picker(Screen):
    #: Whether to paint the pages beside the cursor early. Set it if they are slow and cached.
    read_ahead = False

    def __init__(
        self, host: Host, title: str, items: Sequence[Item], *, searching: bool = True
    ) -> None:
        self.host = host
        self.title = title
        self.items = items
        self.found = list(items)
        self.index = 0
        #: Letters go to the search, instead of being keys.
        self.searching = searching
        self.search = LineEditor()
        self._page_scroll = 0
        self._lines: list[int | None] = []
        self._list_width = 0
        self._page_size = (0, 0)

    @property
    def current(self) -> Item | None:
        return self.found[self.index] if self.found else None

    def press(self, key: Key) -> None:
        if key.name in _MOVES or (not self.searching and key.text in ("j", "k")):
            self._move_to(self.index + _MOVES.get(key.name, 1 if key.text == "j" else -1))
        elif key.name in ("pageup", "pagedown"):
            self._page_scroll += 8 if key.name == "pagedown" else -8
        elif key.name == "enter" and self.current and self.current.pick:
            self.current.pick()
        elif key.name == "ctrl+t":
            self.host.switch_theme()
        elif key.name in ("escape", "ctrl+c") or key.text == "?":
            self.dismiss()
        elif self.searching:
            self.search.press(key)
            self.filter()

    def dismiss(self) -> None:
        self.host.back()

    def paste(self, text: str) -> None:
        self.search.paste(text)
        self.searching = True
        self.filter()

    def filter(self) -> None:
        """Keep the items that match every word typed, those that match by name first."""
        typed, listed = _folded(self.search.text).strip(), self._searched
        for stem in map(_stem, typed.split()):
            listed = [each for each in listed if stem in each[1]]
        ranks: list[list[Item]] = [[], [], [], []]
        for name, _, item in listed:
            ranks[(name != typed) + (not name.startswith(typed)) + (typed not in name)].append(item)
        self.found = list(chain(*ranks))
        self._move_to(0)

    @cached_property
    def _searched(self) -> list[tuple[str, str, Item]]:
        """Each item's name, and all the words that it is found by."""
        words = ((f"{it.name} {it.note} {it.section} {it.words}", it) for it in self.items)
        return [(_folded(item.name), _folded(text), item) for text, item in words]

    def prefetch(self) -> None:
        _ = self._searched
        for item in self.found[max(self.index - 1, 0) : self.index + 2] if self.read_ahead else ():
            item.page(*self._page_size)

    def relist(self, items: Sequence[Item]) -> None:
        """Replace the items, keeping the cursor and the scroll position."""
        index, scroll = self.index, self._page_scroll
        self.items = items
        vars(self).pop("_searched", None)
        self.filter()
        self.index, self._page_scroll = min(index, max(len(self.found) - 1, 0)), scroll

    def forget_search(self) -> None:
        """Show the whole list again, still at the same item."""
        current = self.current
        self.search.set("")
        self.filter()
        self._move_to(self.found.index(current) if current in self.found else 0)

    def _move_to(self, index: int) -> None:
        self.index, self._page_scroll = index % max(len(self.found), 1), 0

    def click(self, x: int, y: int) -> None:
        index = self._lines[y - 2] if 0 <= y - 2 < len(self._lines) else None
        if index is None or x > self._list_width:
            return
        if index == self.index:
            self.press(Key("enter"))
        else:
            self._move_to(index)

    def scroll(self, x: int, y: int, rows: int) -> None:
        if x > self._list_width:
            self._page_scroll += rows
        else:
            self._move_to(max(min(self.index + rows, len(self.found) - 1), 0))

    def hints(self) -> tuple[bars.Hint, ...]:
        picks = (("enter", "choose"),) if self.current and self.current.pick else ()
        return ("↑↓", "move"), *picks, ("pgup pgdn", "scroll"), ("esc", "back")

    def footer(self, width: int) -> Row:
        return bars.footer(self.hints(), (), width)

    def paint(self, width: int, height: int) -> list[Row]:
        notice = paragraph(self.notice, width) if self.notice else []
        lines: list[Row] = notice[:3] or [()]
        if self.searching and not notice:
            lines = [fit(((" Search › ", "key"), *self.search.row(width - 10)), width, "selected")]
        inner, left = height - 4 - len(lines), min(width * 19 // 40, 46)
        right, item = width - 3 - left, self.current
        self._page_size = right - 2, inner
        page = [(MARGIN, *row) for row in item.page(*self._page_size)] if item else []
        about = scrolled(page, (), inner, 0, self._page_scroll)
        self._page_scroll, self._list_width = about.scrolled[1], left
        boxes = (
            Box("list", self.title, "plain bold", left, self._list(left, inner)),
            Box("page", item.name if item else "Nothing found", "accent bold", right, about),
        )
        top = bars.header("◢◤ TACSHIP", (("starship encounter tracker", "dim"),), width)
        frame, _ = framed([Band(inner, boxes)], 1)
        return [top, *frame, *(fit(line, width) for line in lines), self.footer(width)]

    def _list(self, width: int, height: int) -> Painted:
        lines: list[int | None] = []
        # Only those near enough to the cursor to be seen, and one more for the arrow.
        near = range(max(self.index - height - 1, 0), min(self.index + height + 2, len(self.found)))
        for index in near:
            section = self.found[index].section
            first = index == 0 or self.found[index - 1].section != section
            # None stands for the section's heading.
            lines += [None, index] if first and section and not self.search.text else [index]
        start = window_start(len(lines), height, lines.index(self.index) if lines else 0)
        self._lines = lines[start : start + height]
        rows: list[Row] = []
        for at, shown in enumerate(self._lines, start):
            item = self.found[lines[at + 1] or 0 if shown is None else shown]
            if shown is None:
                rows.append(((f" {item.section.upper()}", "frame bold"),))
                continue
            chosen = shown == self.index
            name = ((" ▶ " if chosen else "   ", "accent"), (item.name, "strong" if chosen else ""))
            room = max(width - cell_len(item.name) - 5, width // 4)
            note = ((f" {clip(item.note, room)} ", "dim"),)
            rows.append(fit(justify(name, note, width), width, style_if(chosen, "selected")))
        return Painted(rows, more=scroll_arrows(start, height, len(lines)))
