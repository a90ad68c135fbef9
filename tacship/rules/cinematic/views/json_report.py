"""The scene as JSON data."""

from tacship.core.views.json_report import Facts, combatant_facts, fight_facts, initiative_of
from tacship.kits.sf2e.statistics import armor_class
from tacship.rules.cinematic.mechanics.seats import holders
from tacship.rules.cinematic.state.fight import CinematicFight, Unit


def report(fight: CinematicFight) -> Facts:
    seats = fight.ship.sheet.roles.items()
    free = {role: max(number - len(holders(fight, role)), 0) for role, number in seats}
    return fight_facts(fight, _facts) | {"free_seats": free}


def _facts(fight: CinematicFight, unit: Unit) -> Facts:
    facts = combatant_facts(unit, {e.name: unit.value(e.name) or True for e in unit.effects})
    facts["initiative"] = initiative_of(fight, unit)
    if unit.looks:
        return facts
    facts |= {"level": unit.sheet.adjusted_level, "ac": armor_class(fight, unit).total}
    if unit.sheet.adjustment != "none":
        facts["adjustment"] = unit.sheet.adjustment
    if not unit.is_creature:
        facts |= {"sp": unit.sp, "max_sp": unit.sheet.sp}
    if unit.takes_turns:
        facts |= {"actions": unit.actions, "reaction": unit.reaction}
    if not unit.is_threat:
        facts["role"] = unit.role
    if unit.is_creature:
        facts["hero_points"] = unit.hero_points
    return facts
