"""`carry`: writing the party file, and putting it back on an undo."""

from functools import cache, partial
from pathlib import Path

from tacship.core.errors import Refusal
from tacship.core.library import Library
from tacship.core.models import printable
from tacship.core.views.models import LogLine
from tacship.files.campaign import parties
from tacship.files.campaign.carry import Carrier
from tacship.files.campaign.progress import Progress
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.folders import data_folder
from tacship.files.saves.carries import Carry
from tacship.files.saves.save import Save
from tacship.files.saves.steps import Step
from tacship.files.text import FileProblem, read_text
from tacship.files.toml.drafts import TomlDraft
from tacship.session.encounter_link import encounter_of


def carry(save: Save, library: Library, *, previewing: bool) -> tuple[LogLine, ...]:
    """Write what is new to the party file, as one step. Return the lines that say what."""
    encounter = encounter_of(save)
    draft, made = _party(save, encounter, library)
    applied = _applied(save, draft, previewing=previewing)
    if draft.saved is None:
        applied = []
    changes = Carrier(encounter, draft, library, _progress(save, applied)).changes(save.path)
    name = printable(draft.path.name)
    verb = "Carry" if previewing else "Carried"
    if draft.saved is None:
        heading = f"{verb} to a new party, {name}"
    else:
        heading = f"{verb} to {name}" if changes.carried else f"Nothing new to carry to {name}"
    lines = (
        LogLine(heading, "", "accent"),
        *(LogLine(line, "") for line in changes.carried),
        *(LogLine(f"Not carried: {line}", "", "warning") for line in changes.left_out),
    )
    if not previewing:
        state = save.step_at(save.step).state
        record = Carry(state, changes.skipped, made, draft.saved, changes.draft.text)
        _write(save, record, changes.draft, lines)
    return lines


def _progress(save: Save, applied: list[Carry]) -> Progress:
    stored = cache(save.stored)
    return Progress(
        save.fight,
        save.fight_at(0),
        save.stored(save.step_at(save.step).from_file),
        save.rules.editing().carried,
        [(each, partial(stored, each.state)) for each in applied],
    )


def party_path(save: Save) -> Path | None:
    """Return the party file that this fight's encounter names, or that its `carry` has made."""
    encounter = encounter_of(save)
    return encounter.party.path if encounter.party else _made_party(save)


def _made_party(save: Save) -> Path | None:
    made = (_path_of(each, None) for each in save.carries().values() if each.applied != 0)
    return next((path for path in made if path and path.is_file()), None)


def is_carried(save: Save) -> bool:
    """Say whether the party file holds a `carry` of the fight just as it stands."""
    latest = next((each for each in save.carries().values() if each.applied), None)
    return latest is not None and save.stored(latest.state) == save.fight


def _party(save: Save, encounter: EncounterFile, library: Library) -> tuple[TomlDraft, str | None]:
    """Return the party file and, if this fight creates it, its name in the data folder."""
    if encounter.party:
        return TomlDraft.read(encounter.party.path), None
    if path := _made_party(save):
        return TomlDraft.read(path), path.name
    draft = parties.party_of(encounter, library)
    return draft, draft.path.name


def _path_of(record: Carry, encounter: EncounterFile | None) -> Path | None:
    if record.new_party:
        return data_folder("parties") / Path(record.new_party).name
    return encounter.party.path if encounter and encounter.party else None


def _applied(save: Save, draft: TomlDraft, *, previewing: bool) -> list[Carry]:
    """Return the carries that the party file holds, the latest first.

    One that a crash interrupted counts if the file has changed.
    """
    held = []
    for key, record in save.carries().items():
        applied = draft.saved != record.before if record.applied is None else record.applied
        if record.applied is None and not previewing:
            save.mark_carry(key, applied)
        if applied:
            held.append(record)
    return held


def _write(save: Save, record: Carry, draft: TomlDraft, lines: tuple[LogLine, ...]) -> None:
    """Write the party file. The save records it first, so no crash can count damage twice."""
    key = save.add_carry(record)
    try:
        _replace(draft.path, record.before, record.after)
    except FileProblem as problem:
        save.mark_carry(key, False)
        raise Refusal(f"Nothing was carried. {problem}") from None
    try:
        save.append([(save.fight, Step("carry", lines=lines, carry=key))])
    except FileProblem:
        _replace(draft.path, record.after, record.before)
        raise
    save.mark_carry(key, True)


def _replace(path: Path, old: str | None, new: str | None) -> None:
    """Change a file's text from `old` to `new`, where None means that there is no file."""
    if new is None:
        try:
            path.unlink()
        except OSError as error:
            raise FileProblem(f"{path}: cannot be deleted ({error.strerror})") from None
    elif new != old:
        TomlDraft(path, new, old).write()


def follow(save: Save, key: int, *, redo: bool, previewing: bool) -> str:
    """Make the party file follow the undo or redo of a carry. Return what to tell the GM."""
    records = save.carries()
    record = records[key]
    # A later carry that is still in the file was worked out from this one.
    built_on = any(later > key and each.applied for later, each in records.items())
    if record.after is None:
        return "The party file stays as it is, since what it held before was not kept"
    if record.after == record.before:
        if not (previewing or built_on):
            save.mark_carry(key, redo)
        return "It wrote nothing, so the party file stays as it is"
    old, new = (record.before, record.after) if redo else (record.after, record.before)
    try:
        path = _path_of(record, None if record.new_party else encounter_of(save))
        if path is None:
            return "The encounter names no party now, so no file was touched"
        name = printable(path.name)
        if record.applied == redo:
            return f"{name} stays as it is"
        if built_on or (read_text(path) if path.exists() else None) != old:
            remedy = "carry writes what is new" if redo else "it keeps what was carried"
            return f"{name} has changed since, so it stays as it is: {remedy}"
        if not previewing:
            save.mark_carry(key, None)
            _replace(path, old, new)
            save.mark_carry(key, redo)
    except Refusal as refusal:
        return f"The party file stays as it is. {refusal}"
    if new is None:
        return f"{name} is deleted"
    return f"{name} is written again" if redo else f"{name} is put back as it was"
