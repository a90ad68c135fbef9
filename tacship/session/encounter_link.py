"""Finding the encounter file that a fight came from."""

from pathlib import Path

from tacship.core.errors import Refusal
from tacship.core.models import printable
from tacship.files.encounters import encounter_file
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.saves.finding import is_save
from tacship.files.saves.save import Save


def encounter_of(save: Save) -> EncounterFile:
    path = encounter_file.path_of(save.origin.source)
    if not encounter_file.is_file(path):
        gone = f"This fight's encounter is no longer at {printable(str(path))}"
        raise Refusal(f"{gone}. Say where it is now with: encounter PATH")
    return _read(save, path)


def link_encounter(save: Save, path: Path, *, previewing: bool) -> str:
    """Run the `encounter` command, and return what to tell the GM."""
    if not encounter_file.is_file(path) or is_save(path):
        raise Refusal(f"{printable(str(path))} is not an encounter file")
    source = _read(save, path).origin.source
    if not previewing:
        save.link_to(source)
    return f"reload and carry now use {printable(str(path))}"


def _read(save: Save, path: Path) -> EncounterFile:
    encounter = EncounterFile(path)
    if encounter.rules.name != save.rules.name:
        raise Refusal(f"{printable(path.name)} is for other rules than this fight")
    return encounter
