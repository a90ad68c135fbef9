"""The turn of someone on a deck: a boarder, or one of a ship's crew."""

from collections.abc import Callable, Iterator
from functools import partial

from tacship.core.commands.options import Pick
from tacship.kits.decks.copilot import walks
from tacship.kits.decks.plan import FEET, feet_between
from tacship.kits.decks.spaces import feet_apart, has_line_of_effect, space_on
from tacship.kits.grid.geometry import Square
from tacship.kits.sf2e.breath import VACUUM
from tacship.kits.sf2e.conditions import helpless
from tacship.rules.tactical.content import STATIONS, WEAPONS, Weapon
from tacship.rules.tactical.copilot.ships import has_taken, pick, shields_lacking, steer
from tacship.rules.tactical.copilot.targets_and_weapons import (
    Actions,
    arsenal,
    attacks,
    best_range,
    foes,
)
from tacship.rules.tactical.mechanics.environment import UNTETHERED
from tacship.rules.tactical.mechanics.floating import push_reach
from tacship.rules.tactical.mechanics.grid import is_within_reach, strike_reach
from tacship.rules.tactical.mechanics.holds import DROPPED, holder_of
from tacship.rules.tactical.mechanics.routes import no_room, route
from tacship.rules.tactical.mechanics.stations import broken, helmed_by, helmers
from tacship.rules.tactical.mechanics.statistics import speed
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
        yield from _flee(fight, unit)
        return
    ship = fight.vessel(unit)
    is_crew = ship.kind == "ship" and ship.side == unit.side and not ship.out
    fights = unit.sheet.strikes or unit.kind == "creature"
    if fights and (intruders := foes(fight, unit, in_space=False)):
        weapons = arsenal(fight, unit, actions, in_space=False)
        yield from attacks(fight, weapons, intruders)
        if weapons and not (is_crew and _is_needed_at_helm(fight, unit, ship)):
            reach = best_range(fight, weapons, in_space=False) or FEET
            yield from _approach(fight, unit, intruders[0], reach)
            return
    if is_crew:
        yield from _crew_ship(fight, unit, ship, actions)


def _wants_to_escape(fight: TacticalFight, unit: Unit) -> bool:
    """Say whether a hold is in its way. One who is only grabbed, and is armed, fights back."""
    holder = holder_of(fight, unit) if unit.effects else None
    if holder is None or holder.sheet.on_file("athletics") is None:
        return False
    if not _has_skill(unit, ("athletics", "acrobatics", "unarmed")):
        return False
    if any(map(unit.has, ("restrained", "prone", "fleeing"))) or not unit.sheet.strikes:
        return True
    ranged = any(strike.increment or strike.range for strike in unit.sheet.strikes)
    return not (ranged or is_within_reach(fight, unit, holder, strike_reach(unit)))


def _is_needed_at_helm(fight: TacticalFight, unit: Unit, ship: Unit) -> bool:
    """Say whether it should stay at its station: pilots and gunners do while foes fly."""
    station = helmed_by(fight, unit)
    vital = station is not None and station.kind in ("pilot", "gunnery")
    return vital and bool(foes(fight, ship, in_space=True))


def _flee(fight: TacticalFight, unit: Unit) -> Iterator[Pick]:
    """Make for the far end of the deck from its first foe."""
    if threats := foes(fight, unit, in_space=False):
        away = partial(feet_between, threats[0].square or (0, 0))
        farthest = max(map(away, fight.vessel(unit).deck.floor))
        yield from _walk(fight, unit, lambda at: away(at) == farthest)


def _approach(fight: TacticalFight, unit: Unit, target: Unit, reach: int) -> Iterator[Pick]:
    deck, there = fight.vessel(unit).deck, fight.space(target)

    def is_in_reach(square: Square) -> bool:
        here = space_on(deck, square, unit.across)
        return feet_apart(here, there) <= reach and has_line_of_effect(deck, here, there)

    return _walk(fight, unit, is_in_reach)


def _walk(fight: TacticalFight, unit: Unit, suits: Callable[[Square], bool]) -> Iterator[Pick]:
    taken = no_room(fight, unit)
    if unit.has(UNTETHERED):
        steps = walks(unit.id, partial(route, fight, unit), suits, push_reach(fight, unit), taken)
        return (Pick(unit.id, "push-off", choices={"to": each.choices["place"]}) for each in steps)
    feet = (speed(fight, unit) or 0) * unit.actions
    return walks(unit.id, partial(route, fight, unit), suits, feet, taken)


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
        yield from _walk(fight, unit, lambda at: at == wanted.square)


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
