"""Adding one stat block to the user's library."""

from pathlib import Path

from tacship.core.errors import Refusal
from tacship.core.library import Document
from tacship.core.names import slug
from tacship.core.ruleset import RuleSet
from tacship.files.drafts import Draft, unused_path
from tacship.files.folders import data_folder
from tacship.files.library import open_library


def shelve(ruleset: RuleSet, table: str, fields: Document, *, write: bool) -> Path:
    """It goes in a new file, and never hides an entry that is there already."""
    name = fields["name"]
    if table in ("ship", "ships"):
        raise Refusal("A party's ship is kept in its party file: use carry")
    if slug(name) in open_library(ruleset).entries:
        raise Refusal(f"The library has a {name} already. Give this one a new name after it")
    ruleset.vet_library({table: [fields]})
    draft = Draft(unused_path(data_folder("library"), name), "")
    if write:
        draft.put(("rules",), ruleset.name).put((table,), [fields]).write()
    return draft.path
