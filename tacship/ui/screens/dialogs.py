"""Dialogs: asking for a line of text, a choice from a list, or a confirmation."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Label, Static

from tacship.core.errors import Refusal
from tacship.ui.board.rows import Piece, Row, clip
from tacship.ui.errors import describe, errors_shown
from tacship.ui.screens.base import AppScreen
from tacship.ui.screens.picker import Picker
from tacship.ui.themes import as_content
from tacship.ui.widgets.item_list import Item
from tacship.ui.widgets.key_hints import KeyHints
from tacship.ui.widgets.word_input import WordInput

#: Says what the line would do as it stands, or nothing.
Preview = Callable[[str], Row]


class Ask(AppScreen[str | None], ModalScreen[str | None]):
    """A line to type, over the screen below. Its result is None if it is cancelled."""

    BINDINGS = [
        Binding("enter", "answer", "done", priority=True),
        Binding("tab", "complete", "complete", priority=True),
        Binding("escape,ctrl+c", "back", "cancel", key_display="esc", priority=True),
    ]

    def __init__(
        self,
        prompt: str,
        text: str,
        note: Piece,
        *,
        selected: bool,
        words: Sequence[str] = (),
        preview: Preview | None = None,
        enter_completes: bool = True,
    ) -> None:
        super().__init__(classes="dialog")
        self._prompt, self._note, self._preview = prompt, note, preview
        self._first_text, self._enter_completes = text, enter_completes
        self._line = WordInput(text, selected=selected, words=words)

    def compose(self) -> ComposeResult:
        with Vertical():
            with Horizontal(classes="prompt"):
                yield Label(f" {clip(self._prompt, self.app.size.width - 16)} › ", markup=False)
                yield self._line
            yield Static(self._note_and_words(), classes="note")
            yield KeyHints()

    def _note_and_words(self) -> Content:
        text, tone = self._note
        is_refused = tone != "dim" and self._line.value == self._first_text
        if self._preview and not is_refused and (shown := self._preview(self._line.value)):
            return as_content(shown)
        words = ", ".join(self._line.fitting())
        return as_content(((f"{text} " if text and words else text, tone), (words, "plain")))

    def on_input_changed(self) -> None:
        if self._line.words or self._preview:
            self.query_one(".note", Static).update(self._note_and_words())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "complete" or bool(self._line.words)

    def action_complete(self) -> None:
        self._line.accept()

    def action_answer(self) -> None:
        if self._enter_completes:
            self._line.accept()
        self.dismiss(self._line.value.strip())


_SKIP = Binding("escape,ctrl+c", "back", "skip", key_display="esc", priority=True)


class AskOrSkip(Ask):
    BINDINGS = [_SKIP]


def ask(
    app: App[object],
    prompt: str,
    answer: Callable[[str], object],
    text: str = "",
    hint: str = "",
    *,
    replace: bool = True,
    words: Sequence[str] = (),
    skip: Callable[[], object] | None = None,
    preview: Preview | None = None,
    enter_completes: bool = True,
) -> None:
    """Ask for a line of text, and ask again if `answer` raises Refusal.

    With `replace`, the first letter typed takes the place of `text`. Any `words` are listed and
    completed, by Tab alone unless `enter_completes`. With `skip`, Escape calls that and is
    labelled so.
    """
    dialog = partial(
        AskOrSkip if skip else Ask, words=words, preview=preview, enter_completes=enter_completes
    )

    def answered(typed: str | None) -> None:
        with errors_shown(app):
            if typed is None:
                if skip:
                    skip()
                return
            try:
                answer(typed)
            except Refusal as refusal:
                note = (describe(refusal, "a key"), "danger bold")
                typed = "" if "\n" in typed else typed
                app.push_screen(dialog(prompt, typed, note, selected=False), answered)

    app.push_screen(dialog(prompt, text, (hint, "dim"), selected=replace), answered)


def confirm(app: App[object], question: str, act: Callable[[], object], why: str = "") -> None:
    def answer(text: str) -> None:
        if text.lower() in ("y", "yes"):
            act()

    ask(
        app,
        f"{question} y/N",
        answer,
        hint=why or "Type y and Enter. Anything else leaves it as it is.",
    )


class Choose(Picker[Item | None]):
    """A list whose result is the item that was picked."""

    def pick(self, item: Item) -> None:
        self.dismiss(item)


class ChooseOrSkip(Choose):
    BINDINGS = [_SKIP]


def choose(
    app: App[object],
    title: str,
    items: Iterable[Item],
    *,
    searching: bool = True,
    read_ahead: bool = False,
    at: Item | None = None,
    skip: Callable[[], object] | None = None,
) -> None:
    """Show a list, close it, and call the item's `pick`. If that raises Refusal, show it again.

    The cursor starts `at` an item, or the first. With `skip`, Escape calls that and is labelled so.
    """
    listed, screen = list(items), ChooseOrSkip if skip else Choose

    def show(at: Item | None) -> None:
        picker = screen(title, listed, searching=searching, at=at)
        picker.read_ahead = read_ahead
        app.push_screen(picker, picked)

    def picked(item: Item | None) -> None:
        with errors_shown(app):
            if item is None or item.pick is None:
                if skip:
                    skip()
                return
            try:
                item.pick()
            except Refusal:
                show(item)
                raise

    show(at)
