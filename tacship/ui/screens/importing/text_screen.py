"""Taking a path or a stat block, typed or pasted, and reading it."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.widgets import Static, TextArea

from tacship import importers
from tacship.core.errors import Refusal
from tacship.importers.formats import read_files
from tacship.importers.paths import completions, paths_in
from tacship.ui.board.rows import clip
from tacship.ui.screens.base import AppScreen
from tacship.ui.screens.dialogs import confirm
from tacship.ui.screens.importing.destinations import Destination
from tacship.ui.screens.importing.progress import FEW, ProgressScreen
from tacship.ui.screens.importing.review import Review
from tacship.ui.themes import as_content
from tacship.ui.widgets.key_hints import KeyHints

_HINT = "Type the path of a file or folder, drop files, or paste or type a stat block."
_LONGEST_PATH = 250
#: Dropping a party's files gives one line with all their paths.
_LONGEST_PATHS = 10_000
#: A longer text is no stat block, and would take seconds to lay out.
_LONGEST_TO_MEND = 100_000
#: A stat block's heading has no slash and no extension.
_LIKE_A_PATH = re.compile(r".*[/\\].*|.*\.\w+['\"]?")


def _is_one_short_line(text: str) -> bool:
    return "\n" not in text and len(text) <= _LONGEST_PATH


def existing_paths(text: str) -> list[Path]:
    """Return the paths that a text consists of, on one line or several, if they all exist."""
    if len(text) > _LONGEST_PATHS:
        return []
    paths = []
    for line in filter(None, map(str.strip, text.splitlines())):
        paths += paths_in(line)
        if not all(map(os.path.lexists, paths)):
            return []
    return paths


def _paths_of(text: str) -> list[Path]:
    """Return the paths that a text seems to give, or none if it is something to read itself."""
    if paths := existing_paths(text):
        return paths
    if _is_one_short_line(text) and text[:1] not in "{[" and _LIKE_A_PATH.fullmatch(text):
        return paths_in(text)
    return []


class _Many(Exception):
    """There are too many entries to read without a progress bar."""


def _stop_if_many(done: int, total: int) -> None:
    if total > FEW:
        raise _Many


def _review(
    app: App[object], text: str, destination: Destination, source: str, close: Callable[[], object]
) -> None:
    """Read a text or the file that it names, call `close`, and show what was read."""
    mend: Callable[[], object] | None = None
    if paths := _paths_of(text.strip()):
        read, stem = partial(read_files, paths), paths[0].stem if len(paths) == 1 else "imported"
    else:
        read, stem = partial(importers.read_pasted, text, source), "pasted"
        if len(text) <= _LONGEST_TO_MEND:
            mend = partial(_show_text, app, destination, text)

    def show(entries: list[importers.Imported]) -> None:
        review = Review(entries, stem, destination, mend)
        close()
        app.push_screen(review)

    try:
        entries = read(_stop_if_many)
    except _Many:
        app.push_screen(ProgressScreen("Reading", read, show))
    else:
        show(entries)


def _show_text(app: App[object], destination: Destination, text: str, problem: str = "") -> None:
    app.push_screen(ImportScreen(destination, text, problem))


def import_text(app: App[object], text: str, destination: Destination) -> None:
    """Show what a text holds, or else the text itself with the reason that it cannot be read."""
    try:
        _review(app, text, destination, "Pasted text", lambda: None)
    except Refusal as refusal:
        _show_text(app, destination, text if len(text) <= _LONGEST_TO_MEND else "", str(refusal))


class _ImportText(TextArea):
    def on_paste(self, event: events.Paste) -> None:
        """Leave it to the screen."""
        event.prevent_default()


class ImportScreen(AppScreen[None]):
    BINDINGS = [
        Binding("enter", "read_file", "read the file", priority=True),
        Binding("tab", "complete", "complete", priority=True),
        Binding("ctrl+s", "read", "read the text"),
    ]

    def __init__(self, destination: Destination, text: str = "", problem: str = "") -> None:
        super().__init__()
        self._destination = destination
        self._text = _ImportText(text, show_line_numbers=True, highlight_cursor_line=False)
        self._text.cursor_blink = False
        self._note = Static(classes="note")
        self._say(problem)

    def compose(self) -> ComposeResult:
        banner = (
            (" Import", "strong"),
            (" ┃ ", "frame"),
            (f"into {self._destination.name}", "dim"),
        )
        yield Static(as_content(banner), classes="banner")
        yield self._text
        yield self._note
        yield KeyHints()

    def _say(self, problem: str) -> None:
        self._note.update(as_content(((problem, "danger") if problem else (_HINT, "dim"),)))

    @property
    def unsaved(self) -> bool:
        return not _is_one_short_line(self._text.text.strip())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enter after anything but a path starts a new line."""
        if action == "read_file":
            return self._text.document.line_count == 1 and bool(_paths_of(self._text.text.strip()))
        if action == "complete":
            return _is_one_short_line(self._text.text)
        return True

    def action_complete(self) -> None:
        text, names = completions(self._text.text)
        self._text.move_cursor(self._text.document.end)
        self._insert(text.removeprefix(self._text.text))
        if len(names) > 1:
            listed = clip("  ".join(names), 2 * self.size.width)
            self._note.update(as_content(((listed, "plain"),)))
        else:
            self._say("" if names else "No file or folder starts like that")

    def on_text_area_changed(self) -> None:
        self.refresh_bindings()

    def paste(self, text: str) -> None:
        """A whole stat block is read at once. Anything else goes in at the cursor."""
        is_whole = self._text.selected_text.strip() == self._text.text.strip()
        if _is_one_short_line(text.strip()):
            self._insert(text.strip() if is_whole else text)
        elif is_whole:
            self.dismiss()
            import_text(self.app, text.strip(), self._destination)
        elif len(text) + len(self._text.text) > _LONGEST_TO_MEND:
            raise Refusal("That is too long to add to this text. Paste it by itself")
        else:
            self._insert(text)

    def _insert(self, text: str) -> None:
        self._text.move_cursor(self._text.replace(text, *self._text.selection).end_location)

    def action_read_file(self) -> None:
        self.action_read()

    def action_read(self) -> None:
        text = self._text.text
        if not text.strip():
            raise Refusal(_HINT)
        try:
            _review(self.app, text, self._destination, "This text", self.dismiss)
        except Refusal as refusal:
            self._say(str(refusal))

    def action_back(self) -> None:
        if self.unsaved:
            confirm(self.app, "Throw this text away?", self.dismiss)
        else:
            self.dismiss()
