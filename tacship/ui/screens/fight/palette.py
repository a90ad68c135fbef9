"""What the command palette finds in a fight: actions, commands, controls and the library."""

from collections.abc import Iterator
from typing import Protocol, cast

from tacship.core.views.models import View
from tacship.session.session import Session
from tacship.ui.screens.fight.controls import CONTROLS, key_of
from tacship.ui.screens.palette import Entry, ScreenCommands


class _Playing(Protocol):
    session: Session
    view: View


class FightCommands(ScreenCommands):
    def entries(self) -> Iterator[Entry]:
        return _entries(cast(_Playing, self.screen))


def _entries(screen: _Playing) -> Iterator[Entry]:
    session = screen.session
    for key, cost, name, detail, line, _ in screen.view.sheet.actions:
        yield Entry(name, key, f"{cost} {detail}", f"type_command({line!r})")
    for verb in session.rules.verbs.values():
        yield Entry(verb.name, verb.key, verb.summary, f"start({verb.name!r})")
    for control in CONTROLS:
        if control.action != "open_palette":
            yield Entry(control.description, key_of(control), "", control.action)
    for key, (table, fields) in session.library.entries.items():
        if table in session.rules.tables:
            name, notes = (" ".join(str(fields.get(k, "")).split()) for k in ("name", "notes"))
            about = " · ".join(
                filter(None, [f"Library: {table}", session.rules.rating(fields), notes])
            )
            yield Entry(name, "", about, f"type_command({f'add {key} '!r})")
