"""A party's ship or PC whose maximum changes in the builder keeps the damage that it has taken."""

from collections.abc import Iterator, Sequence

from tacship.core.errors import Location
from tacship.core.loading.documents import value_at
from tacship.core.state.carry_over import hp_with_maximum
from tacship.core.state.fight import Combatant
from tacship.files.encounter_editor.previews import Drafts, Edit, PreviewCache, split_at_entry
from tacship.files.encounters.party_members import PARTY_TABLES

#: The keys that a maximum of Hull or Hit Points can come from.
_MAXIMUM_KEYS = ("hp", "level", "frame", "size")


def edited_keeping_damage(previews: PreviewCache, before: Drafts, edits: Sequence[Edit]) -> Drafts:
    after = before.edited(*edits)
    for edit in edits:
        entry, inner = split_at_entry(edit.location)
        if entry[0] in PARTY_TABLES and len(inner) == 1 and inner[0] in _MAXIMUM_KEYS:
            after = after.edited(*_damage_edits(previews, before, after, entry, edit.in_party))
    return after


def _damage_edits(
    previews: PreviewCache, before: Drafts, after: Drafts, entry: Location, in_party: bool
) -> Iterator[Edit]:
    """The party file's `hp_now` follows its own maximum, and the encounter's the overridden one."""
    hp_now = (*entry, "hp_now")
    party_hurt = in_party and value_at(before.tables(in_party=True), hp_now) is not None
    # Both files have a [ship], but an entry of a list is in only one of them.
    ours = entry == ("ship",) or not in_party
    own_hurt = ours and value_at(before.tables(in_party=False), hp_now) is not None
    # A smaller maximum would be a mistake while the old `hp_now` is still there.
    healed = after.edited(Edit(True, hp_now, None)) if party_hurt else after
    if own_hurt:
        healed = healed.edited(Edit(False, hp_now, None))
    if party_hurt:
        old, new = previews.of_party(before), previews.of_party(healed)
        yield from _same_damage(old.combatant(entry), new.combatant(entry), entry, in_party=True)
    if own_hurt:
        old, new = previews.of(before), previews.of(healed)
        listed = entry
        if isinstance(index := entry[-1], int):
            listed = (entry[0], index + len(old.file.members.listed(str(entry[0]))))
        yield from _same_damage(old.combatant(listed), new.combatant(listed), entry, in_party=False)


def _same_damage(
    old: Combatant | None, new: Combatant | None, entry: Location, *, in_party: bool
) -> Iterator[Edit]:
    if old is None or new is None or old.hp is None:
        return
    was, most = old.sheet.on_file("hp"), new.sheet.on_file("hp")
    if was is None or most is None or most == was:
        return
    left = hp_with_maximum(most, old.hp, was)
    yield Edit(in_party, (*entry, "hp_now"), left)
    # 0 Hull with no list means that every station is broken, and more Hull mends none of them.
    broken = list(dict.fromkeys(effect.part for effect in old.effects if effect.part))
    if old.hp == 0 and left > 0 and broken and "broken" not in old.sheet.model_fields_set:
        yield Edit(in_party, (*entry, "broken"), broken)
