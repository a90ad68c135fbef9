"""Party files: the ship and crew that go on from one fight to the next."""

from collections.abc import Iterator
from pathlib import Path

from tacship import rules
from tacship.core.errors import Mistakes, Refusal
from tacship.core.library import Document, Library
from tacship.core.loading.documents import as_typed
from tacship.core.models import printable
from tacship.core.names import slug, suggest
from tacship.core.ruleset import AnyRuleSet
from tacship.files.encounters.encounter_file import (
    PARTY_KEYS,
    PLACING,
    EncounterFile,
    available_encounters,
    is_file,
)
from tacship.files.encounters.party_members import PARTY_TABLES
from tacship.files.encounters.party_overrides import begin_alone
from tacship.files.folders import data_folder, files_in
from tacship.files.library.loading import checked_rules, rules_named_in, with_entries
from tacship.files.text import FileProblem
from tacship.files.toml.drafts import TomlDraft, as_toml
from tacship.files.toml.reading import TomlFile


def known_parties(ruleset: str | None = None) -> Iterator[TomlFile]:
    """Yield the party files for these rules or for any, latest first.

    They are in the data folder, or beside the user's encounters.
    """
    suitable = (ruleset, rules.load(ruleset).party_rules) if ruleset else rules.NAMES
    encounters = available_encounters()
    paths = files_in(data_folder("parties"), ".toml") + encounters["yours"]
    paths += encounters["this folder"]
    for path in sorted(dict.fromkeys(paths), key=lambda each: -each.stat().st_mtime):
        try:
            file = TomlFile(path)
        except FileProblem:
            continue
        if is_party(file) and rules_named_in(file) in suitable:
            yield file


def find(name: str) -> Path:
    """Return the file for a path, or for the name of one of the known parties."""
    if is_file(Path(name)):
        return Path(name)
    named = {slug(file.path.stem): file.path for file in reversed(list(known_parties()))}
    key = slug(name.removesuffix(".toml"))
    if key not in named:
        raise FileProblem(printable(f"{name:.200}: no such file or party{suggest(key, named)}"))
    return named[key]


def is_party(file: TomlFile) -> bool:
    return file.tables.keys() <= PARTY_KEYS and isinstance(file.tables.get("ship"), dict)


def party_rules(ruleset: AnyRuleSet) -> AnyRuleSet:
    """Return the rules that this rule set's party files are written for."""
    return rules.load(ruleset.party_rules) if ruleset.party_rules else ruleset


def empty_encounter(party: TomlDraft) -> TomlDraft:
    """Draft an encounter with no one in it but this party. It is never meant to be written."""
    ruleset = party_rules(rules.load(checked_rules(TomlFile(party.path, party.text)))).name
    text = f"rules = {as_toml(ruleset)}\nparty = {as_toml(party.path.name)}\n"
    return TomlDraft(party.path.with_name(f"{party.path.stem} alone.toml"), text, text)


def new_party(ruleset: str, name: str, tables: Document) -> TomlDraft:
    return TomlDraft.new(data_folder("parties"), name, {"rules": ruleset, **tables})


def party_of(encounter: EncounterFile, library: Library) -> TomlDraft:
    """A new party file, made from an encounter's own ship and crew, that opens without it."""
    fight, document = encounter.begin(0, library), with_entries(encounter.document(), library)
    if encounter.rules.party_rules:
        return _lent_party(party_rules(encounter.rules), fight[fight.us].name, document)
    ship = {k: v for k, v in document.get("ship", {}).items() if k not in PLACING}
    ship.setdefault("name", "Starship")
    tables = {table: document[table] for table in PARTY_TABLES if document.get(table)}
    tables["ship"] = ship
    if begin_alone(tables, encounter.rules, library) is None:
        # It needs the encounter for a deck or a weapon, or for the ship that someone is on.
        fitted = as_typed(fight[fight.us].sheet)
        ship |= {key: fitted[key] for key in ("deck", "places", "stations") if key in fitted}
        tables["crew"] = [_on_our_ship(fields) for fields in tables.get("crew", ())]
    if begin_alone(tables, encounter.rules, library) is None:
        raise Refusal("This party would not open apart from its encounter. Give it a party file")
    return new_party(encounter.rules.name, ship["name"], {k: v for k, v in tables.items() if v})


def _lent_party(lender: AnyRuleSet, ship: str, document: Document) -> TomlDraft:
    """Draft a party for the lender's rules: a new ship, and what those rules know of the crew."""

    def is_known(key: str, value: object) -> bool:
        try:
            lender.validate_library({"crew": [{"name": "Anyone", key: value}]})
        except Mistakes:
            return False
        return key != "from"

    crew = [
        {key: value for key, value in fields.items() if is_known(key, value)}
        for fields in document.get("crew", ())
    ]
    tables = {"ship": {"name": ship, **lender.editing().new_ship}, "crew": crew or None}
    return new_party(lender.name, ship, tables)


def _on_our_ship(fields: Document) -> Document:
    elsewhere = ("aboard", "at") if "aboard" in fields else ()
    return {key: value for key, value in fields.items() if key not in elsewhere}
