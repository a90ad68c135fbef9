"""Editing a combatant's sheet in the middle of a fight. Each change is an `edit` command."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from tacship.core.caching import by_identity
from tacship.core.errors import Location, Refusal
from tacship.core.loading.documents import as_typed, value_at
from tacship.core.loading.json_schema import shape_of
from tacship.core.names import slug
from tacship.files.toml.drafts import as_toml
from tacship.kits.decks.stations import DOOR_KEYS
from tacship.session.session import Session
from tacship.ui.board.panes import cards
from tacship.ui.board.rows import Row
from tacship.ui.screens.dialogs import ask
from tacship.ui.screens.forms import FormScreen, Place
from tacship.ui.widgets.item_list import Item

#: In a fight these are changed with `set`, or not at all.
_STARTING = (
    *("count", "reserve", "hidden", "zone", "heading", "square", "at", "aboard", "deck"),
    *("hp_now", "sp_now", "wrecked", "broken", "from", "places", "init", "side", "role"),
    *("wounded", "damage_taken", "survived", "scanned", "identified", "recalled"),
    *DOOR_KEYS.values(),
)

#: Each field of a form asks for it.
_typed_sheet = by_identity(as_typed)


class _LiveSheet:
    """A sheet in a fight, as a form's subject. Locations start with its table, as in a file."""

    def __init__(self, session: Session, who: str, changed: Callable[[], None]) -> None:
        self.session, self.who, self.changed = session, who, changed
        self.rules = session.rules
        self.editing = session.rules.editing()
        self.table = self.editing.table_of(session.fight, who)

    def get(self, location: Location) -> Any:
        return value_at(_typed_sheet(self.session.fight[self.who].sheet), location[1:])

    def put(self, location: Location, value: object) -> None:
        path = ".".join(str(step + 1) if isinstance(step, int) else step for step in location[1:])
        if isinstance(value, str):
            # A command is one line, and a sheet in a fight holds its notes as one paragraph.
            value = " ".join(value.split())
        self.run("edit", f"{path} {'none' if value is None else as_toml(value)}")

    def scope(self, location: Location) -> str:
        return ""

    def supposing(self, location: Location, value: object) -> AbstractContextManager[object]:
        return nullcontext()

    def library_names(self, table: str) -> list[str]:
        return []

    def run(self, verb: str, rest: str) -> None:
        name = slug(self.session.fight[self.who].name)
        if refusal := self.session.run(f"{verb} {name} {rest}").refusal:
            raise Refusal(refusal)
        self.changed()


def sheet_editor(session: Session, who: str, changed: Callable[[], None]) -> FormScreen:
    subject = _LiveSheet(session, who, changed)

    def page(width: int, height: int) -> Sequence[Row]:
        return cards.sheet(session.view(who).sheet, (width, height * 2)).rows

    def keep(name: str) -> None:
        subject.run("keep", f'"{name}"')
        screen.notify(session.log(1)[0].gm)

    def ask_name() -> None:
        ask(screen.app, "Its name in the library", keep, session.fight[who].sheet.name)

    shape = shape_of(type(session.fight[who].sheet)).without(_STARTING)
    save = Item("Save sheet", "to your library", pick=ask_name)
    screen = FormScreen(Place(subject, (subject.table,), shape, page), [save])
    return screen
