"""Storing what was imported: in the user's library, or as a party or an encounter of their own."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count
from string import ascii_uppercase

from tacship.core import limits
from tacship.core.models import printable
from tacship.core.names import listing, slug
from tacship.files.campaign.parties import new_party
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.folders import data_folder
from tacship.files.library.loading import validated
from tacship.files.text import FileProblem, check_size
from tacship.files.toml.drafts import TomlDraft, as_entry, unused_path
from tacship.files.toml.reading import TomlFile, reads_back
from tacship.importers.entry import RULES, Imported
from tacship.importers.existing import Existing
from tacship.importers.formats import Progress
from tacship.importers.summary import name_of

#: The kinds of import that are no entry of the library, but a file by themselves.
OWN_FILE = ("ship", "encounter")


def unused_name(name: str, taken: Container[str]) -> str:
    """Return a name whose slug is not taken. A number would look like one of several copies."""
    endings = chain(ascii_uppercase[1:], (f"Z{number}" for number in count(2)))
    names = (f"{name[: limits.NAME - len(ending) - 1]} {ending}" for ending in endings)
    return next(each for each in names if slug(each) not in taken)


def with_name(entry: Imported, name: str) -> Imported:
    key = "title" if entry.table == "encounter" else "name"
    return entry._replace(fields=entry.fields | {key: name})


def with_unused_names(entries: Iterable[Imported]) -> Iterator[Imported]:
    """Rename each entry whose name the library has, or an earlier entry."""
    taken = set(Existing().library.entries)
    for entry in entries:
        name = name_of(entry)
        if entry.table not in OWN_FILE and slug(name) in taken:
            name = unused_name(name, taken)
        taken.add(slug(name))
        yield with_name(entry, name)


def store(
    entries: Sequence[Imported],
    name: str,
    replacing: Collection[str] = (),
    progress: Progress | None = None,
) -> list[str]:
    """Write a new library file called after `name`. Return lines for the GM, the main one last.

    An entry whose name the library has is passed over, unless its slug is among `replacing`.
    Nothing is written until all of it is known to load.
    """
    batch = _Batch(name)
    for number, entry in enumerate(entries, 1):
        if entry.table in OWN_FILE:
            batch.add_file(entry)
        else:
            batch.add_entry(entry, replace=slug(name_of(entry)) in replacing)
        if progress:
            progress(number, len(entries))
    with _must_load():
        drafts = batch.checked_drafts()
    if progress:
        # The last chance to cancel.
        progress(len(entries), len(entries))
    for draft in drafts:
        draft.write()
    return list(map(printable, batch.passed_over + (batch.done or ["Nothing was stored"])))


@contextmanager
def _must_load() -> Iterator[None]:
    try:
        yield
    except FileProblem as problem:
        raise FileProblem("Nothing was stored, as it would not load:", *problem.problems) from None


class _Batch:
    """The files that one import will write, and what to tell the GM."""

    def __init__(self, name: str) -> None:
        self._existing = Existing()
        self._path = unused_path(data_folder("library"), name)
        self._seen: set[str] = set()
        #: The name and the TOML of each entry for the new library file.
        self._new: dict[str, str] = {}
        self._own_files: list[TomlDraft] = []
        self.passed_over: list[str] = []
        self.done: list[str] = []

    def add_entry(self, entry: Imported, *, replace: bool) -> None:
        name, existing = name_of(entry), self._existing
        old = existing.library.entries.get(slug(name))
        if slug(name) in self._seen or (old and not replace):
            self.passed_over.append(f"Passed over {name}: the library already has that name")
            return
        if old and old.table != entry.table:
            self.passed_over.append(f"Passed over {name}: the library has it under {old.table}")
            return
        self._seen.add(slug(name))
        if holder := old and existing.in_library.get(slug(name)):
            existing.replace(holder, existing.replacement(entry))
            verb = "Updated" if entry.table == "crew" else "Replaced"
            self.done.append(f"{verb} {name} in {holder.path}")
        else:
            # A bundled entry stays as it is, hidden by this one.
            self._new[name] = self._checked_text(entry)
        for holder in existing.playing(entry) if replace else ():
            existing.update(holder, entry)
            self.done.append(f"Updated {name} in {holder.path}")

    def _checked_text(self, entry: Imported) -> str:
        """Return an entry's TOML. Raise FileProblem if it would not load."""
        fields = dict(self._existing.replacement(entry))
        text = as_entry(entry.table, fields)
        is_valid = entry.is_validated and fields == entry.fields
        if not (is_valid and reads_back({entry.table: [fields]}, text)):
            with _must_load():
                validated(TomlFile(self._path, text), self._existing.rules)
        return text

    def add_file(self, entry: Imported) -> None:
        name = name_of(entry)
        if entry.table == "ship":
            draft, kind = new_party(RULES, name, {"ship": entry.fields}), "a party"
        else:
            draft = TomlDraft.new(data_folder("encounters"), name, entry.fields)
            kind = "one of your encounters"
        # The files of this import are not on disk yet, so their paths have to be kept apart here.
        taken = {each.path for each in self._own_files}
        draft = TomlDraft(unused_path(draft.path.parent, name, taken), draft.text)
        self._own_files.append(draft)
        self.done.append(f"Stored {name} as {kind}, in {draft.path}")

    def checked_drafts(self) -> list[TomlDraft]:
        """Return every file to write. Raise FileProblem if one would not load."""
        existing = self._existing
        drafts = list(existing.drafts.values())
        library = data_folder("library").resolve()
        for draft in drafts:
            check_size(len(draft.text.encode()), draft.path)
            file = TomlFile(draft.path, draft.text)
            if draft.path.is_relative_to(library):
                validated(file, existing.rules)
        if self._new:
            drafts.append(TomlDraft(self._path, "\n".join(self._new.values())))
            check_size(len(drafts[-1].text.encode()), self._path)
            self.done.append(f"Stored {listing(self._new, 'and')} in {self._path}")
        for draft in self._own_files:
            EncounterFile(draft.path, {draft.path.resolve(): draft.text}).begin(0)
        return drafts + self._own_files
