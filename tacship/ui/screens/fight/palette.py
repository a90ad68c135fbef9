"""What the command palette finds in a fight: actions, commands, controls and the library."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, Protocol, cast

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tacship.core.views.models import View
from tacship.session.session import Session
from tacship.ui.board.rows import clip, pad
from tacship.ui.screens.fight.controls import CONTROLS, key_of
from tacship.ui.search import Index
from tacship.ui.themes import as_content

#: More would only slow it, since one more letter narrows the list.
_MOST_SHOWN = 24


class _Playing(Protocol):
    session: Session
    view: View


class _Entry(NamedTuple):
    name: str
    key: str
    about: str
    #: An action of the fight screen.
    action: str

    def display(self, width: int) -> Content:
        name = pad(self.name, max(len(self.name), 24))
        about = clip(self.about, width - len(name) - 16)
        return as_content(((name, "strong"), (f" {self.key:6} ", "key"), (about, "dim")))


class FightCommands(Provider):
    async def startup(self) -> None:
        self._entries = list(_entries(cast(_Playing, self.screen)))
        self._index = Index((entry, entry.name, entry.about) for entry in self._entries)

    async def discover(self) -> Hits:
        for entry in self._entries[:_MOST_SHOWN]:
            run = partial(self.screen.run_action, entry.action)
            yield DiscoveryHit(entry.display(self.app.size.width), run, entry.name)

    async def search(self, query: str) -> Hits:
        for rank, entry in enumerate(self._index.find(query)[:_MOST_SHOWN], 1):
            run = partial(self.screen.run_action, entry.action)
            yield Hit(1 / rank, entry.display(self.app.size.width), run, entry.name)


def _entries(screen: _Playing) -> Iterator[_Entry]:
    session = screen.session
    for key, cost, name, detail, line, _ in screen.view.sheet.actions:
        yield _Entry(name, key, f"{cost} {detail}", f"type_command({line!r})")
    for verb in session.rules.verbs.values():
        yield _Entry(verb.name, verb.key, verb.summary, f"start({verb.name!r})")
    for control in CONTROLS:
        if control.action != "open_palette":
            yield _Entry(control.description, key_of(control), "", control.action)
    for key, (table, fields) in session.library.entries.items():
        if table in session.rules.tables:
            name, notes = (" ".join(str(fields.get(k, "")).split()) for k in ("name", "notes"))
            about = " · ".join(
                filter(None, [f"Library: {table}", session.rules.rating(fields), notes])
            )
            yield _Entry(name, "", about, f"type_command({f'add {key} '!r})")
