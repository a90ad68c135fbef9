"""Setting up a party without its encounter, and its damage under an encounter's overrides."""

from typing import Any

from tacship.core.errors import Mistakes
from tacship.core.library import Document, Library
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.carry_over import hp_with_maximum
from tacship.core.state.fight import Combatant, Fight
from tacship.files.encounters.party_members import PARTY_TABLES
from tacship.files.library.loading import overlaid, with_entries
from tacship.kits.decks.stations import DOOR_KEYS

#: The damage and the doors, which are given as lists of stations or squares.
_PLACED_DAMAGE = ("broken", "fires", "breaches", *DOOR_KEYS.values())


def with_parts_of(encounter: Document, ruleset: AnyRuleSet, library: Library) -> Library:
    """Add an encounter's own decks, weapons and the like, which its party may name."""
    parts = {
        table: [each for each in listed if isinstance(each, dict) and type(each.get("name")) is str]
        for table, listed in encounter.items()
        if isinstance(listed, list) and table not in (*ruleset.tables, "positions")
    }
    return library.including(parts)


def begin_alone(tables: Document, ruleset: AnyRuleSet, library: Library) -> Fight | None:
    """Set up a fight with only the party among these tables. Return None if it has a mistake."""
    party = {table: tables[table] for table in PARTY_TABLES if table in tables}
    try:
        return ruleset.begin(with_entries(party, library), 0, library)
    except Mistakes:
        return None


def damage_under(
    overrides: Document, ship: Document, ruleset: AnyRuleSet, library: Library
) -> dict[str, Any]:
    """Return the keys that give an overridden ship the damage of the party's own.

    It is as far below its new maximum, and has no damage to a station or square that it lacks.
    """

    def begun(fields: Document) -> Combatant | None:
        fight = begin_alone({"ship": fields}, ruleset, library)
        return fight[fight.us] if fight else None

    inherited = [key for key in ("hp_now", *_PLACED_DAMAGE) if key in ship and key not in overrides]
    if not inherited:
        return {}
    undamaged = {k: v for k, v in overlaid(ship, overrides).items() if k not in inherited}
    own, overridden = begun(ship), begun(undamaged)
    if own is None or overridden is None:
        return {}
    damage: dict[str, Any] = {}
    was, most = own.sheet.on_file("hp"), overridden.sheet.on_file("hp")
    if "hp_now" in inherited and own.hp is not None and was and most:
        damage["hp_now"] = hp_with_maximum(most, own.hp, was)
    if "stations" in overrides or "deck" in overrides or "size" in overrides:
        for key in set(inherited) & set(_PLACED_DAMAGE):
            listed = ship[key] if isinstance(ship[key], list) else [ship[key]]
            damage[key] = [each for each in listed if begun(undamaged | {key: [each]})]
    return damage
