"""Contacts: the numbers by which the players know ships that they have not identified."""

from tacship.core.names import slug, spelled
from tacship.core.state.fight import F, Fight


def numbered_contacts(fight: Fight) -> dict[str, str]:
    if not fight.contacts:
        return {}
    names = {slug(each.name) for each in fight.combatants.values()}
    numbered = (each for each in fight.combatants.values() if each.contact and each.unidentified)
    contacts = {slug(each.contact_name): each.name for each in numbered}
    return {key: name for key, name in contacts.items() if key not in names}


def name_behind(fight: Fight, typed: str) -> str:
    if not typed.lower().startswith("contact"):
        return typed
    contacts = numbered_contacts(fight)
    names = dict.fromkeys(slug(each.name) for each in fight.combatants.values())
    found = spelled(slug(typed), [*names, *contacts])
    return contacts.get(found[0], typed) if len(found) == 1 else typed


def without_contact(fight: F, who: str) -> F:
    """Take a contact's number back, and move the later ones up: a gap would give it away.

    A number that was called at initiative must last, so then nothing changes.
    """
    unit = fight.combatants[who]
    later = [other for other in fight.combatants.values() if other.contact > unit.contact]
    placed = {slot.who for slot in fight.order.slots}
    if any(each.id in placed and each.sheet.on_file("init") is None for each in (unit, *later)):
        return fight
    moved = {other.id: other.but(contact=other.contact - 1) for other in later}
    combatants = {**fight.combatants, **moved, who: unit.but(contact=0)}
    return fight.but(combatants=combatants, contacts=fight.contacts - 1)
