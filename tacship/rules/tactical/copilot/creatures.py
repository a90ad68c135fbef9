"""The turn of someone on a deck: a boarder, or one of a ship's crew."""

from collections.abc import Iterator

from tacship.core.commands.options import Pick
from tacship.kits.decks.plan import FEET
from tacship.kits.sf2e.breath import VACUUM
from tacship.kits.sf2e.conditions import helpless
from tacship.rules.tactical.content import STATIONS, WEAPONS, Weapon
from tacship.rules.tactical.copilot import boarders, walking
from tacship.rules.tactical.copilot.ships import has_taken, pick, shields_lacking, steer
from tacship.rules.tactical.copilot.targets_and_weapons import (
    Actions,
    arsenal,
    attacks,
    best_range,
    foes,
)
from tacship.rules.tactical.mechanics.grid import is_within_reach, strike_reach
from tacship.rules.tactical.mechanics.holds import DROPPED, holder_of
from tacship.rules.tactical.mechanics.stations import broken, helmed_by, helmers
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Station

#: The kinds of station that have a job to do, the most needed first.
_STATION_PRIORITY = ("gunnery", "pilot", "generator", "conduit", "scanners")


def moves(fight: TacticalFight, unit: Unit, actions: Actions) -> Iterator[Pick]:
    # Either is the last thing that its station has to do in a turn.
    if has_taken(fight, "evade") or has_taken(fight, "target-lock") or helpless(fight, unit):
        return
    if unit.has(VACUUM):
        yield from pick(actions, "seal-armor")
    if _wants_to_escape(fight, unit):
        yield from pick(actions, "escape")
    if any(effect.name.startswith(DROPPED) for effect in unit.effects):
        yield from pick(actions, "interact")
    if unit.has("prone"):
        yield from pick(actions, "stand")
    if unit.has("fleeing"):
        for threat in foes(fight, unit, in_space=False)[:1]:
            yield from walking.flee(fight, unit, threat)
        return
    ship = fight.vessel(unit)
    is_crew = ship.kind == "ship" and ship.side == unit.side and not ship.out
    fights = unit.sheet.strikes or unit.kind == "creature"
    intruders = foes(fight, unit, in_space=False) if fights else []
    if unit.kind == "creature":
        yield from _before_attacking(fight, unit, actions, intruders)
    if intruders:
        weapons = arsenal(fight, unit, actions, in_space=False)
        if unit.kind == "creature" and weapons and unit.actions > 1:
            yield from _close_to_melee(fight, unit, weapons, intruders)
        yield from attacks(fight, weapons, intruders)
        if weapons and not (is_crew and _is_needed_at_helm(fight, unit, ship)):
            reach = best_range(fight, weapons, in_space=False) or FEET
            yield from walking.approach(fight, unit, intruders, reach)
            return
    elif unit.kind == "creature" and not has_taken(fight, "seek"):
        yield from pick(actions, "seek")
    if is_crew:
        yield from _crew_ship(fight, unit, ship, actions)


def _before_attacking(
    fight: TacticalFight, unit: Unit, actions: Actions, targets: list[Unit]
) -> Iterator[Pick]:
    yield from boarders.abilities(fight, unit, actions, targets)
    if not targets:
        return
    yield from boarders.class_features(fight, unit, actions)
    yield from boarders.spell(fight, unit, actions, targets)
    yield from boarders.instead_of_another_attack(fight, unit, actions, targets[0])


def _close_to_melee(
    fight: TacticalFight, unit: Unit, weapons: Actions, targets: list[Unit]
) -> Iterator[Pick]:
    """Stride into reach, on a flank if it can, when its best weapon is a melee one."""
    reach = strike_reach(unit)
    if (best_range(fight, weapons, in_space=False) or FEET) > reach:
        return
    if not any(is_within_reach(fight, unit, foe, reach) for foe in targets):
        yield from walking.stride_to_flank(fight, unit, targets)
        yield from walking.stride_within(fight, unit, targets[0], reach)
    elif boarders.preys_on_off_guard(unit) and not fight.turn.attacks:
        yield from walking.stride_to_flank(fight, unit, targets)


def _has_ranged_strike(unit: Unit) -> bool:
    return any(strike.increment or strike.range for strike in unit.sheet.strikes)


def _wants_to_escape(fight: TacticalFight, unit: Unit) -> bool:
    """Say whether a hold is in its way. One who is only grabbed, and is armed, fights back."""
    holder = holder_of(fight, unit) if unit.effects else None
    if holder is None or holder.sheet.on_file("athletics") is None:
        return False
    if not _has_skill(unit, ("athletics", "acrobatics", "unarmed")):
        return False
    if any(map(unit.has, ("restrained", "prone", "fleeing"))) or not unit.sheet.strikes:
        return True
    is_near = is_within_reach(fight, unit, holder, strike_reach(unit))
    return not (is_near or _has_ranged_strike(unit))


def _is_needed_at_helm(fight: TacticalFight, unit: Unit, ship: Unit) -> bool:
    """Say whether it should stay at its station: pilots and gunners do while foes fly."""
    station = helmed_by(fight, unit)
    vital = station is not None and station.kind in ("pilot", "gunnery")
    return vital and bool(foes(fight, ship, in_space=True))


def _has_skill(unit: Unit, skills: tuple[str, ...]) -> bool:
    return any(unit.sheet.on_file(skill) is not None for skill in skills)


def _can_work(unit: Unit, station: Station) -> bool:
    needed = {"conduit": ("spell-attack",), "scanners": ("computers",)}.get(station.kind)
    return station.kind in _STATION_PRIORITY and (needed is None or _has_skill(unit, needed))


def _crew_ship(fight: TacticalFight, unit: Unit, ship: Unit, actions: Actions) -> Iterator[Pick]:
    station = helmed_by(fight, unit)
    if station and ship.hp == 0:
        skills = STATIONS[station.kind].skills or ("crafting",)
        if _has_skill(unit, skills):
            yield from pick(actions, "jump-start")
    if station is None or not _can_work(unit, station):
        yield from _walk_to_free_station(fight, unit, ship)
    elif station.id in broken(ship):
        if _has_skill(unit, ("computers", "crafting")):
            yield from pick(actions, "repair-station")
    else:
        yield from _use_station(fight, unit, ship, station, actions)


def _walk_to_free_station(fight: TacticalFight, unit: Unit, ship: Unit) -> Iterator[Pick]:
    helmed = helmers(fight, ship)
    free = [s for s in ship.stations if s.id not in helmed and _can_work(unit, s)]
    if unit.sheet.gunnery is None:
        free = [station for station in free if station.kind != "gunnery"]
    if free and unit.sheet.hands:
        wanted = min(free, key=lambda station: _STATION_PRIORITY.index(station.kind))
        yield from walking.walk(fight, unit, lambda at: at == wanted.square)


def _use_station(
    fight: TacticalFight, unit: Unit, ship: Unit, station: Station, actions: Actions
) -> Iterator[Pick]:
    if station.kind == "generator":
        if shields_lacking(ship):
            yield from pick(actions, "generate-shields")
        return
    targets = foes(fight, ship, in_space=True)
    if not targets:
        return
    if station.kind == "pilot":
        yield from steer(fight, ship, actions, targets[0], _gun_range(ship))
        yield from pick(actions, "evade", actions=min(unit.actions, 2))
    elif station.kind == "scanners":
        if wants_target_lock(ship):
            yield from pick(actions, "target-lock", targets[0].id)
    else:
        yield from attacks(fight, arsenal(fight, unit, actions, in_space=True), targets)


def _guns(ship: Unit) -> list[Weapon]:
    return [WEAPONS[station.weapon] for station in ship.stations if station.weapon]


def _gun_range(ship: Unit) -> int | None:
    """The distance from which every gunnery can fire."""
    return min((gun.range for gun in _guns(ship)), default=None)


def wants_target_lock(ship: Unit) -> bool:
    """Say whether Target Lock would help. It lowers AC, which area weapons ignore."""
    return any(not gun.area for gun in _guns(ship))
