"""What follows from conditions: who can see, act, move and work a station, and their speeds."""

from functools import lru_cache
from itertools import islice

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
    return _combined(unit.names_in_order, (), 0).holds


class _Combined:
    """The conditions among some effects, with those implied, and what they come to."""

    def __init__(self, effects: tuple[str, ...], implied: tuple[str, ...], exhaustion: int) -> None:
        self.names = [name for name in dict.fromkeys((*effects, *implied)) if name in CONDITIONS]
        held = [*(CONDITIONS[name] for name in self.names), *_levels_up_to(exhaustion)]
        self.conditions = held
        self.holds = any(each.holds for each in held)
        #: The names of the first that keeps its holder from acting, and from moving.
        self.incapacity = next((each.name for each in held if each.incapacitates), None)
        self.restraint = next((each.name for each in held if each.stops), None)


_combined = lru_cache(maxsize=1024)(_Combined)


def _conditions(fight: VoidFight, unit: Unit) -> _Combined:
    implied: tuple[str, ...] = ()
    if unit.is_creature:
        if fight.vessel(unit).lacks_gravity or is_overboard(fight, unit):
            implied = ("weightless",)
        if unit.hp == 0 and not unit.out:
            implied += ("unconscious",)
    elif unit.kind == "gunner":
        if fight.vessel(unit).has("surprised"):
            implied = ("surprised",)
    else:
        fixed = unit.kind == "object" or unit.sheet.speed == 0
        if fixed or unit.has(WRECKED) or unit.has_lost("engines") or is_held(unit):
            implied = ("immobile",)
    return _combined(unit.names_in_order, implied, unit.value(EXHAUSTION))


def condition_names(fight: VoidFight, unit: Unit) -> list[str]:
    """The conditions that it was given, and those that follow from its HP and its ship."""
    return _conditions(fight, unit).names


def is_weightless(fight: VoidFight, unit: Unit) -> bool:
    return "weightless" in condition_names(fight, unit)


def conditions_on(fight: VoidFight, unit: Unit) -> list[Condition]:
    return _conditions(fight, unit).conditions


def exhaustion_levels(unit: Unit) -> list[Condition]:
    """Its level of exhaustion and each one below, since their effects add up."""
    return _levels_up_to(unit.value(EXHAUSTION))


def _levels_up_to(level: int) -> list[Condition]:
    return list(islice(EXHAUSTION_LEVELS.values(), level)) if level else []


def conditions_against(fight: VoidFight, unit: Unit, other: Unit | None) -> list[Condition]:
    """The conditions that count in one of its rolls, or in a roll at it, involving `other`."""
    return [each for each in conditions_on(fight, unit) if _counts(fight, each, unit, other)]


def _counts(fight: VoidFight, condition: Condition, unit: Unit, other: Unit | None) -> bool:
    if condition.needs_speed:
        return can_dodge(fight, unit)
    if condition.relative:
        return any(e.name == condition.name and e.vs in versus(other) for e in unit.effects)
    return True


def can_dodge(fight: VoidFight, unit: Unit) -> bool:
    """Say whether it is free to move out of harm's way, as Dodge and Evade need."""
    held = _conditions(fight, unit)
    if unit.out or held.incapacity or held.restraint:
        return False
    return not unit.is_creature or creature_speed(fight, unit) > 0


def can_see(fight: VoidFight, unit: Unit, other: Unit) -> bool:
    if unit.has("blinded"):
        return False
    if "invisible" not in other.effect_names:
        return True
    return all(each.name != "invisible" for each in conditions_against(fight, other, unit))


def incapacity(fight: VoidFight, unit: Unit) -> str | None:
    """The name of the condition or fate that keeps it from acting, if any."""
    return unit.out or _conditions(fight, unit).incapacity


def breaks_concentration(fight: VoidFight, unit: Unit) -> bool:
    """Surprise costs a creature its turn, but does not truly incapacitate it."""
    held = conditions_on(fight, unit)
    return bool(unit.out) or any(c.incapacitates and c.name != "surprised" for c in held)


def restraint(fight: VoidFight, unit: Unit) -> str | None:
    """The name of the condition or fate that keeps it from moving, if any."""
    return unit.out or _conditions(fight, unit).restraint


def station_under(fight: VoidFight, unit: Unit) -> Station | None:
    return fight.vessel(unit).station_at(unit.square)


def operator(fight: VoidFight, ship: Unit, station: Station) -> Unit | None:
    """Whoever is at a station and able to work it."""
    for unit in fight.aboard(ship):
        if unit.square == station.square and unit.is_creature and not incapacity(fight, unit):
            return unit
    return None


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
    sheet, held = unit.sheet, _conditions(fight, unit)
    if unit.out or held.restraint:
        return 0
    if "weightless" in held.names:
        feet = max(sheet.fly, sheet.climb // 2)
    else:
        feet = max(sheet.fly, _USUAL_SPEED if sheet.speed is None else sheet.speed)
    return feet * min([level.speed for level in exhaustion_levels(unit)] or [100]) // 100


def feet_left(fight: VoidFight, unit: Unit) -> int:
    return max(creature_speed(fight, unit) * (1 + unit.dashes) - unit.walked, 0)


def known_to_party(fight: VoidFight, unit: Unit) -> bool:
    """The party never knows of a gunner, which only stands in for an unseen crew."""
    return unit.kind != "gunner" and is_noticed(fight, unit)
