"""Listing a screen's actions in Textual's command palette."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tacship.ui.board.rows import clip, pad
from tacship.ui.search import Index
from tacship.ui.themes import as_content

#: The rows of its list. More would only slow it, since one more letter narrows the list.
_MOST_SHOWN = 10


class Entry(NamedTuple):
    name: str
    key: str
    about: str
    #: An action of the screen.
    action: str

    def display(self, width: int) -> Content:
        name = pad(self.name, max(len(self.name), 24))
        about = clip(self.about, width - len(name) - 16)
        return as_content(((name, "strong"), (f" {self.key:6} ", "key"), (about, "dim")))


class ScreenCommands(Provider):
    @abstractmethod
    def entries(self) -> Iterable[Entry]: ...

    async def startup(self) -> None:
        self._entries = list(self.entries())
        self._index = Index((entry, entry.name, entry.about) for entry in self._entries)

    async def discover(self) -> Hits:
        # The last row is for the themes.
        for entry in self._entries[: _MOST_SHOWN - 1]:
            run = partial(self.screen.run_action, entry.action)
            yield DiscoveryHit(entry.display(self.app.size.width), run, entry.name)

    async def search(self, query: str) -> Hits:
        for rank, entry in enumerate(self._index.find(query)[:_MOST_SHOWN], 1):
            run = partial(self.screen.run_action, entry.action)
            yield Hit(1 / rank, entry.display(self.app.size.width), run, entry.name)


class ThemeCommand(Provider):
    """It comes last unless it is named in full. Textual's own would outscore "heal" for "he"."""

    _ENTRY = Entry("Theme", "", "Choose among all the themes", "change_theme")

    async def discover(self) -> Hits:
        yield self._hit(-1)

    async def search(self, query: str) -> Hits:
        if query.casefold() in ("theme", "themes"):
            yield self._hit(2)
        elif "theme".startswith(query.casefold()):
            yield self._hit(-1)

    def _hit(self, score: float) -> Hit:
        run = partial(self.app.run_action, self._ENTRY.action)
        return Hit(score, self._ENTRY.display(self.app.size.width), run, self._ENTRY.name)
