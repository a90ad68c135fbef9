"""Adding imported entries to the user's library, in a file of their own."""

from collections.abc import Iterable

from tacship import rules
from tacship.core.models import printable
from tacship.core.names import listing, slug
from tacship.files.folders import data_folder
from tacship.files.library.loading import open_library, validated
from tacship.files.text import FileProblem
from tacship.files.toml.drafts import TomlDraft, as_entry, unused_path
from tacship.files.toml.reading import TomlFile
from tacship.importers.entry import RULES, Imported


def store(entries: Iterable[Imported], name: str) -> list[str]:
    """Write a new library file called after `name`. Return lines for the GM."""
    ruleset = rules.load(RULES)
    taken = set(open_library(ruleset).entries)
    new, lines = [], []
    for entry in entries:
        called = entry.fields["name"]
        if slug(called) in taken:
            lines.append(f"Passed over {called}: the library already has that name")
        else:
            taken.add(slug(called))
            new.append(entry)
    if not new:
        return [*lines, "Nothing was stored"]
    path = unused_path(data_folder("library"), name)
    text = "\n".join(as_entry(entry.table, entry.fields) for entry in new)
    try:
        validated(TomlFile(path, text), ruleset)
    except FileProblem as problem:
        raise FileProblem("Nothing was stored, as it would not load:", *problem.problems) from None
    TomlDraft(path, text).write()
    names = listing((entry.fields["name"] for entry in new), "and")
    return [*lines, printable(f"Stored {names} in {path}")]
