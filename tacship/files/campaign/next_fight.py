"""Putting a party into an encounter that was written for another, or for none."""

from collections.abc import Iterable
from pathlib import Path

from tacship.core.loading.documents import value_at
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.previews import party_link
from tacship.files.encounters.encounter_file import PLACING, EncounterFile
from tacship.files.encounters.party_members import MEMBER_KEYS, MEMBER_TABLES
from tacship.files.folders import data_folder
from tacship.files.toml.drafts import TomlDraft, unused_path


def with_party(path: Path, party: TomlDraft) -> EncounterEditor:
    """Return an editor for a copy of an encounter, with this party in place of its own.

    The ship stays where the encounter put it. Under rules where the ship's numbers belong to the
    encounter, only its name changes.
    """
    file = EncounterFile(path)
    copy = unused_path(data_folder("encounters"), f"{path.stem}-{party.path.stem}")
    own = TomlDraft(copy, file.file.text)
    for key in (*MEMBER_TABLES, *MEMBER_KEYS):
        if key in file.file.tables:
            own = own.put((key,), None)
    ship = file.file.tables.get("ship")
    for key in ship if isinstance(ship, dict) else ():
        is_the_partys = key == "name" if file.rules.party_rules else key not in PLACING
        if is_the_partys:
            own = own.put(("ship", key), None)
    own = own.put(("party",), party_link(copy, party.path))
    return _without_lost_places(EncounterEditor(own, party), file.rules.tables)


def _without_lost_places(editor: EncounterEditor, tables: Iterable[str]) -> EncounterEditor:
    """Leave it to the rules to place whoever stood where this party's ship has no deck."""
    typed = editor.drafts.own.tables
    lists = (table for table in tables if isinstance(typed.get(table), list))
    for entry in [(table, index) for table in lists for index in range(len(typed[table]))]:
        if editor.preview.mistakes and value_at(typed, (*entry, "at")):
            own, party = editor.drafts
            moved = EncounterEditor(own.put((*entry, "at"), None), party)
            if len(moved.preview.mistakes) < len(editor.preview.mistakes):
                editor = moved
    return editor
