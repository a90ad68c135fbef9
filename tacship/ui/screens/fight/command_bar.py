"""The widget in which the command line is typed, and its keys."""

from dataclasses import dataclass

from textual import events
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.message import Message
from textual.suggester import Suggester
from textual.widgets import Input, Label

from tacship.core import limits
from tacship.core.runner import Result
from tacship.ui.board.rows import Row
from tacship.ui.errors import errors_shown
from tacship.ui.screens.fight.command_line import CommandLine
from tacship.ui.screens.fight.controls import BY_WORD
from tacship.ui.widgets.line_input import LineInput, lines_of


class _Completer(Suggester):
    """Shows the rest of the word that tab would give."""

    def __init__(self, line: CommandLine) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._line = line

    async def get_suggestion(self, value: str) -> str | None:
        preview = self._line.preview
        typed = value[preview.completing :].lower()
        if typed and preview.completions and preview.completions[0].startswith(typed):
            return value + preview.completions[0][len(typed) :]
        return None


class CommandBar(Horizontal):
    """Its bindings come before the Input's, and pass a key on to it by raising SkipAction."""

    BINDINGS = [
        Binding("enter", "enter", priority=True),
        Binding("escape", "cancel", priority=True),
        Binding("ctrl+c", "cancel(True)"),
        Binding("tab", "complete(1)", priority=True),
        Binding("shift+tab", "complete(-1)", priority=True),
        Binding("backspace", "step_back", priority=True),
        Binding("left", "arrow(-1, 0)", priority=True),
        Binding("right", "arrow(1, 0)", priority=True),
        Binding("up", "arrow(0, -1)", priority=True),
        Binding("down", "arrow(0, 1)", priority=True),
    ]

    @dataclass
    class Changed(Message):
        """The command line has changed. There is a result if that carried out a command."""

        result: Result | None = None

    def __init__(self, line: CommandLine) -> None:
        super().__init__(classes="prompt")
        self._line = line

    def compose(self) -> ComposeResult:
        self._label = Label(markup=False)
        self._input = LineInput(leaves=self._is_key, suggester=_Completer(self._line))
        self._input.is_open = False
        yield self._label
        yield self._input

    def on_mount(self) -> None:
        # A watcher, unlike a message, has the preview ready before the letter is painted.
        self.watch(self._input, "value", self._typed, init=False)
        self.screen.set_focus(self._input)
        self.call_later(self.post_message, self.Changed())

    def show(self, at_rest: Row) -> None:
        """Bring the widgets up to date with the command line. `at_rest` shows if it is closed."""
        line = self._line
        label = f"{line.offered} " if line.offered else ""
        if line.pending:
            label = f"{line.pending.prompt_parts(self.app.size.width)[1]} "
        label = f" {label}› " if line.is_open else ""
        if label != self._label.content:
            self._label.update(label)
        self._input.is_open, self._input.at_rest = line.is_open, at_rest
        self._input.set_text(line.text)

    def paste(self, text: str) -> None:
        if inserted := self._line.paste(lines_of(text)):
            room = limits.LINE + 1 - len(self._input.value)
            self._input.replace(inserted[:room], *self._input.selection)
        self.post_message(self.Changed())

    def _typed(self, text: str) -> None:
        if text != self._line.text:
            with errors_shown(self.app):
                self._line.edit(text)
            self.post_message(self.Changed())

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()

    def _is_key(self, character: str) -> bool:
        return self._input.cursor_at_end and self._line.has_key(character)

    def on_key(self, event: events.Key) -> None:
        if self._line.is_open and event.is_printable and event.character:
            event.stop()
            with errors_shown(self.app):
                self.post_message(self.Changed(self._line.press(event.character)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._line.is_open

    async def action_enter(self) -> None:
        line = self._line
        control = None if line.pending else BY_WORD.get(line.text.strip().lower())
        self.post_message(self.Changed(line.cancel() if control else line.enter()))
        if control:
            await self.screen.run_action(control)

    def action_cancel(self, everything: bool = False) -> None:
        pending = self._line.pending
        result = self._line.cancel(everything=everything)
        if pending and result is None and not self._line.is_open:
            news = f"Cancelled, so none of it happened: {pending.line.strip()}"
            if pending.replies:
                news += ". To go on with your answers, press : and ↑"
            self.screen.notify(news, severity="warning")
        self.post_message(self.Changed(result))

    def action_complete(self, step: int) -> None:
        if self._line.rest_of_offer:
            self.post_message(self.Changed(self._line.enter(this_line_only=True)))
        else:
            self._line.complete(step)
            self.post_message(self.Changed())

    def action_step_back(self) -> None:
        if self._line.text or not self._line.pending:
            raise SkipAction
        self._line.step_back()
        self.post_message(self.Changed())

    def action_arrow(self, dx: int, dy: int) -> None:
        if not self._line.steer(dx, dy):
            if not dy:
                raise SkipAction
            self._line.recall(-dy)
        self.post_message(self.Changed())
