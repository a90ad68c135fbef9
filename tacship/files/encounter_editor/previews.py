"""An encounter and its party file as unsaved text, and the fight that they would give."""

from collections import Counter
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from tacship import rules
from tacship.core.errors import Location, Mistakes
from tacship.core.library import Document
from tacship.core.loading.documents import value_at
from tacship.core.names import slug
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import Combatant, Fight
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.encounters.party_members import MEMBER_TABLES, PARTY_TABLES, name_of
from tacship.files.folders import relative_path
from tacship.files.library.loading import LiveLibrary, with_entries
from tacship.files.text import FileProblem, without_line
from tacship.files.toml.drafts import TomlDraft, as_toml


def party_link(encounter: Path, party: Path) -> str:
    return relative_path(party, encounter.parent)


class Edit(NamedTuple):
    """One value to set, or with None to remove, in one of the two files."""

    in_party: bool
    location: Location
    value: Any


class Drafts(NamedTuple):
    own: TomlDraft
    party: TomlDraft | None

    def edited(self, *edits: Edit) -> Self:
        own, party = self
        for edit in edits:
            if edit.in_party and party:
                party = party.put(edit.location, edit.value)
            else:
                own = own.put(edit.location, edit.value)
        return self._replace(own=own, party=party)

    def after_writing(self, written: TomlDraft) -> "Drafts":
        """Return these drafts, with `saved` brought up to date in the one for the written file."""
        own, party = self
        if own.path == written.path:
            own = own._replace(saved=written.text)
        if party and party.path == written.path:
            party = party._replace(saved=written.text)
        return Drafts(own, party)

    def tables(self, *, in_party: bool) -> Document:
        return (self.party if in_party and self.party else self.own).tables

    def as_file(self) -> EncounterFile:
        texts = {draft.path.resolve(): draft.text for draft in self if draft}
        return EncounterFile(self.own.path, texts)


class DraftPreview(NamedTuple):
    """The fight that the drafts would set up, or their mistakes."""

    drafts: Drafts
    file: EncounterFile
    #: Both files as one, with each `from` filled in. Absent members keep their places in it.
    document: Document
    #: None while there are mistakes.
    fight: Fight | None
    mistakes: tuple[str, ...]

    def mistakes_since(self, before: "DraftPreview") -> list[str]:
        return list(Counter(self.mistakes) - Counter(before.mistakes))

    def entries(self) -> list[Location]:
        """Where each combatant's table is."""
        found: list[Location] = []
        for table, value in self.document.items():
            if isinstance(value, list) and table in self.file.rules.tables:
                found += ((table, at) for at, each in enumerate(value) if isinstance(each, dict))
        return [("ship",), *sorted(found, key=lambda at: at[0] not in PARTY_TABLES)]

    def typed(self, entry: Location) -> Document:
        """An entry's keys, with none filled in but those of its `from`."""
        return value_at(self.document, entry) or {}

    def is_member(self, entry: Location) -> bool:
        """Return whether the entry is one of the party file's crew or further ships."""
        table, index = entry[0], entry[-1]
        if table not in MEMBER_TABLES or not isinstance(index, int):
            return False
        return index < len(self.file.members.listed(str(table)))

    def is_absent(self, entry: Location) -> bool:
        return self.is_member(entry) and self.file.members.is_absent(self.typed(entry))

    def combatant(self, entry: Location) -> Combatant | None:
        """Return the first combatant that an entry makes. A reserve or absent member makes none."""
        return next(iter(self._combatants(entry)), None)

    def entry_of(self, who: str) -> Location | None:
        """Return the entry that makes a combatant, if one does."""
        made = ((entry, unit) for entry in self.entries() for unit in self._combatants(entry))
        return next((entry for entry, unit in made if unit.id == who), None)

    def _combatants(self, entry: Location) -> list[Combatant]:
        if self.fight is None:
            return []
        if entry == ("ship",):
            return [self.fight[self.fight.us]]
        name = slug(name_of(self.typed(entry)))
        copies = [unit for unit in self.fight.combatants.values() if slug(unit.sheet.name) == name]
        for other in self.entries():
            fields = self.typed(other)
            if slug(name_of(fields)) != name or fields.get("reserve") or self.is_absent(other):
                continue
            count = int(fields.get("count", 1))
            if other == entry:
                return copies[:count]
            del copies[:count]
        return []


class PreviewCache:
    """Makes the preview of some drafts. Only the latest few are cached, since they are large."""

    def __init__(self, ruleset: AnyRuleSet) -> None:
        self._ruleset = ruleset
        self.library = LiveLibrary(ruleset)
        self.of = lru_cache(16)(self._preview)
        #: A party file that is shared with other rules has to open under those.
        self._party_previews = self
        if ruleset.party_rules:
            self._party_previews = PreviewCache(rules.load(ruleset.party_rules))

    def _preview(self, drafts: Drafts) -> DraftPreview:
        file, library = drafts.as_file(), self.library.current()
        document = file.document(with_absent=True)
        try:
            fight = file.begin(0, library)
        except FileProblem as problem:
            mistakes = tuple(map(without_line, problem.problems))
            return DraftPreview(drafts, file, document, None, mistakes)
        # An absent member's `from` may name nothing, and the fight does not need it.
        with suppress(Mistakes):
            document = with_entries(document, library)
        return DraftPreview(drafts, file, document, fight, ())

    def of_party(self, drafts: Drafts) -> DraftPreview:
        """The party as any other encounter would find it, with none of this one's overrides."""
        if drafts.party is None:
            return self.of(drafts)
        link = as_toml(party_link(drafts.own.path, drafts.party.path))
        text = f"rules = {as_toml(self._ruleset.name)}\nparty = {link}\n"
        return self.of(Drafts(TomlDraft(drafts.own.path, text), drafts.party))

    def party_mistakes(self, before: Drafts, after: Drafts) -> list[str]:
        """Return the mistakes that the party file has gained, apart from this encounter."""
        if before.party == after.party:
            return []
        of_party = self._party_previews.of_party
        return of_party(after).mistakes_since(of_party(before))


def split_at_entry(location: Location) -> tuple[Location, Location]:
    """Split a location into that of a combatant's entry, and the keys inside the entry."""
    depth = 2 if len(location) > 1 and isinstance(location[1], int) else 1
    return location[:depth], location[depth:]
