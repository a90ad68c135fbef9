"""Text of several lines, such as notes: in a form, or in a dialog by itself."""

from textual import events
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Static, TextArea

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.models import printable
from tacship.ui.errors import describe
from tacship.ui.screens.base import AppScreen
from tacship.ui.screens.forms.place import Place, label_of
from tacship.ui.themes import as_content
from tacship.ui.widgets.item_list import plain
from tacship.ui.widgets.key_hints import KeyHints
from tacship.ui.widgets.line_input import TOO_LONG

#: For a value that was refused, when the GM has asked to leave.
_LEAVE_AGAIN = "Escape again leaves without it."


def text_at(place: Place) -> str:
    lines = str(place.value or "").expandtabs().splitlines()
    return trimmed("\n".join(map(printable, lines)))


def trimmed(text: str) -> str:
    """The spaces that start the first line stay, since they are part of a deck's drawing."""
    return text.rstrip().lstrip("\n")


class LongText(TextArea):
    """Up from its first line and down from its last are left to the screen."""

    def __init__(self, text: str) -> None:
        super().__init__(text, compact=True, highlight_cursor_line=False)
        self.cursor_blink = False

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    def on_paste(self, event: events.Paste) -> None:
        if len(self.text) - len(self.selected_text) + len(event.text) > limits.LINE:
            event.prevent_default()
            self.screen.notify(TOO_LONG, severity="error")

    def action_cursor_up(self, select: bool = False) -> None:
        if not select and self.navigator.is_first_wrapped_line(self.cursor_location):
            raise SkipAction
        super().action_cursor_up(select)

    def action_cursor_down(self, select: bool = False) -> None:
        if not select and self.navigator.is_last_wrapped_line(self.cursor_location):
            raise SkipAction
        super().action_cursor_down(select)


class TextScreen(AppScreen[None], ModalScreen[None]):
    """Leaving it keeps the text."""

    BINDINGS = [Binding("escape,tab,ctrl+c", "back", "done", key_display="esc")]

    def __init__(self, place: Place) -> None:
        super().__init__(classes="dialog")
        self.place, self._was = place, text_at(place)
        self._area = LongText(self._was)
        self._refused: str | None = None

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = plain(label_of(self.place.key))
            yield self._area
            yield Static(as_content((("Enter starts a new line.", "dim"),)), classes="note")
            yield KeyHints()

    @property
    def unsaved(self) -> bool:
        return trimmed(self._area.text) != self._was

    def action_back(self) -> None:
        text = trimmed(self._area.text)
        if self.unsaved and text != self._refused:
            try:
                self.place.put(text or None)
            except Refusal as refusal:
                self._refused = text
                why = f"{describe(refusal, 'a key')}. {_LEAVE_AGAIN}"
                self.query_one(Static).update(as_content(((why, "danger bold"),)))
                return
        self.dismiss()
