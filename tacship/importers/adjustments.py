"""Reading a stat block whose heading calls it elite or weak."""

import re

from tacship.importers.entry import EntryBuilder, Fields
from tacship.kits.sf2e.content import SAVES
from tacship.kits.sf2e.elite_weak import (
    MODIFIER,
    Adjustment,
    adjusted_hp,
    adjusted_level,
    extra_damage,
)

_IN_NAME = re.compile(r"^(elite|weak) (?=\S)| \((elite|weak)\)$", re.I | re.A)
_NUMBERS = ("ac", *SAVES, "perception", "stealth", "stealth_dc", "spell_dc", "spell_attack")
_FIRST_PART = re.compile(r"(\d{1,7}d\d{1,7})([+-]\d{1,7})?(?= |$)")


def adjustment_in(name: str) -> Adjustment:
    found = _IN_NAME.search(name)
    if found is None:
        return "none"
    return "elite" if (found[1] or found[2]).lower() == "elite" else "weak"


def take_off_adjustment(entry: EntryBuilder) -> None:
    """Store the numbers from before the adjustment, which a printed block already includes."""
    adjustment, fields = entry.printed_adjustment, entry.fields
    if adjustment == "none":
        return
    levels = [each for each in range(-1, 26) if adjusted_level(each, adjustment) == entry.level]
    if not levels:
        return
    level = fields["level"] = levels[-1]
    if "hp" in fields:
        # Any Hit Points that are too many to be brought down to the least will do to measure by.
        fields["hp"] = max(fields["hp"] - (adjusted_hp(100, level, adjustment) - 100), 1)
    skills, modifier = fields.get("skills", {}), MODIFIER[adjustment]
    _lower(fields, _NUMBERS, modifier)
    _lower(skills, tuple(skills), modifier)
    for each in (*entry.strikes, *entry.actions, *fields.get("disable", ())):
        _lower(each, ("attack", "dc"), modifier)
        if each.get("cost") != "passive" and (part := _FIRST_PART.match(each.get("damage", ""))):
            limited = bool(each.keys() & {"limit", "recharge"})
            bonus = int(part[2] or 0) - extra_damage(adjustment, limited=limited)
            dice = f"{part[1]}{bonus:+}" if bonus else part[1]
            each["damage"] = dice + each["damage"][part.end() :]
    fields["adjustment"] = adjustment
    entry.remarks.append(
        f"It plays as printed: its numbers are stored without the {adjustment} adjustment,"
        " which is added in play"
    )


def _lower(table: Fields, keys: tuple[str, ...], amount: int) -> None:
    for key in keys:
        if isinstance(table.get(key), int):
            table[key] -= amount
