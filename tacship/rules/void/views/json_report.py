"""The fight as JSON data."""

from tacship.core.turns import in_order
from tacship.core.views.json_report import Facts, combatant_facts, fight_facts, initiative_of
from tacship.kits.decks.drifting import whereabouts
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.positions import place_at
from tacship.kits.decks.views import door_facts
from tacship.kits.spell_slots import slots_left
from tacship.rules.void.actions.weapons import readiness
from tacship.rules.void.mechanics.checks import armor_class
from tacship.rules.void.mechanics.conditions import (
    condition_names,
    creature_speed,
    feet_left,
    ship_speed,
)
from tacship.rules.void.state.effects import COURSE
from tacship.rules.void.state.fight import Unit, VoidFight


def report(fight: VoidFight) -> Facts:
    ships = in_order(fight, fight.ships.slots, lambda ship: not ship.out)
    return fight_facts(fight, _facts) | {
        "phase": "starship" if fight.in_phase else "creatures" if fight.underway else None,
        "ships": [ship.name for ship in ships],
    }


def _facts(fight: VoidFight, unit: Unit) -> Facts:
    held: dict[str, int | bool] = dict.fromkeys(condition_names(fight, unit), True)
    held |= {e.name: e.value or True for e in unit.effects if not e.part and e.name != COURSE}
    if unit.kind == "object" and not unit.has("immobile"):
        # Every object is immobile, so it is not reported.
        del held["immobile"]
    facts = combatant_facts(unit, held)
    facts |= {"kind": unit.kind, "initiative": initiative_of(fight, unit)}
    if unit.position:
        facts["square"] = square_name(unit.position)
    if unit.is_ship:
        facts |= _ship_facts(fight, unit)
    elif unit.square:
        ship = fight.vessel(unit)
        at = place_at(ship, unit.square)
        square = square_name(unit.square) if at else whereabouts(ship, unit.square)
        facts |= {"aboard": ship.name, "at": at, "square": square}
    if unit.looks or unit.kind == "gunner":
        return facts
    facts["ac"] = armor_class(fight, unit).total
    if unit.is_creature:
        facts |= {cost: cost not in unit.spent for cost in ("action", "bonus", "reaction")}
        facts |= {"speed": creature_speed(fight, unit), "movement": feet_left(fight, unit)}
        facts["death_saves"] = {"successes": unit.successes, "failures": unit.failures}
        if unit.sheet.spells:
            facts["spells"] = list(unit.sheet.spells)
        if unit.sheet.slots:
            facts |= {"slots": slots_left(unit), "max_slots": list(unit.sheet.slots)}
    return facts


def _ship_facts(fight: VoidFight, ship: Unit) -> Facts:
    slot = fight.ships.slot(ship.id)
    facts: Facts = {
        "ship_initiative": slot.initiative if slot else None,
        "broken": ship.down_stations,
        "fires": [square_name(square) for square in ship.fires],
        "breaches": {square_name(square): holes for square, holes in ship.breaches.items()},
        **door_facts(ship),
    }
    if ship.looks:
        return facts
    bays = {bay: readiness(ship, bay, weapon) for bay, weapon in ship.bays.items()}
    speed = ship_speed(fight, ship)
    return facts | {"sp": ship.sp, "max_sp": ship.sheet.sp, "speed": speed, "weapons": bays}
