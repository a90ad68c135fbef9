"""Dialogs: asking for a line of text, a choice from a list, or a confirmation."""

from collections.abc import Callable, Iterable

from tacship.ui.board.panes import bars
from tacship.ui.board.rows import Row, clip, fit, paragraph, width_of
from tacship.ui.keyboard import Key
from tacship.ui.line_editor import LineEditor
from tacship.ui.screens.base import Host, Screen
from tacship.ui.screens.picker import Item, Page, Picker, text_page

#: Its name, a note, a page about it, and what choosing it does.
Option = tuple[str, str, Page | None, Callable[[], object]]


class Ask(Screen):
    """A text prompt over the screen below. It stays open if `answer` raises Refusal."""

    def __init__(
        self,
        host: Host,
        prompt: str,
        answer: Callable[[str], object],
        text: str = "",
        hint: str = "",
        *,
        replace: bool = True,
    ) -> None:
        self.host, self.below = host, host.top
        self.prompt, self.hint, self.answer = prompt, hint, answer
        self.editor = LineEditor()
        self.editor.set(text)
        #: The first letter typed replaces the text that it opened with.
        self._untouched = replace

    def press(self, key: Key) -> None:
        if key.name in ("escape", "ctrl+c"):
            self.host.back()
        elif key.name == "enter":
            self.host.close_then(self, lambda: self.answer(self.editor.text.strip()))
        else:
            if key.text and self._untouched:
                self.editor.set("")
            self._untouched = False
            self.editor.press(key)

    def paste(self, text: str) -> None:
        editor = LineEditor() if self._untouched else self.editor
        editor.paste(text)
        self.editor, self._untouched = editor, False

    def paint(self, width: int, height: int) -> list[Row]:
        lead: Row = ((f" {clip(self.prompt, width - 16)} › ", "key"),)
        line = fit(lead + self.editor.row(width - width_of(lead)), width, "selected")
        note = paragraph(self.notice or (self.hint, "dim"), width)[:3]
        keys = bars.footer((("enter", "done"), ("ctrl+u", "clear")), (("esc", "cancel"),), width)
        own = [line, *(fit(row, width) for row in note), keys]
        return self.below.paint(width, height)[: height - len(own)] + own


def choose(host: Host, title: str, options: Iterable[Option], *, searching: bool = True) -> None:
    def item(name: str, note: str, page: Page | None, act: Callable[[], object]) -> Item:
        return Item(name, note, "", page or text_page(), lambda: host.close_then(picker, act))

    picker: Picker = Picker(host, title, [item(*each) for each in options], searching=searching)
    host.show(picker)


def confirm(host: Host, question: str, act: Callable[[], object]) -> None:
    def answer(text: str) -> None:
        if text.lower() in ("y", "yes"):
            act()

    host.show(Ask(host, f"{question} y/N", answer, hint="Anything but y leaves it as it is."))
