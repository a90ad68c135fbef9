"""Importing from inside the app: a path or pasted text, a look at what was read, then storing."""

import os
import shlex
from contextlib import suppress
from pathlib import Path

from textual.app import App
from textual.binding import Binding

from tacship import importers
from tacship.core.errors import Refusal
from tacship.ui.screens.dialogs import Ask, ask, confirm
from tacship.ui.screens.picker import Picker
from tacship.ui.widgets.item_list import Item

_HINT = "Type a file's path, drop a file here, or paste a stat block."
#: Longer than any path, so it must be the text itself.
_LONGEST_PATH = 250


def _path_of(typed: str) -> Path:
    """Return the path that was typed or dropped, undoing any shell quoting by the terminal."""
    readings = [typed.strip("'\"")]
    # On Windows backslashes divide folders, so the path as it stands is tried first.
    with suppress(ValueError):
        readings += [" ".join(shlex.split(typed))]
    # Path's own methods raise on an unknown user or an impossible name.
    paths = [os.path.expanduser(each) for each in readings]  # noqa: PTH111
    return Path(next(filter(os.path.exists, paths), paths[0]))


class AskImport(Ask):
    def paste(self, text: str) -> None:
        """A stat block is the whole answer, and a path goes into the line."""
        if _is_stat_block(text.strip()):
            self.dismiss(text.strip())
        else:
            super().paste(text)


def _is_stat_block(text: str) -> bool:
    return "\n" in text or len(text) > _LONGEST_PATH


def start_import(app: App[object]) -> None:
    def read(typed: str) -> None:
        if not typed:
            raise Refusal(_HINT)
        if _is_stat_block(typed):
            review_pasted(app, typed)
        else:
            path = _path_of(typed)
            app.push_screen(Review(importers.read_file(path), path.stem))

    ask(app, "Import", read, hint=_HINT, dialog=AskImport)


def review_pasted(app: App[object], text: str) -> None:
    app.push_screen(Review(importers.read_pasted(text), "pasted"))


class Review(Picker[None]):
    BINDINGS = [
        Binding("enter", "store", "add all to the library", priority=True),
        Binding("escape,ctrl+c", "back", "add none", key_display="esc"),
    ]

    def __init__(self, entries: list[importers.Imported], name: str) -> None:
        self._entries, self._file_name = entries, name
        items = [
            Item(
                entry.fields["name"],
                f"{len(entry.missing)} not found" if entry.missing else "",
                tuple((line.strip(), "") for line in importers.describe(entry)),
                section=entry.table,
            )
            for entry in entries
        ]
        super().__init__("What was read", items, searching=False)

    @property
    def unsaved(self) -> bool:
        return True

    def action_back(self) -> None:
        confirm(self.app, "Leave without adding any of it?", self.dismiss)

    def action_store(self) -> None:
        told = importers.store(self._entries, self._file_name)
        self.dismiss()
        self.app.screen.notify(". ".join(reversed(told)))
