"""The library: a rule set's bundled entries, and then the user's own files."""

from collections.abc import Iterator
from typing import Any

from tacship import rules
from tacship.core.errors import Mistake, Mistakes, Refusal
from tacship.core.library import Document, Library
from tacship.core.names import slug
from tacship.core.ruleset import RuleSet
from tacship.files.folders import data_folder, files_in
from tacship.files.text import FileProblem
from tacship.files.toml_file import TomlFile


def rules_named_in(file: TomlFile) -> str:
    return slug(str(file.tables.get("rules", rules.NAMES[0])))


def open_library(ruleset: RuleSet) -> Library:
    """A file with mistakes is left out and reported, so that it cannot hold up a fight."""
    problems: list[str] = []

    def documents() -> Iterator[Document]:
        yield from ruleset.bundled_library()
        problems.clear()
        for path in files_in(data_folder("library"), ".toml"):
            try:
                file = TomlFile(path)
                if rules_named_in(file) == ruleset.name:
                    yield vetted(file, ruleset)
            except FileProblem as problem:
                problems.append(problem.problems[0])

    return Library(documents, problems)


def vetted(file: TomlFile, ruleset: RuleSet) -> Document:
    tables = {key: value for key, value in file.tables.items() if key != "rules"}
    try:
        document = with_entries(tables, Library(ruleset.bundled_library))
        ruleset.vet_library(document)
    except Mistakes as found:
        raise FileProblem(*file.problems(found.mistakes)) from None
    return document


def with_entries(document: Document, library: Library) -> Document:
    """Fill in each table that has `from` with the library entry that it names."""
    mistakes = []

    def filled(table: str, index: int, fields: Any) -> Any:
        if not isinstance(fields, dict) or not isinstance(fields.get("from"), str):
            return fields
        try:
            return overlaid(library.fields(fields["from"], table), fields)
        except Refusal as refusal:
            mistakes.append(Mistake((table, index, "from"), str(refusal)))
            return fields

    whole = {
        table: [filled(table, *each) for each in enumerate(value)]
        if isinstance(value, list)
        else value
        for table, value in document.items()
    }
    if mistakes:
        raise Mistakes(mistakes)
    return whole


def overlaid(base: Document, over: Document) -> dict[str, Any]:
    """Override keys. A table such as `skills` is overridden key by key."""
    both = (key for key in over if isinstance(over[key], dict) and isinstance(base.get(key), dict))
    return {**base, **over, **{key: overlaid(base[key], over[key]) for key in both}}
