"""Party files: the ship and crew that go on from one fight to the next."""

from collections.abc import Iterator

from tacship import rules
from tacship.core.errors import Location
from tacship.core.library import Library
from tacship.core.names import slug
from tacship.core.state import PARTY, Fight
from tacship.files.drafts import Draft, unused_path
from tacship.files.encounters import PARTY_KEYS, PARTY_TABLES, PLACING, EncounterFile, shelves
from tacship.files.folders import data_folder, files_in
from tacship.files.library import open_library, rules_named_in, with_entries
from tacship.files.text import FileProblem
from tacship.files.toml_file import TomlFile


def known_parties(ruleset: str) -> Iterator[TomlFile]:
    """Those in the data folder and beside the user's encounters, the latest first."""
    paths = [
        *files_in(data_folder("parties"), ".toml"),
        *shelves()["yours"],
        *shelves()["this folder"],
    ]
    for path in sorted(dict.fromkeys(paths), key=lambda each: -each.stat().st_mtime):
        try:
            file = TomlFile(path)
        except FileProblem:
            continue
        is_party = file.tables.keys() <= PARTY_KEYS and isinstance(file.tables.get("ship"), dict)
        if is_party and rules_named_in(file) == ruleset:
            yield file


def new_party(ruleset: str, name: str, tables: dict[str, object]) -> Draft:
    draft = Draft(unused_path(data_folder("parties"), name), "").put(("rules",), ruleset)
    for table, value in tables.items():
        draft = draft.put((table,), value)
    return draft


def _party_in(encounter: EncounterFile, library: Library) -> Draft:
    """The encounter's party file, or else a new one made from its own ship and crew."""
    if encounter.party:
        return Draft.read(encounter.party.path)
    document = with_entries(encounter.document(), library)
    tables = {table: document[table] for table in PARTY_TABLES if document.get(table)}
    ship = {k: v for k, v in tables.get("ship", {}).items() if k not in PLACING}
    ship.setdefault("name", "Starship")
    return new_party(encounter.rules.name, ship["name"], tables | {"ship": ship})


def carry(encounter: EncounterFile, fight: Fight) -> Draft:
    """Write how the party stands into its file."""
    library = open_library(encounter.rules)
    draft, at_first = _party_in(encounter, library), encounter.begin(0, library).combatants
    tables = TomlFile(draft.path, draft.text).tables
    blueprint = rules.blueprint(encounter.rules.name)
    ours = [unit for unit in fight.combatants.values() if unit.side == PARTY]
    ids = {slug(unit.sheet.name): unit.id for unit in reversed(ours)}
    entries: dict[Location, str | None] = {("ship",): fight.us if "ship" in tables else None}
    for table in PARTY_TABLES[1:]:
        for index, fields in enumerate(tables.get(table, ())):
            entries[table, index] = ids.get(slug(str(fields.get("name") or fields.get("from"))))
    for entry, who in entries.items():
        if who is None:
            continue
        changes = dict(blueprint.carried(fight, who))
        # A maximum that was given in play has to go with the damage.
        most = fight[who].sheet.on_file("hp")
        if most and (who not in at_first or at_first[who].sheet.on_file("hp") != most):
            changes["hp"] = most
        for key, value in changes.items():
            draft = draft.put((*entry, key), value)
    return draft
