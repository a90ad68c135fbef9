"""Reading the TOML that ships inside a rule set."""

import pkgutil
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, partial
from typing import Any, Self, TypeVar

from tacship.core.library import Document, Unparsed
from tacship.core.models import Form, Name, Text
from tacship.core.names import slug
from tacship.core.views.models import Topic

M = TypeVar("M", bound=Form)
_ENTRY_START = re.compile(r'^(\[\[([\w-]+)\]\]\r?\nname = "(.+)")', re.MULTILINE)


class Described(Form, defer_build=True):
    name: Name
    summary: Text = ""

    @cached_property
    def key(self) -> str:
        return slug(self.name)


@cache
def _text(package: str, name: str) -> str:
    return (pkgutil.get_data(package, f"{name}.toml") or b"").decode()


@cache
def bundled(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(_text(package, name))


@cache
def _texts(package: str, file: str) -> dict[str, dict[str, str]]:
    """Cut a file into the text of each entry that starts `[[TABLE]]`, by table and name."""
    pieces = _ENTRY_START.split(_text(package, file))[1:]
    tables: dict[str, dict[str, str]] = {}
    for start, table, name, rest in zip(*(pieces[at::4] for at in range(4)), strict=True):
        tables.setdefault(table, {})[name] = start + rest
    return tables


def _entries(package: str, file: str, table: str) -> dict[str, Callable[[], dict[str, Any]]]:
    """Return a reader of each entry, by slug. Parsing is slow, and a fight needs few of them."""
    if texts := _texts(package, file).get(table):
        return {slug(name): partial(_parsed, text, table) for name, text in texts.items()}
    return {slug(each["name"]): each.copy for each in bundled(package, file)[table]}


@cache
def bundled_entries(package: str, file: str) -> Document:
    """Return a library file whose tables are all of named entries, without parsing it yet."""
    return {table: Unparsed(_entries(package, file, table)) for table in _texts(package, file)}


def _parsed(text: str, table: str) -> dict[str, Any]:
    entry: dict[str, Any] = tomllib.loads(text)[table][0]
    return entry


class Catalogue(Mapping[str, M]):
    """One table of a content file, by slug. Entries are read on use, to keep launch short."""

    def __init__(
        self, form: type[M], package: str, file: str, table: str, extends: Self | None = None
    ) -> None:
        """`extends` supplies more entries, and the keys that an entry of the same name omits."""
        self._extends = extends
        self._form, self._package, self._file, self._table = form, package, file, table
        self._built: dict[str, M] = {}

    @cached_property
    def _readers(self) -> dict[str, list[Callable[[], dict[str, Any]]]]:
        """What reads each entry. A later reader's keys replace an earlier one's."""
        readers = dict(self._extends._readers) if self._extends else {}
        for key, read in _entries(self._package, self._file, self._table).items():
            readers[key] = [*readers.get(key, ()), read]
        return readers

    def __getitem__(self, key: str) -> M:
        entry = self._built.get(key)
        if entry is None:
            typed = {name: value for read in self._readers[key] for name, value in read().items()}
            entry = self._built[key] = self._form.model_validate(typed)
        return entry

    def __contains__(self, key: object) -> bool:
        return key in self._readers

    def __iter__(self) -> Iterator[str]:
        return iter(self._readers)

    def __len__(self) -> int:
        return len(self._readers)


def topics(catalogues: Mapping[str, Mapping[str, Described]]) -> Iterator[Topic]:
    """Yield a help topic for each entry. `catalogues` is keyed by the kind of thing in each."""
    for kind, entries in catalogues.items():
        yield from (Topic(entry.name, kind, entry.summary) for entry in entries.values())
