"""Textual's Input, for a screen whose letters are keys until its line is opened."""

from collections.abc import Callable

from rich.segment import Segment
from textual import events
from textual.geometry import Size
from textual.reactive import reactive
from textual.strip import Strip
from textual.suggester import Suggester
from textual.widgets import Input

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.ui.board.rows import Row, simplify_emoji
from tacship.ui.themes import colours_of, styles_for
from tacship.ui.widgets.canvas import strip_of

TOO_LONG = f"That is too long to paste: the limit is {limits.LINE:,} characters"


def lines_of(pasted: str) -> list[str]:
    """Return the lines that are not blank, stripped."""
    return [line.strip() for line in pasted.splitlines() if line.strip()]


class LineInput(Input):
    """It keeps the focus while it is closed, since moving the focus costs a frame."""

    #: While it is closed, every key goes to its ancestors.
    is_open = reactive(True)
    #: What shows in its place while it is closed.
    at_rest: reactive[Row] = reactive(())
    # Input would lay the screen out again at each letter.
    virtual_size = reactive(Size(0, 0), layout=False, repaint=False)

    def __init__(
        self,
        value: str = "",
        *,
        selected: bool = False,
        leaves: Callable[[str], bool] = lambda _: False,
        suggester: Suggester | None = None,
        id: str | None = None,
    ) -> None:
        """`leaves` says whether a character is a key of an ancestor's, instead of text."""
        super().__init__(
            value,
            # One character over the limit, so that the line is refused and not cut short.
            max_length=limits.LINE + 1,
            suggester=suggester,
            validate_on=(),
            select_on_focus=selected,
            id=id,
        )
        self._leaves = leaves
        self.cursor_blink = False

    def watch_has_focus(self, _has_focus: bool) -> None:
        """No style of ours depends on the focus, and working them all out again is slow."""
        self.refresh()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if not self.is_open or character is None or self._leaves(character):
            return False
        return super().check_consume_key(key, character)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # A line has nothing to scroll, and so leaves up, down and the page keys to its ancestors.
        return self.is_open and not action.startswith(("scroll_", "page_"))

    def on_key(self, event: events.Key) -> None:
        if not self.check_consume_key(event.key, event.character):
            event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        """Leave it to the screen. Input would drop every line but the first."""
        event.prevent_default()

    def paste(self, text: str) -> None:
        """Insert the text as one line. Raises Refusal if it would not fit."""
        text = " ".join(lines_of(text))
        if len(self.value) - len(self.selected_text) + len(text) > limits.LINE:
            raise Refusal(TOO_LONG)
        self.replace(text, *self.selection)

    def set_text(self, text: str) -> None:
        """Replace the text, with the cursor at its end, and post no message."""
        if text != self.value:
            with self.prevent(Input.Changed):
                self.value = text
                self.cursor_position = len(text)

    def render_line(self, y: int) -> Strip:
        if self.is_open:
            return _with_simple_emoji(super().render_line(y))
        styles = styles_for(colours_of(self.app), self.screen.rich_style)
        return strip_of(self.at_rest, self.size.width, styles)


def _with_simple_emoji(strip: Strip) -> Strip:
    """Terminals disagree on the width of an emoji sequence."""
    if strip.text.isascii():
        return strip
    segments = [Segment(simplify_emoji(text), style) for text, style, _ in strip]
    return Strip(segments).adjust_cell_length(strip.cell_length, segments[-1].style)
