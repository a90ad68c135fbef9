"""Finishing a hazard: whether it is hidden or complex, and whether it is in space or on a deck."""

import re

from tacship.importers.disabling import set_disabling
from tacship.importers.entry import EntryBuilder
from tacship.importers.routines import routine_actions, set_routine
from tacship.importers.ships import add_starship_immunities
from tacship.kits.sf2e.ability_text import without_markup

_IN_SPACE = re.compile(
    r"\bzones?\b|sensor (?:map|range)|\btriggering starship|\bTrigger An? (?:\w+ )?starship",
    re.I,
)
_ON_DECK = re.compile(r"\b(?:feet|foot|squares?|adjacent|room)\b|\bTrigger A creature", re.I)
_SEVERAL_PARTS = re.compile(r"\b(?:each|per|HP)\b")


def finish_hazard(
    entry: EntryBuilder, disable: str, routine: str, *, usually_in_space: bool
) -> None:
    """`disable` and `routine` are its texts of those names, and may have Foundry's markup."""
    if entry.fields.keys() & {"stealth", "stealth_dc"}:
        entry.fields["hidden"] = True
    else:
        entry.missing.append("stealth")
    if not entry.fields.keys() & {"hp", "ac"}:
        entry.remarks.append("It has no AC or Hit Points")
    if _SEVERAL_PARTS.search(entry.hp_note):
        entry.flag("Its Hit Points are those of one part, and losing them destroys it all")
    add_starship_immunities(entry)
    disable = without_markup(disable)
    set_disabling(entry, disable, without_markup(routine), routine_actions(routine))
    entry.note("Disable", disable)
    entry.note("Routine", without_markup(routine))
    if routine or "complex" in entry.traits:
        entry.fields["complex"] = True
    _set_place(entry, usually_in_space)
    if entry.fields.get("complex"):
        set_routine(entry, routine)


def _set_place(entry: EntryBuilder, usually_in_space: bool) -> None:
    text = " ".join([*entry.notes, *(action.get("summary", "") for action in entry.actions)])
    in_space, on_deck = len(_IN_SPACE.findall(text)), len(_ON_DECK.findall(text))
    # The trait is also on some that are inside a ship, whose text then speaks only of feet.
    if "starship" in entry.traits and (in_space or not on_deck):
        entry.remarks.append("It goes on the sensor map, for its starship trait")
        return
    if in_space > on_deck or (in_space == on_deck and usually_in_space):
        place, remedy = "the sensor map", 'for a deck, add aboard = "us"'
    else:
        entry.fields["aboard"] = "us"
        place, remedy = "our deck", "for the sensor map, remove aboard"
    if in_space == on_deck and (in_space or usually_in_space):
        entry.flag(f"It goes on {place}, though its text does not settle that; {remedy}")
    else:
        entry.remarks.append(f"It goes on {place}, to judge by its text; {remedy}")
