"""Where an import goes: the library, the encounter in the builder, or a fight."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Container
from functools import partial
from typing import NamedTuple

from textual.app import App

from tacship.core.errors import Location, Refusal
from tacship.core.library import Document, Entry
from tacship.core.loading.documents import as_typed
from tacship.core.models import printable
from tacship.core.names import listing, slug
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.previews import Edit
from tacship.files.encounters.party_members import name_of as name_in_file
from tacship.importers import Imported, store
from tacship.importers.entry import RULES
from tacship.importers.existing import Existing
from tacship.importers.storing import OWN_FILE
from tacship.importers.summary import name_of
from tacship.kits.sf2e.character_updates import changes, is_same_character, updated_character
from tacship.session.session import Session
from tacship.ui.screens.importing.progress import FEW, ProgressScreen


class Plan(NamedTuple):
    """What becomes of one entry."""

    #: What to tell the GM, if it does not replace anything.
    note: str = ""
    #: Whether it is then left out.
    is_blocked: bool = False
    #: What replacing would do, or "" if there is nothing that it can replace.
    replacing: str = ""
    #: Whether it replaces unless the GM says not to.
    replaces: bool = False


class Accepted(NamedTuple):
    """What the GM has chosen to add."""

    entries: list[Imported]
    #: The slugs of those that replace or update what has their name.
    replacing: Collection[str]
    #: What to call a new file.
    source: str


#: The keys that say how an entry comes into one encounter, which outlast its stat block.
_PLACING = ("count", "zone", "heading", "aboard", "at", "hidden", "reserve", "side", "temperament")
_HOME_ONLY = Plan("This is imported from the home screen, as a file of its own.", is_blocked=True)


def _updating(sheet: Document, entry: Imported, where: str, note: str, *, blocks: bool) -> Plan:
    told = ", ".join(changes(sheet, entry.fields)) or "nothing has changed"
    replacing = f"Updates {name_of(entry)} in {where}: {told}. Damage and what you added stay."
    return Plan(note, blocks, replacing, is_same_character(sheet, entry.fields))


class Destination(ABC):
    #: As in "add to the library".
    name: str

    @property
    def taken(self) -> Container[str]:
        """The slugs that a new name should not have."""
        return ()

    @abstractmethod
    def plan(self, entry: Imported) -> Plan: ...

    @abstractmethod
    def add(self, app: App[object], accepted: Accepted, close: Callable[[], object]) -> None:
        """Add the entries, and call `close` unless that is refused."""


class ToLibrary(Destination):
    name = "the library"

    def __init__(self, stored: Callable[[], object] = lambda: None) -> None:
        """`stored` is called afterwards, since there may be a new encounter to list."""
        self._existing, self._stored = Existing(), stored

    @property
    def taken(self) -> Container[str]:
        return self._existing.library.entries

    def plan(self, entry: Imported) -> Plan:
        if entry.table in OWN_FILE:
            kind = "a new party" if entry.table == "ship" else "one of your encounters"
            return Plan(f"It is stored as {kind}.")
        existing, name = self._existing, name_of(entry)
        old, holders = existing.library.entries.get(slug(name)), existing.playing(entry)
        if old and old.table != entry.table:
            return Plan(f"The library has a {name} under {old.table}.", is_blocked=True)
        note = f"The library has a {name} already." if old else "Your parties stay as they are."
        if entry.table == "crew" and (old or holders):
            places = [printable(each.path.name) for each in holders]
            where = listing([self.name, *places] if old else places, "and")
            sheet = old.fields if old else existing.sheet_of(holders[0])
            return _updating(sheet, entry, where, note, blocks=old is not None)
        if old:
            return Plan(note, True, f"Replaces the library's {name}, wherever it is used.")
        return Plan()

    def add(self, app: App[object], accepted: Accepted, close: Callable[[], object]) -> None:
        def done(told: list[str]) -> None:
            close()
            self._stored()
            more = [f"{len(told) - 4} more"] if len(told) > 4 else []
            lines = [*reversed(told[-4:]), *more]
            crew = (each for each in accepted.entries if each.table == "crew")
            if any(slug(name_of(each)) not in accepted.replacing for each in crew):
                lines.insert(0, "Press p to make a party of them")
            app.screen.notify(". ".join(lines))

        work = partial(store, accepted.entries, accepted.source, accepted.replacing)
        if len(accepted.entries) > FEW:
            app.push_screen(ProgressScreen("Storing", work, done))
        else:
            done(work())


def _check_rules(rules: str) -> None:
    if rules != RULES:
        raise Refusal(f"Stat blocks are imported for the {RULES} rules, and these are {rules}")


def _check_few(entries: list[Imported]) -> None:
    if len(entries) > FEW:
        raise Refusal(f"At most {FEW} can be added here at once. Import them on the home screen")


class ToEncounter(Destination):
    """They are written in the encounter, or a PC in its party, as one step to undo."""

    name = "this encounter"

    def __init__(self, editor: EncounterEditor, select: Callable[[Location], None]) -> None:
        _check_rules(editor.rules.name)
        self._editor, self._select = editor, select

    @property
    def taken(self) -> Container[str]:
        preview = self._editor.preview
        return {slug(name_in_file(preview.typed(at))) for at in preview.entries()}

    def _namesake(self, entry: Imported) -> Location | None:
        """Return where the encounter has it already. A PC may have been given another name."""
        preview, key = self._editor.preview, slug(name_of(entry))
        for at in preview.entries():
            typed = preview.typed(at)
            is_its_source = at[0] == "crew" and key == slug(typed.get("from", ""))
            if at[0] == entry.table and (is_its_source or key == slug(name_in_file(typed))):
                return at
        return None

    def plan(self, entry: Imported) -> Plan:
        editor = self._editor
        if entry.table in OWN_FILE:
            return _HOME_ONLY
        if at := self._namesake(entry):
            where = editor.party_name if editor.preview.is_member(at) else self.name
            note = f"{name_of(entry)} is here already."
            if entry.table != "crew":
                return Plan(note, True, f"Replaces the {name_of(entry)} here, and takes its place.")
            return _updating(editor.preview.typed(at), entry, where, note, blocks=True)
        if entry.table == "crew" and editor.party_name:
            return Plan(f"Joins the party, in {editor.party_name}.")
        return Plan()

    def add(self, app: App[object], accepted: Accepted, close: Callable[[], object]) -> None:
        _check_few(accepted.entries)
        editor = self._editor
        edits: list[Edit] = []
        for entry in accepted.entries:
            at = self._namesake(entry)
            if at and entry.table != "crew":
                sheet = editor.preview.typed(at)
                placing = {key: sheet[key] for key in _PLACING if key in sheet}
                edits.append(Edit(False, at, entry.fields | placing))
                continue
            if at:
                sheet = editor.preview.typed(at)
                updated = updated_character(sheet, entry.fields)
                # The editor keeps their damage by itself.
                keys = (key for key in updated if key != "hp_now")
                new = {(*at, key): updated[key] for key in keys if updated[key] != sheet.get(key)}
                edits += editor.edits_for(new)
                continue
            to_party = entry.table == "crew" and bool(editor.party_name)
            drafts = editor.drafts.edited(*edits)
            index = len(drafts.tables(in_party=to_party).get(entry.table, ()))
            edits.append(Edit(to_party, (entry.table, index), entry.fields))
            at = (entry.table, index)
        editor.apply(edits)
        close()
        if at:
            self._select(at)


class ToFight(Destination):
    """Each is an `add` or an `update`, whose step keeps the stat block for replays."""

    name = "the fight"

    def __init__(self, session: Session, run: Callable[[list[str]], None]) -> None:
        _check_rules(session.rules.name)
        self._session, self._run = session, run

    @property
    def taken(self) -> Container[str]:
        return self._session.fight.reserves

    def _pc(self, entry: Imported) -> str | None:
        """Return the id of the PC that it is an export of."""
        fight, editing = self._session.fight, self._session.rules.editing()
        for unit in fight.combatants.values() if entry.table == "crew" else ():
            names = map(slug, (unit.name, unit.sheet.name, unit.sheet.based_on or ""))
            if slug(name_of(entry)) in names and editing.table_of(fight, unit.id) == "crew":
                return unit.id
        return None

    def plan(self, entry: Imported) -> Plan:
        name = name_of(entry)
        if entry.table in OWN_FILE:
            return _HOME_ONLY
        if who := self._pc(entry):
            sheet = as_typed(self._session.fight[who].sheet)
            return _updating(sheet, entry, "this fight", f"{name} is here already.", blocks=True)
        if slug(name) in self.taken:
            return Plan(f"This fight has a {name} in reserve.", is_blocked=True)
        return Plan()

    def add(self, app: App[object], accepted: Accepted, close: Callable[[], object]) -> None:
        _check_few(accepted.entries)
        lines = []
        for entry in accepted.entries:
            key, who = slug(name_of(entry)), self._pc(entry)
            self._session.pasted[key] = Entry(entry.table, entry.fields)
            lines.append(f"update {slug(self._session.fight[who].name)}" if who else f"add {key}")
        close()
        self._run(lines)
