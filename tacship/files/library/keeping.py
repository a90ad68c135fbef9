"""Adding one stat block to the user's library."""

from pathlib import Path

from tacship.core.errors import Mistakes, Refusal
from tacship.core.library import Document
from tacship.core.names import slug
from tacship.core.ruleset import AnyRuleSet
from tacship.files.folders import data_folder
from tacship.files.library.loading import open_library, validated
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
    try:
        validated(TomlFile(draft.path, draft.text), ruleset)
    except FileProblem as problem:
        reason = without_line(problem.problems[0])
        raise Refusal(f"The library could not hold {name}: {reason}") from None
    if write:
        draft.write()
    return draft.path
