"""What follows from a combatant's effects and surroundings: conditions, stations and speeds."""

from tacship.core.state.fight import versus
from tacship.kits.decks.plan import FEET
from tacship.kits.decks.sight import is_noticed
from tacship.kits.grid.geometry import squares_between
from tacship.rules.void.content import CONDITIONS, Condition
from tacship.rules.void.mechanics.geometry import VOID_FEET, is_outside
from tacship.rules.void.state.fight import Unit, VoidFight
from tacship.rules.void.state.sheet import Station

#: Effects that are on a part of a ship.
DISABLED, FIRE, BREACH, VENTING = "disabled", "fire", "breach", "venting"
#: What a Helm action leaves on a ship: its value is the percentage of its speed to be flown.
COURSE = "course"
BOOSTED, DRIFTING, DYING, WRECKED = "boosted", "drifting", "dying", "wrecked"
#: Effects that hold more than a name, so the GM's own conditions cannot be called these.
RESERVED = (COURSE, BOOSTED, DRIFTING, DYING)
_USUAL_SPEED = 30


def is_down(ship: Unit, station: Station) -> bool:
    return ship.has(DISABLED, station.id) or (ship.has(WRECKED) and not station.emergency)


def down(ship: Unit) -> list[str]:
    return [s.id for s in ship.stations if is_down(ship, s)] if ship.effects else []


def has_lost(ship: Unit, kind: str) -> bool:
    """Say whether every station of a kind is down. A ship listed without one misses nothing."""
    if not ship.effects:
        return False
    fitted = [station for station in ship.stations if station.kind == kind]
    return all(is_down(ship, station) for station in fitted) if fitted else ship.has(WRECKED)


def is_overboard(fight: VoidFight, unit: Unit) -> bool:
    return unit.square is not None and is_outside(fight.vessel(unit).deck, unit.square)


def is_held(unit: Unit) -> bool:
    """Say whether it is grappled or restrained."""
    return any(CONDITIONS[e.name].holds for e in unit.effects if e.name in CONDITIONS)


def conditions(fight: VoidFight, unit: Unit) -> list[str]:
    """Those that it was given, and those that follow from how things stand."""
    held = [effect.name for effect in unit.effects if effect.name in CONDITIONS]
    ship = fight.vessel(unit)
    if unit.is_creature:
        floats = ship.has("weightless") or ship.out == "destroyed" or is_overboard(fight, unit)
        held += ["weightless"] * (floats or has_lost(ship, "life-support"))
        held += ["unconscious"] * (unit.hp == 0 and not unit.out)
    elif unit.kind == "gunner":
        held += ["surprised"] * ship.has("surprised")
    elif unit.kind == "object" or unit.sheet.speed == 0 or unit.has(WRECKED):
        held.append("immobile")
    else:
        if has_lost(unit, "engines") or is_held(unit):
            held.append("immobile")
    return list(dict.fromkeys(held))


def rules_on(fight: VoidFight, unit: Unit) -> list[Condition]:
    return [CONDITIONS[name] for name in conditions(fight, unit)]


def rules_against(fight: VoidFight, unit: Unit, other: Unit | None) -> list[Condition]:
    """The conditions that count in one of its rolls, or in a roll at it, involving `other`."""
    counting = versus(other)

    def counts(condition: Condition) -> bool:
        if condition.needs_speed:
            return can_dodge(fight, unit)
        if condition.relative:
            return any(e.name == condition.name and e.vs in counting for e in unit.effects)
        return True

    return list(filter(counts, rules_on(fight, unit)))


def can_dodge(fight: VoidFight, unit: Unit) -> bool:
    """Say whether it is free to move out of harm's way, as Dodge and Evade need."""
    if incapacity(fight, unit) or restraint(fight, unit):
        return False
    return not unit.is_creature or creature_speed(fight, unit) > 0


def can_see(fight: VoidFight, unit: Unit, other: Unit) -> bool:
    unseen = any(c.name == "invisible" for c in rules_against(fight, other, unit))
    return not unseen and not unit.has("blinded")


def incapacity(fight: VoidFight, unit: Unit) -> str | None:
    """What keeps it from acting, if anything."""
    return unit.out or next((c.name for c in rules_on(fight, unit) if c.incapacitates), None)


def restraint(fight: VoidFight, unit: Unit) -> str | None:
    """What keeps it from moving, if anything."""
    return unit.out or next((c.name for c in rules_on(fight, unit) if c.stops), None)


def station_under(fight: VoidFight, unit: Unit) -> Station | None:
    return fight.vessel(unit).station_at(unit.square)


def operator(fight: VoidFight, ship: Unit, station: Station) -> Unit | None:
    """Whoever is at a station and able to work it."""
    there = (u for u in fight.aboard(ship) if u.square == station.square and u.is_creature)
    return next((unit for unit in there if not incapacity(fight, unit)), None)


def pilot(fight: VoidFight, ship: Unit) -> Unit | None:
    """A ship whose crew is not tracked stands for its own pilot."""
    for station in ship.stations:
        if station.kind == "helm" and not is_down(ship, station):
            found = operator(fight, ship, station) or (ship if ship.crewing != "each" else None)
            if found:
                return found
    return None


def ship_speed(fight: VoidFight, ship: Unit) -> int | None:
    """In feet, and in whole squares."""
    if "immobile" in conditions(fight, ship):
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
    if "weightless" in conditions(fight, unit):
        return max(sheet.fly, sheet.climb // 2)
    return max(sheet.fly, _USUAL_SPEED if sheet.speed is None else sheet.speed)


def feet_left(fight: VoidFight, unit: Unit) -> int:
    return max(creature_speed(fight, unit) * (1 + unit.dashes) - unit.walked, 0)


def feet_apart(fight: VoidFight, unit: Unit, other: Unit) -> int:
    """Across the deck for two on one ship, and otherwise across the void."""
    if unit.square and other.square and unit.aboard == other.aboard:
        return squares_between(unit.square, other.square) * FEET
    return fight.vessel(unit).block.gap(fight.vessel(other).block) * VOID_FEET


def known_to_party(fight: VoidFight, unit: Unit) -> bool:
    """A gunner only stands for a crew that no one sees."""
    return unit.kind != "gunner" and is_noticed(fight, unit)
