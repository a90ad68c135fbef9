"""What the GM's own files already hold under an imported name, and replacing it there."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tacship import rules
from tacship.core.errors import Location, Mistakes
from tacship.core.library import Document
from tacship.core.names import slug
from tacship.files.encounters.encounter_file import EncounterFile, available_encounters
from tacship.files.encounters.party_members import name_of
from tacship.files.folders import bundled_encounters, data_folder, files_in
from tacship.files.library.loading import open_library, overlaid, rules_named_in
from tacship.files.text import FileProblem
from tacship.files.toml.drafts import TomlDraft
from tacship.files.toml.reading import TomlFile
from tacship.importers.entry import RULES, Imported
from tacship.kits.sf2e.character_updates import is_same_character, updated_character


class Holder(NamedTuple):
    """One table of one of the GM's files."""

    path: Path
    location: Location
    typed: Document


class Existing:
    """Each kind of file is read when it is first needed. Changes wait in `drafts`."""

    def __init__(self) -> None:
        self.rules = rules.load(RULES)
        self.library = open_library(self.rules)
        self.drafts: dict[Path, TomlDraft] = {}
        #: The text of each file as it was read, so that a later change to it is noticed.
        self._read: dict[Path, TomlDraft] = {}

    def _tables_in(self, paths: list[Path]) -> Iterator[Holder]:
        for path in dict.fromkeys(each.resolve() for each in paths):
            with suppress(FileProblem):
                draft = self._read.setdefault(path, TomlDraft.read(path))
                file = TomlFile(path, draft.text)
                tables = self.rules.tables if rules_named_in(file) == RULES else ()
                for table in tables:
                    listed = file.tables.get(table)
                    for index, typed in enumerate(listed if isinstance(listed, list) else ()):
                        if isinstance(typed, dict):
                            yield Holder(path, (table, index), typed)

    @cached_property
    def in_library(self) -> dict[str, Holder]:
        """The entries of the GM's own library files by slug. A later one hides an earlier one."""
        holders = self._tables_in(files_in(data_folder("library"), ".toml"))
        return {slug(name_of(each.typed)): each for each in holders}

    @cached_property
    def _crew(self) -> list[Holder]:
        encounters = available_encounters()
        paths = files_in(data_folder("parties"), ".toml")
        for path in encounters["yours"] + encounters["this folder"]:
            paths.append(path)
            with suppress(FileProblem):
                if party := EncounterFile(path).party:
                    paths.append(party.path)
        not_theirs = (data_folder("library").resolve(), bundled_encounters().resolve())
        holders = (each for each in self._tables_in(paths) if each.path.parent not in not_theirs)
        return [each for each in holders if each.location[0] == "crew" and self._is_valid(each)]

    def _is_valid(self, holder: Holder) -> bool:
        try:
            self.rules.validate_library({"crew": [self.sheet_of(holder)]})
        except Mistakes:
            return False
        return True

    def sheet_of(self, holder: Holder) -> Document:
        """Return a table's keys, with those of the library entry that it is `from`."""
        entry = self.library.entries.get(slug(str(holder.typed.get("from", ""))))
        return overlaid(entry.fields, holder.typed) if entry else holder.typed

    def playing(self, entry: Imported) -> list[Holder]:
        """Return where an imported PC is in a party or an encounter."""
        if entry.table != "crew":
            return []
        key = slug(entry.fields["name"])

        def is_them(holder: Holder) -> bool:
            is_namesake = slug(name_of(holder.typed)) == key
            is_same = is_namesake and is_same_character(self.sheet_of(holder), entry.fields)
            return is_same or _is_from(holder, key)

        return list(filter(is_them, self._crew))

    def replacement(self, entry: Imported) -> Document:
        """Return what takes the place of the library's entry. A PC keeps what the GM added."""
        old = self.library.entries.get(slug(entry.fields["name"]))
        if old is None or entry.table != "crew":
            return entry.fields
        return updated_character(old.fields, entry.fields)

    def replace(self, holder: Holder, fields: Document) -> None:
        """Give a table these keys and no others. Comments and the file's other tables stay."""
        changed = {key: value for key, value in fields.items() if holder.typed.get(key) != value}
        self._put(holder, changed | dict.fromkeys(holder.typed.keys() - fields.keys()))

    def update(self, holder: Holder, entry: Imported) -> None:
        """Bring a PC in a party or an encounter up to date, once the library's entry is."""
        before = after = self.sheet_of(holder)
        if _is_from(holder, slug(entry.fields["name"])):
            after = overlaid(self.replacement(entry), holder.typed)
        wanted = updated_character(before, entry.fields)
        self._put(holder, {key: value for key, value in wanted.items() if after.get(key) != value})

    def _put(self, holder: Holder, values: Document) -> None:
        for key, value in values.items():
            draft = self.drafts.get(holder.path, self._read[holder.path])
            self.drafts[holder.path] = draft.put((*holder.location, key), value)


def _is_from(holder: Holder, key: str) -> bool:
    return slug(str(holder.typed.get("from", ""))) == key
