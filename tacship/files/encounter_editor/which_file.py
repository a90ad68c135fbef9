"""Which file a change in the builder belongs in: the encounter's own, or the shared party's."""

from collections.abc import Iterator
from typing import Any

from tacship.core.errors import Location
from tacship.core.loading.documents import value_at
from tacship.core.names import slug
from tacship.files.encounter_editor.previews import Edit, split_at_entry
from tacship.files.encounters.encounter_file import PLACING, EncounterFile
from tacship.files.encounters.party_members import PARTY_TABLES, POSITION_KEYS, name_of


def routed(file: EncounterFile, location: Location, value: Any, *, here: bool) -> list[Edit]:
    """Turn a change to the merged document into edits to the encounter file or the party file.

    With `here`, whatever the encounter is able to override is kept out of the party file.
    """
    entry, inner = split_at_entry(location)
    table, index = str(entry[0]), entry[-1]
    if file.party is None or table not in PARTY_TABLES:
        return [Edit(False, location, value)]
    if table == "ship" and file.rules.party_rules:
        return [Edit(False, location, value)]
    key = inner[0] if inner else None
    if not isinstance(index, int):
        overridden = key in PLACING or value_at(file.file.tables, location[:2]) is not None
        return [Edit(not (here or overridden), location, value)]
    members = file.members.listed(table)
    if index >= len(members):
        return [Edit(False, (table, index - len(members), *inner), value)]
    member = members[index]
    if key in POSITION_KEYS and (here or key in PLACING or key in _position(file, member)):
        return list(_placing(file, member, str(key), value))
    if key in (None, "name"):
        return [Edit(True, location, value), *_renaming(file, member, value)]
    return [Edit(True, location, value)]


def absence(file: EncounterFile, member: object, name: str | None) -> Edit:
    """Return the edit that lists a member in `absent` under this name, or with None unlists it."""
    names = [each for each in file.members.absent if slug(each) != slug(name_of(member))]
    if name is not None:
        names.append(name)
    return Edit(False, ("absent",), names or None)


def _position(file: EncounterFile, member: object) -> dict[str, Any]:
    index = file.members.position_of(member)
    return {} if index is None else file.members.positions[index]


def _placing(file: EncounterFile, member: object, key: str, value: Any) -> Iterator[Edit]:
    index = file.members.position_of(member)
    if index is None:
        if value is not None:
            end = len(file.members.positions)
            yield Edit(False, ("positions", end), {"name": name_of(member), key: value})
    elif value is None and _position(file, member).keys() <= {"name", key}:
        yield Edit(False, ("positions", index), None)
    else:
        yield Edit(False, ("positions", index, key), value)


def _renaming(file: EncounterFile, member: object, name: Any) -> Iterator[Edit]:
    """Rename a member in `absent` and `positions`, or with None remove it from them."""
    if file.members.is_absent(member):
        yield absence(file, member, name)
    if (index := file.members.position_of(member)) is None:
        return
    if name is None:
        yield Edit(False, ("positions", index), None)
    else:
        yield Edit(False, ("positions", index, "name"), name)
