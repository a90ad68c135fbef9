"""Reading the TOML that ships inside a rule set."""

import pkgutil
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import Any, Self, TypeVar

from tacship.core.models import Form, Name, Text
from tacship.core.names import slug
from tacship.core.views.models import Topic

M = TypeVar("M", bound=Form)


class Described(Form, defer_build=True):
    name: Name
    summary: Text = ""

    @property
    def key(self) -> str:
        return slug(self.name)


@cache
def bundled(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads((pkgutil.get_data(package, f"{name}.toml") or b"").decode())


class Catalogue(Mapping[str, M]):
    """One table of a content file, by slug. Entries are validated on use, to keep launch short."""

    def __init__(
        self, form: type[M], package: str, file: str, table: str, extends: Self | None = None
    ) -> None:
        """`extends` supplies more entries, and the keys that an entry of the same name omits."""
        self._extends = extends
        self._form, self._package, self._file, self._table = form, package, file, table
        self._built: dict[str, M] = {}

    @cached_property
    def _raw(self) -> dict[str, Any]:
        typed = dict(self._extends._raw) if self._extends else {}
        for entry in bundled(self._package, self._file)[self._table]:
            key = slug(entry["name"])
            typed[key] = typed.get(key, {}) | entry
        return typed

    def __getitem__(self, key: str) -> M:
        if key not in self._built:
            self._built[key] = self._form.model_validate(self._raw[key])
        return self._built[key]

    def __contains__(self, key: object) -> bool:
        return key in self._raw

    def __iter__(self) -> Iterator[str]:
        return iter(self._raw)

    def __len__(self) -> int:
        return len(self._raw)


def topics(catalogues: Mapping[str, Mapping[str, Described]]) -> Iterator[Topic]:
    """Yield a help topic for each entry. `catalogues` is keyed by the kind of thing in each."""
    for kind, entries in catalogues.items():
        yield from (Topic(entry.name, kind, entry.summary) for entry in entries.values())
