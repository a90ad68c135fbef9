"""The library: a rule set's bundled entries, and then the user's own files."""

import time
from functools import cache
from pathlib import Path
from typing import Any

from tacship import rules
from tacship.core import limits
from tacship.core.errors import Mistake, Mistakes, Refusal
from tacship.core.library import Document, Library
from tacship.core.names import slug, suggest
from tacship.core.ruleset import AnyRuleSet
from tacship.files.folders import data_folder, stats_in
from tacship.files.library.index import Tables, indexed, stamp_of
from tacship.files.text import FileProblem, read_text
from tacship.files.toml.reading import TomlFile

#: Scanning a thousand files takes as long as handling a key press.
_SECONDS_BETWEEN_SCANS = 2.0

#: The other tables of the library that a table's `from` may draw on.
_ALSO_FROM = {"allies": ("enemies",), "crew": ("creatures",)}


def rules_named_in(file: TomlFile) -> str:
    return slug(str(file.tables.get("rules", rules.NAMES[0])))


def checked_rules(file: TomlFile) -> str:
    name = rules_named_in(file)
    if name not in rules.NAMES:
        hint = suggest(name, rules.NAMES, always=True)
        mistake = Mistake(("rules",), f"rules: no rule set '{name:.40}'{hint}")
        raise FileProblem(*file.problems([mistake]))
    return name


def open_library(ruleset: AnyRuleSet) -> Library:
    """Return the library. A file with mistakes is reported and left out, so it stops no fight."""
    problems: list[str] = []
    bundled = Library(ruleset.bundled_library)

    def read(path: Path) -> Tables | None:
        try:
            # Given the text, it parses each entry once, though a new file is read many times.
            file = TomlFile(path, read_text(path))
            if checked_rules(file) != ruleset.name:
                return {}
            validated(file, ruleset)
        except FileProblem as problem:
            problems.append(problem.problems[0])
            return None
        return _entries_in(file)

    @cache
    def own() -> list[Document]:
        files = indexed(data_folder("library"), f"library-{ruleset.name}", read)
        return [with_entries(tables, bundled) for tables in files if tables]

    return Library(lambda: (*ruleset.bundled_library(), _borrowed(ruleset), *own()), problems)


def _borrowed(ruleset: AnyRuleSet) -> Document:
    """Return the characters that a crew can come from in the rules whose parties these share."""
    if not ruleset.party_rules:
        return {}
    entries = open_library(rules.load(ruleset.party_rules)).entries.values()
    return {
        table: [ruleset.borrow_member(entry.fields) for entry in entries if entry.table == table]
        for table in ("crew", *_ALSO_FROM["crew"])
    }


class LiveLibrary:
    """A library that follows its files as they change, while a fight or the builder is open."""

    def __init__(self, ruleset: AnyRuleSet) -> None:
        self._rules, self._folder = ruleset, data_folder("library")
        self._library: Library | None = None
        self._stamps: dict[str, str | None] = {}
        self._folder_stamp: str | None = None
        self._scanned_at = 0.0

    def current(self) -> Library:
        """Return the library quickly. It may be a moment behind a file that is edited in place."""
        recent = time.monotonic() - self._scanned_at < _SECONDS_BETWEEN_SCANS
        stamp = self._stamp_of_folder()
        if self._library and recent and stamp and stamp == self._folder_stamp:
            return self._library
        return self.exact()

    def exact(self) -> Library:
        """Return the library, after checking every file's size and time."""
        self._scanned_at, self._folder_stamp = time.monotonic(), self._stamp_of_folder()
        stamps = {name: stamp_of(stat) for name, stat in stats_in(self._folder, ".toml").items()}
        if self._library is None or stamps != self._stamps or None in stamps.values():
            self._stamps, self._library = stamps, open_library(self._rules)
        return self._library

    def _stamp_of_folder(self) -> str | None:
        try:
            return stamp_of(self._folder.stat())
        except OSError:
            return "missing"


def _entries_in(file: TomlFile) -> Tables:
    return {key: value for key, value in file.tables.items() if key != "rules"}


def validated(file: TomlFile, ruleset: AnyRuleSet) -> Document:
    try:
        document = with_entries(_entries_in(file), Library(ruleset.bundled_library))
        ruleset.validate_library(document)
    except Mistakes as found:
        raise FileProblem(*file.problems(found.mistakes)) from None
    return document


def with_entries(document: Document, library: Library) -> Document:
    """Fill in each table that has `from` with the library entry that it names."""
    mistakes: list[Mistake] = []

    def filled(table: str, index: int, fields: object) -> object:
        if not isinstance(fields, dict) or not isinstance(fields.get("from"), str):
            return fields
        # Each hint is a search of the library, and no one reads this many.
        if len(mistakes) >= limits.COMBATANTS:
            return fields
        try:
            entry = library.fields(fields["from"], table, *_ALSO_FROM.get(table, ()))
        except Refusal as refusal:
            mistakes.append(Mistake((table, index, "from"), str(refusal)))
            return fields
        return overlaid(entry, fields)

    whole = dict(document)
    for table, value in document.items():
        if isinstance(value, list):
            whole[table] = [filled(table, index, fields) for index, fields in enumerate(value)]
    if mistakes:
        raise Mistakes(mistakes)
    return whole


def overlaid(base: Document, over: Document) -> dict[str, Any]:
    """Return `base` with the keys of `over`. A table such as `skills` is merged key by key."""
    both = (key for key in over if isinstance(over[key], dict) and isinstance(base.get(key), dict))
    return {**base, **over, **{key: overlaid(base[key], over[key]) for key in both}}
