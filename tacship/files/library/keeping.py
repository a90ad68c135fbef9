"""Adding one stat block to the user's library, or changing one that is there."""

from pathlib import Path

from tacship.core.errors import Location, Mistakes, Refusal
from tacship.core.library import Document
from tacship.core.names import slug
from tacship.core.ruleset import AnyRuleSet
from tacship.files.folders import data_folder, file_stem, files_in
from tacship.files.library.loading import open_library, rules_named_in, validated
from tacship.files.text import FileProblem, without_line
from tacship.files.toml.drafts import TomlDraft
from tacship.files.toml.reading import TomlFile


def keep_in_library(ruleset: AnyRuleSet, table: str, fields: Document, *, write: bool) -> Path:
    """Put a stat block in a new library file, and return its path. A name in use is refused."""
    name = fields["name"]
    if table in ("ship", "ships"):
        raise Refusal("A party's ship is kept in its party file: use carry")
    try:
        ruleset.validate_library({table: []})
    except Mistakes:
        raise Refusal(f"Under these rules the library holds no {table}") from None
    if slug(name) in open_library(ruleset).entries:
        raise Refusal(f"The library has a {name} already. Give this one a new name after it")
    draft = TomlDraft.new(data_folder("library"), name, {"rules": ruleset.name, table: [fields]})
    return store(ruleset, draft, name, write=write)


def find_survivor(ruleset: AnyRuleSet, name: str) -> tuple[TomlDraft, Location] | None:
    """Return the user's file with the foe that was kept under this name, and where its entry is."""
    entry = open_library(ruleset).entries.get(slug(name))
    if entry is None or "survived" not in entry.fields:
        return None
    paths = files_in(data_folder("library"), ".toml")
    # The library may have thousands of files, and an entry is nearly always in one named for it.
    for path in sorted(paths, key=lambda each: not each.stem.startswith(file_stem(name))):
        try:
            file = TomlFile(path)
        except FileProblem:
            continue
        listed = file.tables.get(entry.table) if rules_named_in(file) == ruleset.name else None
        for index, fields in enumerate(listed if isinstance(listed, list) else ()):
            if _is_survivor(fields, name):
                return TomlDraft(path, file.text, file.text), (entry.table, index)
    return None


def _is_survivor(fields: object, name: str) -> bool:
    if not isinstance(fields, dict) or "survived" not in fields:
        return False
    return slug(str(fields.get("name"))) == slug(name)


def store(ruleset: AnyRuleSet, draft: TomlDraft, name: str, *, write: bool) -> Path:
    """Write a library file in which the entry `name` is new or changed, unless it has a mistake."""
    try:
        validated(TomlFile(draft.path, draft.text), ruleset)
    except FileProblem as problem:
        reason = without_line(problem.problems[0])
        raise Refusal(f"The library could not hold {name}: {reason}") from None
    if write:
        draft.write()
    return draft.path
