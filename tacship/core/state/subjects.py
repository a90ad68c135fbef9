"""Whom a `when` is about. They are looked up each time, since they may join the fight later."""

from typing import NamedTuple

from tacship.core.names import matching, slug, spelled, without_number
from tacship.core.state.fight import Combatant, Fight

#: The words that stand for someone without naming them.
PRONOUNS = ("us", "enemies", "party")
_LONGEST_COUNT = 3


class Subject(NamedTuple):
    #: The slug of the name, without any count before it.
    key: str
    #: Those in the fight now whom it means. Someone who was removed is never among them.
    units: list[Combatant]
    #: How many of them a test must hold for. With None, it is all who are still in the fight.
    least: int | None = None


def subject_of(fight: Fight, typed: str) -> Subject:
    """Read `us`, `raider 2`, `raider` for all its copies, `enemies`, `2 raider` or `any raider`."""
    key = slug(typed)
    if key == "us" or key in fight.combatants:
        return Subject(key, [fight[fight.us if key == "us" else key]])
    names = {slug(unit.name): unit for unit in fight.combatants.values()}
    if whole := spelled(key, names):
        return Subject(key, [names[whole[0]]])
    count, _, rest = key.partition("-")
    is_number = count.isdecimal() and len(count) <= _LONGEST_COUNT
    if rest and (is_number or count == "any") and not _copies(fight, key):
        return Subject(rest, _everyone_called(fight, rest), int(count) if is_number else 1)
    return Subject(key, _everyone_called(fight, key))


def _everyone_called(fight: Fight, key: str) -> list[Combatant]:
    if key == "enemies":
        return fight.opposition()
    if key == "party":
        return fight.party_creatures()
    if copies := _copies(fight, key) or _copies(fight, key.removesuffix("s")):
        return copies
    if _is_elsewhere(fight, without_number(key)):
        return []
    found = partly_named(fight, key)
    if not found and key.endswith("s"):
        # `rats` for Bilge Rat 1 and Bilge Rat 2.
        found = [unit for unit in fight.combatants.values() if key[:-1] in unit.id.split("-")]
    # Whoever joined first keeps a short name that a newcomer's would fit too.
    return [unit for unit in found if without_number(unit.id) == without_number(found[0].id)]


def _copies(fight: Fight, key: str) -> list[Combatant]:
    """An id keeps the name that a combatant joined under, so a renamed one is still found."""
    everyone = fight.combatants.values()
    return [u for u in everyone if key in (without_number(u.id), slug(u.sheet.name))]


def _is_elsewhere(fight: Fight, key: str) -> bool:
    """Say whether this is the whole name of someone who is yet to come, or who was removed."""
    if key in fight.reserves or key in map(without_number, fight.retired):
        return True
    lines = (slug(line) for event in fight.events if event.status != "fired" for line in event.do)
    return any(line.startswith("add-") and f"-{key}-" in f"{line}-" for line in lines)


def partly_named(fight: Fight, key: str) -> list[Combatant]:
    """Return those whose name has a word that starts so: ships and creatures, if there are any."""
    everyone = fight.combatants.values()
    found = [unit for unit in everyone if matching(key, (unit.id, slug(unit.name)))]
    return [unit for unit in found if unit.is_ship or unit.is_creature] or found
