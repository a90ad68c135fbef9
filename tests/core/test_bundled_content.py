"""An entry that is cut out of a content file is the same as when the whole file is parsed."""

import tomllib
from pathlib import Path

import pytest

import tacship
from tacship.core.loading.content import _entries
from tacship.core.names import slug

ROOT = Path(tacship.__file__).parent
FILES = sorted(ROOT.rglob("*.toml"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_every_named_entry_is_read_whole(path):
    folder = next(parent for parent in path.parents if (parent / "__init__.py").exists())
    package = ".".join(folder.relative_to(ROOT.parent).parts)
    file = path.relative_to(folder).with_suffix("").as_posix()
    for table, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
        if isinstance(entries, list) and all(type(e) is dict and "name" in e for e in entries):
            read = {key: read() for key, read in _entries(package, file, table).items()}
            assert read == {slug(entry["name"]): entry for entry in entries}
