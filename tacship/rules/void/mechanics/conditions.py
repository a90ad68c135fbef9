"""What follows from conditions: who can see, act, move and work a station, and their speeds."""

from collections.abc import Hashable
from itertools import islice

from tacship.core.caching import keyed_by
from tacship.core.state.fight import versus
from tacship.kits.decks.hull import is_outside
from tacship.kits.decks.sight import is_noticed
from tacship.rules.void.content import CONDITIONS, EXHAUSTION_LEVELS, Condition
from tacship.rules.void.state.effects import BOOSTED, EXHAUSTION, WRECKED
from tacship.rules.void.state.fight import VOID_FEET, Unit, VoidFight
from tacship.rules.void.state.sheet import Station

_USUAL_SPEED = 30


def is_overboard(fight: VoidFight, unit: Unit) -> bool:
    return unit.square is not None and is_outside(fight.vessel(unit).deck, unit.square)


def is_held(unit: Unit) -> bool:
    """Say whether it is grappled or restrained."""
    return any(CONDITIONS[e.name].holds for e in unit.effects if e.name in CONDITIONS)


def _what_gives_conditions(fight: VoidFight, unit: Unit) -> Hashable:
    ship = fight.vessel(unit)
    own = id(unit.effects), id(unit.sheet), unit.kind, unit.square, unit.hp == 0, unit.out
    return own, id(ship.effects), id(ship.sheet), ship.explored, ship.out


@keyed_by(_what_gives_conditions)
def condition_names(fight: VoidFight, unit: Unit) -> list[str]:
    """The conditions that it was given, and those that follow from its HP and its ship."""
    held = [effect.name for effect in unit.effects if effect.name in CONDITIONS]
    ship = fight.vessel(unit)
    if unit.is_creature:
        floats = ship.has("weightless") or ship.out == "destroyed" or is_overboard(fight, unit)
        if floats or ship.has_lost("life-support"):
            held.append("weightless")
        if unit.hp == 0 and not unit.out:
            held.append("unconscious")
    elif unit.kind == "gunner":
        if ship.has("surprised"):
            held.append("surprised")
    else:
        fixed = unit.kind == "object" or unit.sheet.speed == 0
        if fixed or unit.has(WRECKED) or unit.has_lost("engines") or is_held(unit):
            held.append("immobile")
    return list(dict.fromkeys(held))


def is_weightless(fight: VoidFight, unit: Unit) -> bool:
    return "weightless" in condition_names(fight, unit)


@keyed_by(_what_gives_conditions)
def conditions_on(fight: VoidFight, unit: Unit) -> list[Condition]:
    named = [CONDITIONS[name] for name in condition_names(fight, unit)]
    return named + exhaustion_levels(unit)


def exhaustion_levels(unit: Unit) -> list[Condition]:
    """Its level of exhaustion and each one below, since their effects add up."""
    if not unit.effects:
        return []
    return list(islice(EXHAUSTION_LEVELS.values(), unit.value(EXHAUSTION)))


def conditions_against(fight: VoidFight, unit: Unit, other: Unit | None) -> list[Condition]:
    """The conditions that count in one of its rolls, or in a roll at it, involving `other`."""
    counting = versus(other)

    def counts(condition: Condition) -> bool:
        if condition.needs_speed:
            return can_dodge(fight, unit)
        if condition.relative:
            return any(e.name == condition.name and e.vs in counting for e in unit.effects)
        return True

    return list(filter(counts, conditions_on(fight, unit)))


def can_dodge(fight: VoidFight, unit: Unit) -> bool:
    """Say whether it is free to move out of harm's way, as Dodge and Evade need."""
    if incapacity(fight, unit) or restraint(fight, unit):
        return False
    return not unit.is_creature or creature_speed(fight, unit) > 0


def can_see(fight: VoidFight, unit: Unit, other: Unit) -> bool:
    unseen = any(c.name == "invisible" for c in conditions_against(fight, other, unit))
    return not unseen and not unit.has("blinded")


def incapacity(fight: VoidFight, unit: Unit) -> str | None:
    """The name of the condition or fate that keeps it from acting, if any."""
    for condition in conditions_on(fight, unit):
        if condition.incapacitates:
            return unit.out or condition.name
    return unit.out


def breaks_concentration(fight: VoidFight, unit: Unit) -> bool:
    """Surprise costs a creature its turn, but does not truly incapacitate it."""
    held = conditions_on(fight, unit)
    return bool(unit.out) or any(c.incapacitates and c.name != "surprised" for c in held)


def restraint(fight: VoidFight, unit: Unit) -> str | None:
    """The name of the condition or fate that keeps it from moving, if any."""
    return unit.out or next((c.name for c in conditions_on(fight, unit) if c.stops), None)


def station_under(fight: VoidFight, unit: Unit) -> Station | None:
    return fight.vessel(unit).station_at(unit.square)


def operator(fight: VoidFight, ship: Unit, station: Station) -> Unit | None:
    """Whoever is at a station and able to work it."""
    there = (unit for unit in fight.creatures_aboard(ship) if unit.square == station.square)
    return next((unit for unit in there if not incapacity(fight, unit)), None)


def pilot(fight: VoidFight, ship: Unit) -> Unit | None:
    """The creature at a working helm, or the ship itself if its crew is not tracked."""
    for station in ship.stations:
        if station.kind == "helm" and not ship.is_down(station):
            found = operator(fight, ship, station) or (ship if ship.crewing != "each" else None)
            if found:
                return found
    return None


def ship_speed(fight: VoidFight, ship: Unit) -> int | None:
    """A ship's speed in feet, rounded down to whole squares. None if it is not on file."""
    if "immobile" in condition_names(fight, ship):
        return 0
    if ship.sheet.speed is None:
        return None
    feet = ship.sheet.speed * (100 + ship.value(BOOSTED)) // 100
    feet = feet // 2 if ship.has("hindered") else feet
    return max(feet // VOID_FEET, 1) * VOID_FEET


def creature_speed(fight: VoidFight, unit: Unit) -> int:
    sheet = unit.sheet
    if restraint(fight, unit):
        return 0
    if "weightless" in condition_names(fight, unit):
        feet = max(sheet.fly, sheet.climb // 2)
    else:
        feet = max(sheet.fly, _USUAL_SPEED if sheet.speed is None else sheet.speed)
    return feet * min((level.speed for level in exhaustion_levels(unit)), default=100) // 100


def feet_left(fight: VoidFight, unit: Unit) -> int:
    return max(creature_speed(fight, unit) * (1 + unit.dashes) - unit.walked, 0)


def known_to_party(fight: VoidFight, unit: Unit) -> bool:
    """The party never knows of a gunner, which only stands in for an unseen crew."""
    return unit.kind != "gunner" and is_noticed(fight, unit)
