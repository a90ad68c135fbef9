"""The library: ready-made entries for the `add` command and the `from` key."""

from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, Sequence, ValuesView
from functools import cache, cached_property
from typing import Any, NamedTuple

from tacship.core import limits
from tacship.core.errors import Refusal, unknown
from tacship.core.names import slug

Document = Mapping[str, Any]


class Entry(NamedTuple):
    #: The encounter file's table that it belongs under, such as "enemies".
    table: str
    fields: Document


class Unparsed(Sequence[Document]):
    """A bundled table's entries, each parsed when it is first wanted. A fight needs few of them."""

    def __init__(self, readers: Mapping[str, Callable[[], Document]]) -> None:
        self.slugs = list(readers)
        self._readers = [cache(read) for read in readers.values()]

    def __len__(self) -> int:
        return len(self.slugs)

    def __getitem__(self, index: Any) -> Any:
        return self._readers[index]()


class Library:
    """Entries by slug, read on first use. A later entry hides an earlier one of the same name."""

    def __init__(
        self, documents: Callable[[], Iterable[Document]], problems: Sequence[str] = ()
    ) -> None:
        self._documents = documents
        #: Why some files were left out. It is filled in as they are read.
        self.problems = problems

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        return {key: Entry(table, listed[at]) for key, (table, listed, at) in self._places.items()}

    @cached_property
    def _places(self) -> Mapping[str, tuple[str, Sequence[Document], int]]:
        """Where each entry is: its table, that table's entries, and its index in them."""
        return {
            key: (table, listed, index)
            for document in self._documents()
            for table, listed in document.items()
            for index, key in enumerate(_slugs(listed))
        }

    def _entry(self, key: str) -> Entry | None:
        if key not in self._places:
            return None
        table, listed, index = self._places[key]
        return Entry(table, listed[index])

    def including(self, document: Document) -> "Library":
        return Library(lambda: (*self._documents(), document), self.problems)

    def mention(self, keys: Iterable[str]) -> None:
        """Record that a question names these entries, so that a replay asks the same one."""

    def fields(self, name: str, *tables: str) -> Document:
        """Return the named entry if it is under one of `tables`. Hints come from the first."""
        entry = self._entry(slug(name[: limits.LINE]))
        if entry is None and self.problems:
            raise Refusal(f"No library entry called '{name:.80}'. Left out: {self.problems[0]}")
        if entry is None:
            fitting = [key for key, other in self.entries.items() if other.table == tables[0]]
            raise unknown(name, "library entry", fitting)
        if entry.table not in tables:
            raise Refusal(f"The library has '{name}' under {entry.table}")
        return entry.fields


def _slugs(listed: Sequence[Document]) -> list[str]:
    return listed.slugs if isinstance(listed, Unparsed) else [slug(each["name"]) for each in listed]


class _RecordedEntries(Mapping[str, Entry]):
    """Adds each entry that is looked up by key to `used`. Iterating records nothing."""

    def __init__(self, entries: Mapping[str, Entry], used: dict[str, Entry]) -> None:
        self._entries, self._used = entries, used

    def __getitem__(self, key: str) -> Entry:
        self._used[key] = self._entries[key]
        return self._used[key]

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def items(self) -> ItemsView[str, Entry]:
        return self._entries.items()

    def values(self) -> ValuesView[Entry]:
        return self._entries.values()


class RecordingLibrary(Library):
    """The library for one command. It is opened only if needed, and records the entries used."""

    def __init__(self, opener: Callable[[], Library], pinned: Mapping[str, Entry] = {}) -> None:
        """The `pinned` entries hide the library's own."""
        self._opener, self._pinned = opener, pinned
        self.used: dict[str, Entry] = {}
        super().__init__(lambda: ({table: [fields]} for table, fields in self.entries.values()))

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        library = self._opener()
        entries = {**library.entries, **self._pinned} if self._pinned else library.entries
        self.problems = library.problems
        return _RecordedEntries(entries, self.used)

    def _entry(self, key: str) -> Entry | None:
        return self.entries.get(key)

    def mention(self, keys: Iterable[str]) -> None:
        self.used.update({key: self.entries[key] for key in keys if key in self.entries})
