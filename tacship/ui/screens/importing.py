"""Importing from inside the app: a path or pasted text, a look at what was read, then storing."""

import os
import shlex
from contextlib import suppress
from pathlib import Path

from tacship import importers
from tacship.core.errors import Refusal
from tacship.ui.board.panes import bars
from tacship.ui.keyboard import Key
from tacship.ui.screens.base import Host
from tacship.ui.screens.dialogs import Ask, confirm
from tacship.ui.screens.picker import Item, Picker, text_page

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
    def __init__(self, host: Host) -> None:
        super().__init__(host, "Import", self._read_file, hint=_HINT)

    def paste(self, text: str) -> None:
        text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
        if "\n" in text or len(text) > _LONGEST_PATH:
            self.host.close_then(self, lambda: self._show(importers.read_pasted(text), "pasted"))
        else:
            super().paste(text)

    def _read_file(self, typed: str) -> None:
        if not typed:
            raise Refusal(_HINT)
        path = _path_of(typed)
        self._show(importers.read_file(path), path.stem)

    def _show(self, entries: list[importers.Imported], name: str) -> None:
        self.host.show(_Review(self.host, entries, name))


class _Review(Picker):
    def __init__(self, host: Host, entries: list[importers.Imported], name: str) -> None:
        self._entries, self._name = entries, name
        items = [
            Item(
                entry.fields["name"],
                f"{len(entry.missing)} not found" if entry.missing else "",
                entry.table,
                text_page(*((line.strip(), "") for line in importers.describe(entry))),
            )
            for entry in entries
        ]
        super().__init__(host, "What was read", items, searching=False)

    @property
    def unsaved(self) -> bool:
        return True

    def dismiss(self) -> None:
        confirm(self.host, "Leave without adding any of it?", self.host.back)

    def press(self, key: Key) -> None:
        if key.name == "enter":
            told = importers.store(self._entries, self._name)
            self.host.back()
            self.host.top.notice = (". ".join(reversed(told)), "good")
        else:
            super().press(key)

    def hints(self) -> tuple[bars.Hint, ...]:
        return ("↑↓", "look through"), ("enter", "add all to the library"), ("esc", "add none")
