"""The fight as JSON data."""

from tacship.core.names import slug
from tacship.core.views.json_report import Facts, combatant_facts, fight_facts, initiative_of
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.positions import place_at
from tacship.kits.decks.views import door_facts
from tacship.kits.resources import left
from tacship.kits.sf2e.breath import breath_left, is_holding_breath
from tacship.kits.sf2e.creatures import FOCUS
from tacship.kits.spell_slots import slots_left
from tacship.rules.tactical.content import CONDITIONS
from tacship.rules.tactical.mechanics.class_counts import class_counts
from tacship.rules.tactical.mechanics.devices import devices_aboard
from tacship.rules.tactical.mechanics.environment import breaches
from tacship.rules.tactical.mechanics.stations import broken, helmed_by
from tacship.rules.tactical.mechanics.statistics import armor_class
from tacship.rules.tactical.mechanics.xp import threat
from tacship.rules.tactical.state.fight import MALFUNCTIONING, TacticalFight, Unit


def report(fight: TacticalFight) -> Facts:
    return {"threat": threat(fight) or None} | fight_facts(fight, _facts)


def _facts(fight: TacticalFight, unit: Unit) -> Facts:
    facts = combatant_facts(unit, _conditions(unit))
    facts["initiative"] = initiative_of(fight, unit)
    if unit.in_space:
        facts |= {"zone": unit.zone, "heading": unit.heading, "broken": broken(unit)}
        facts |= door_facts(unit)
        if holes := breaches(unit):
            facts["breaches"] = {square_name(square): 1 for square in holes}
    elif unit.square:
        ship, station = fight.vessel(unit), helmed_by(fight, unit)
        at = place_at(ship, unit.square)
        facts |= {"aboard": ship.name, "at": at, "square": square_name(unit.square)}
        facts["helming"] = station.id if station else None
    if devices := devices_aboard(unit):
        facts["devices"] = {square_name(at): name for at, name in devices}
    if field := unit.quantum_field:
        facts["field"] = square_name(field.corner) if field.corner else list(field.zones)
    if unit.looks:
        return facts
    facts |= {"level": unit.sheet.adjusted_level, "ac": armor_class(fight, unit).total}
    if unit.sheet.adjustment != "none":
        facts["adjustment"] = unit.sheet.adjustment
    if unit.is_ship:
        facts |= {"sp": unit.sp, "max_sp": unit.sheet.on_file("sp")}
    if unit.kind != "ship":
        facts |= {"actions": unit.actions, "reaction": unit.reaction}
    if unit.kind == "crew":
        facts["hero_points"] = unit.hero_points
    if is_holding_breath(unit):
        facts["breath"] = breath_left(unit)
    if unit.sheet.items:
        facts["items"] = unit.items_left
    if unit.sheet.spells:
        facts["spells"] = list(unit.sheet.spells)
    if slots := slots_left(unit):
        facts |= {"slots": slots, "max_slots": list(unit.sheet.spell_slots)}
    if (focus := left(unit, FOCUS)) is not None:
        facts |= {"focus": focus, "max_focus": unit.sheet.resources[FOCUS]}
    for name, (number, most) in class_counts(fight, unit).items():
        facts |= {name: number, f"max_{name}": most}
    return facts


def _conditions(unit: Unit) -> dict[str, int | bool]:
    found: dict[str, int | bool] = {}
    for effect in unit.effects:
        if effect.name not in Unit.QUIET and effect.name != MALFUNCTIONING:
            name = slug(effect.name) if effect.name in CONDITIONS else effect.name
            found[name] = unit.value(effect.name) or True
    if (unit.hp == 0 or "compromised" in found or "dying" in found) and not unit.out:
        found["inoperable" if unit.is_ship else "unconscious"] = True
    return found
