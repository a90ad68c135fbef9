"""An encounter and its party file while they are being built. Nothing is written until `save`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from tacship.core.errors import Location, Refusal
from tacship.core.library import Document, Library
from tacship.core.loading.documents import as_typed, value_at, with_value_at
from tacship.core.models import printable
from tacship.core.names import listing
from tacship.files.encounter_editor.levelling import edited_keeping_damage
from tacship.files.encounter_editor.merging import Conflict, rebased
from tacship.files.encounter_editor.previews import (
    DraftPreview,
    Drafts,
    Edit,
    PreviewCache,
    party_link,
    split_at_entry,
)
from tacship.files.encounter_editor.which_file import absence, routed
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.encounters.party_members import MEMBER_KEYS, PARTY_TABLES, name_of
from tacship.files.folders import bundled_encounters, data_folder
from tacship.files.text import FileProblem, without_line
from tacship.files.toml.drafts import TomlDraft, unused_path


class _Step(NamedTuple):
    """One step of undo: the GM's edits, and the texts that they left."""

    edits: Sequence[Edit]
    drafts: Drafts


class _PartyMistake(Refusal):
    """A change that suits this encounter, but not the party file by itself."""


class EncounterEditor:
    def __init__(self, own: TomlDraft, party: TomlDraft | None) -> None:
        self._history = [_Step((), Drafts(own, party))]
        self.rules = self.drafts.as_file().rules
        self.previews = PreviewCache(self.rules)
        self.editing = self.rules.editing()

    @classmethod
    def new(
        cls, ruleset: str, title: str, party: TomlDraft, tables: Mapping[str, Any] = {}
    ) -> Self:
        """Start an encounter with a party and these tables. Raise Refusal if it would not open."""
        own = TomlDraft.new(data_folder("encounters"), title, {"title": title, "rules": ruleset})
        own = own.put(("party",), party_link(own.path, party.path))
        for key, value in tables.items():
            own = own.put((key,), value)
        made = cls(own, party)
        if made.preview.mistakes:
            raise Refusal(made.preview.mistakes[0])
        return made

    @classmethod
    def open(cls, path: Path) -> Self:
        """Open an encounter file. A bundled one is edited as a copy among the user's own."""
        file, own = EncounterFile(path), TomlDraft.read(path)
        if path.resolve().parent == bundled_encounters().resolve():
            own = TomlDraft(unused_path(data_folder("encounters"), f"my-{path.stem}"), own.text)
        return cls(own, TomlDraft.read(file.party.path) if file.party else None)

    def with_party(self, path: Path | None) -> Self:
        """Return an editor for this encounter with another party file, or with none."""
        own, party = self.drafts
        if party and party.text != party.saved:
            raise Refusal(f"{self.party_name} has changes. Save them first, or undo them")
        if path is None:
            for key in ("party", *MEMBER_KEYS):
                own = own.put((key,), None)
            return self._started_again(own, None)
        own = own.put(("party",), party_link(own.path, path))
        return self._started_again(own, TomlDraft.read(path))

    def with_rules(self, name: str) -> Self:
        """Return an editor for this encounter under other rules."""
        own, party = self.drafts
        return self._started_again(own.put(("rules",), name), party)

    def _started_again(self, own: TomlDraft, party: TomlDraft | None) -> Self:
        """Its undo starts here, since the steps so far were made for other rules or files."""
        made = type(self)(own, party)
        if mistakes := made.preview.mistakes_since(self.preview):
            raise Refusal(mistakes[0])
        return made

    @property
    def drafts(self) -> Drafts:
        return self._history[-1].drafts

    @property
    def preview(self) -> DraftPreview:
        return self.previews.of(self.drafts)

    @property
    def library(self) -> Library:
        return self.previews.library.current()

    @property
    def unsaved(self) -> bool:
        return any(draft.text != draft.saved for draft in self.drafts if draft)

    @property
    def party_name(self) -> str:
        """The name of the party file, or "" if there is none."""
        return printable(self.drafts.party.path.name) if self.drafts.party else ""

    def get(self, location: Location) -> Any:
        """Return the value at a location. A ship that lists no stations has its default ones."""
        entry, inner = split_at_entry(location)
        fields = value_at(self.preview.document, entry)
        has_none = fields is None or (isinstance(fields, dict) and "stations" not in fields)
        wanted = inner[:1] in ((), ("stations",)) and has_none
        unit = self.preview.combatant(entry) if wanted and entry in self.preview.entries() else None
        if unit is not None:
            offered = self.editing.keys.get("stations", ())
            given = as_typed(unit.sheet).get("stations", ())
            stations = [{key: each[key] for key in offered if key in each} for each in given]
            fields = {**(fields or {}), "stations": stations or None}
        return value_at(fields, inner)

    def scope(self, location: Location) -> str:
        """Tell the GM which file a change would go in, or return "" if there is no doubt."""
        if not self.party_name or location[0] not in PARTY_TABLES:
            return ""
        if self.is_shared(location):
            if location[-1] == "name" and location[0] != "ship":
                return f"Goes in {self.party_name}. Encounters with them absent need the new name."
            return f"Goes in {self.party_name}, for every encounter with this party."
        return "For this encounter only."

    def library_names(self, table: str) -> list[str]:
        return [key for key, entry in self.library.entries.items() if entry.table == table]

    def is_shared(self, location: Location) -> bool:
        """Return whether a change at this location would go in the party file."""
        return any(edit.in_party for edit in routed(self.preview.file, location, None, here=False))

    def put(self, location: Location, value: Any) -> None:
        self.change({location: value})

    def change(self, values: Mapping[Location, Any], *, here: bool = False) -> None:
        """Make several changes as one step, unless they would bring a new mistake.

        With `here` they are for this encounter only. So is what the party file could not hold.
        """
        try:
            self.apply(self.edits_for(values, here=here))
        except _PartyMistake:
            self.apply(self.edits_for(values, here=True))

    def apply(self, edits: Sequence[Edit]) -> None:
        self._history.append(_Step(edits, self.trial(edits).drafts))

    def edits_for(self, values: Mapping[Location, Any], *, here: bool = False) -> list[Edit]:
        edits: list[Edit] = []
        for location, value in values.items():
            # An earlier change may have added to [[positions]].
            file = self.drafts.edited(*edits).as_file() if edits else self.preview.file
            edits += self._edits_at(file, location, value, here=here)
        return edits

    def _edits_at(
        self, file: EncounterFile, location: Location, value: Any, *, here: bool
    ) -> list[Edit]:
        entry, inner = split_at_entry(location)
        edits = routed(file, location, value, here=here)
        if len(inner) < 2:
            return edits
        typed = file.party if edits[0].in_party and file.party else file.file
        if value_at(typed.tables, edits[0].location[:-1]) is not None:
            return edits
        # It came from the library or by default, so the whole key has to be written out.
        key = (*entry, inner[0])
        return routed(file, key, with_value_at(self.get(key), inner[1:], value), here=here)

    def trial(self, edits: Sequence[Edit]) -> DraftPreview:
        """Preview some edits without making them. Raise Refusal if either file gains a mistake."""
        try:
            preview = self.previews.of(edited_keeping_damage(self.previews, self.drafts, edits))
        except FileProblem as problem:
            raise Refusal(without_line(problem.problems[0])) from None
        if mistakes := preview.mistakes_since(self.preview):
            raise Refusal(mistakes[0])
        if mistakes := self.previews.party_mistakes(self.drafts, preview.drafts):
            raise _PartyMistake(f"{self.party_name} would not open by itself: {mistakes[0]}")
        return preview

    @contextmanager
    def supposing(self, location: Location, value: Any) -> Iterator[None]:
        """Make a change for the length of the block, then undo it."""
        self.put(location, value)
        try:
            yield
        finally:
            self.undo()

    def add(self, table: str, entries: Iterable[Document], *, to_party: bool = False) -> Location:
        """Put entries at the end of a list. Return where the first of them is."""
        in_party = len(self.preview.file.members.listed(table))
        first = in_party if to_party else len(self.preview.document.get(table, ()))
        start = first if to_party else first - in_party
        self.apply([Edit(to_party, (table, at), each) for at, each in enumerate(entries, start)])
        return table, first

    def set_absent(self, member: Location, *, absent: bool) -> None:
        fields = self.preview.typed(member)
        self.apply([absence(self.preview.file, fields, name_of(fields) if absent else None)])

    def undo(self) -> None:
        if len(self._history) == 1:
            raise Refusal("There is nothing to undo")
        self._history.pop()

    def save(self) -> list[Path]:
        """Write each file that has changed, and return their paths.

        The work is first made again on any file that has been changed elsewhere. If that would
        lose a change, nothing is written and Conflict is raised.
        """
        self._merge_outside_changes()
        paths = []
        for draft in (self.drafts.party, self.drafts.own):
            if draft and draft.text != draft.saved:
                written = draft.write()
                paths.append(written.path)
                self._history = [
                    _Step(edits, drafts.after_writing(written)) for edits, drafts in self._history
                ]
        return paths

    def save_copies(self) -> list[Path]:
        """After a Conflict, save under a new name. The party is copied only if it conflicts too."""
        if self.drafts.own.changed_on_disk:
            path = _beside(self.drafts.own.path)
            self._history = [
                _Step(edits, Drafts(TomlDraft(path, own.text), party))
                for edits, (own, party) in self._history
            ]
        with suppress(Conflict):
            return self.save()
        own, party = self.drafts
        if party:
            party = TomlDraft(_beside(party.path), party.text)
            own = own.put(("party",), party_link(own.path, party.path))
            # Undo must not bring back the link to the old party.
            self._history = [_Step((), Drafts(own, party))]
        return self.save()

    def save_in_data_folder(self) -> list[Path]:
        """Save under new names there, when the files cannot be written where they are."""
        own, party = self.drafts
        own = TomlDraft(unused_path(data_folder("encounters"), own.path.stem), own.text)
        if party and party.text != party.saved:
            party = TomlDraft(unused_path(data_folder("parties"), party.path.stem), party.text)
        if party:
            own = own.put(("party",), party_link(own.path, party.path))
        self._history = [_Step((), Drafts(own, party))]
        return self.save()

    def _merge_outside_changes(self) -> None:
        stale = {
            k: each for k, each in self.drafts._asdict().items() if each and each.changed_on_disk
        }
        if not stale:
            return
        try:
            self._history = self._replayed(stale)
        except Refusal as refusal:
            names = listing((printable(draft.path.name) for draft in stale.values()), "and")
            reason = without_line(str(refusal).partition("\n")[0])
            raise Conflict(f"{names} changed elsewhere: {reason}") from None

    def _replayed(self, stale: dict[str, TomlDraft]) -> list[_Step]:
        """Redo the steps since these drafts were read or saved, on the files as they are now."""
        history = self._history
        saves = [
            at
            for at, step in enumerate(history)
            if all(getattr(step.drafts, key).text == each.saved for key, each in stale.items())
        ]
        if not saves:
            raise Refusal("this work did not start from what was there")
        made_on = history[saves[-1]].drafts
        found = made_on._replace(**{key: TomlDraft.read(each.path) for key, each in stale.items()})
        steps = [_Step((), found)]
        for step in history[saves[-1] + 1 :]:
            edits: list[Edit] = []
            onto = steps[-1].drafts
            for edit in step.edits:
                edits.append(rebased(edit, made_on, onto))
                made_on, onto = made_on.edited(edit), onto.edited(edits[-1])
            drafts = edited_keeping_damage(self.previews, steps[-1].drafts, edits)
            steps.append(_Step(edits, drafts))
            made_on = step.drafts
        merged = self.previews.of(steps[-1].drafts)
        if _rules_and_party(merged) != _rules_and_party(self.preview):
            raise Refusal("it has other rules or another party now")
        mistakes = merged.mistakes_since(self.preview)
        if mistakes := mistakes or self.previews.party_mistakes(found, merged.drafts):
            raise Refusal(mistakes[0])
        return steps


def _rules_and_party(preview: DraftPreview) -> tuple[str, Path | None]:
    return preview.file.rules.name, preview.file.party.path if preview.file.party else None


def _beside(path: Path) -> Path:
    return unused_path(path.parent, path.stem)
