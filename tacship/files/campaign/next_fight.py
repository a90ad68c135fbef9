"""Putting a party into an encounter that was written for another, or for none."""

from pathlib import Path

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
    return EncounterEditor(own, party)
