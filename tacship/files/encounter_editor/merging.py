"""Making one of the builder's edits again, on a file that has since been changed elsewhere."""

from tacship.core.errors import Refusal
from tacship.core.loading.documents import value_at, with_value_at
from tacship.core.names import slug
from tacship.files.encounter_editor.previews import Drafts, Edit, split_at_entry
from tacship.files.encounters.party_members import name_of


class Conflict(Refusal):
    """The builder's changes and those made elsewhere cannot both be kept in one file."""


def rebased(edit: Edit, made_on: Drafts, onto: Drafts) -> Edit:
    """Return the edit as it applies to `onto`, or raise Conflict. Entries are matched by name."""
    old, new = made_on.tables(in_party=edit.in_party), onto.tables(in_party=edit.in_party)
    entry, inner = split_at_entry(edit.location)
    moved = entry
    if isinstance(index := entry[-1], int):
        table = str(entry[0])
        moved = (table, _index_now(_names(old.get(table)), index, _names(new.get(table))))
    ours, theirs = value_at(old, (*entry, *inner[:1])), value_at(new, (*moved, *inner[:1]))
    if theirs not in (ours, with_value_at(ours, inner[1:], edit.value)):
        what = " ".join(filter(None, (name_of(value_at(old, entry)), *map(str, inner[:1]))))
        raise Conflict(f"{what or entry[0]} was changed there too")
    if theirs != ours:
        # The same change was made there. Removing a list's item again would take the next one.
        return Edit(edit.in_party, (*moved, *inner[:1]), theirs)
    return edit._replace(location=(*moved, *inner))


def _names(entries: object) -> list[str]:
    return [name_of(fields) for fields in entries] if isinstance(entries, list) else []


def _index_now(old: list[str], index: int, new: list[str]) -> int:
    if index >= len(old):
        return len(new)
    name = slug(old[index])
    was, now = ([at for at, each in enumerate(names) if slug(each) == name] for names in (old, new))
    if len(was) != len(now):
        raise Conflict(f"{old[index]} was renamed, removed or repeated there")
    return now[was.index(index)]
