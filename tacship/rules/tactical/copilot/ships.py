"""Flying any ship, and the turn of a ship or hazard that is run from a stat block."""

from collections.abc import Iterator

from tacship.core.commands.options import Pick
from tacship.kits.sf2e.conditions import conditions
from tacship.rules.tactical.copilot.targets_and_weapons import (
    Actions,
    arsenal,
    attacks,
    best_range,
    foes,
    is_weapon,
)
from tacship.rules.tactical.mechanics.position import is_behind, zones_to
from tacship.rules.tactical.mechanics.stations import broken
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def has_taken(fight: TacticalFight, key: str) -> bool:
    """Say whether the active combatant has taken an action this turn."""
    return any(taken.endswith(f"/{key}") for taken in fight.turn.taken)


def pick(
    actions: Actions, key: str, /, target: str | None = None, **choices: int | str
) -> Iterator[Pick]:
    """Yield a pick of the action with this key, or nothing if it is not among `actions`."""
    return (each.pick(target, **choices) for each in actions if each.action.key == key)


def shields_lacking(ship: Unit) -> int:
    return max((ship.sheet.on_file("sp") or 0) - ship.sp, 0)


def _boost(fight: TacticalFight, ship: Unit, actions: Actions, zones: int = 0) -> Iterator[Pick]:
    """Boost once a turn, at full Speed or at most `zones`. An unknown Speed counts as 1."""
    known = speed(fight, ship)
    most = 1 if known is None else known
    if most and not has_taken(fight, "boost-thrusters"):
        yield from pick(actions, "boost-thrusters", zones=min(zones or most, most))


def steer(
    fight: TacticalFight, ship: Unit, actions: Actions, target: Unit, wanted: int | None
) -> Iterator[Pick]:
    """Face the target, and close until it is no more than `wanted` zones off."""
    behind = is_behind(fight, ship, target)
    too_far = 0 if wanted is None else abs(zones_to(fight, ship, target)) - wanted
    if behind or (too_far > 0 and "off-kilter" in conditions(fight, ship)):
        yield from pick(actions, "change-heading")
    elif too_far > 0:
        yield from _boost(fight, ship, actions, too_far)


def moves(fight: TacticalFight, ship: Unit, actions: Actions) -> Iterator[Pick]:
    weapons = arsenal(fight, ship, actions, in_space=True)
    targets = foes(fight, ship, in_space=True)
    if ship.hp == 0 or (broken(ship) and not _can_fight(fight, actions, weapons, targets)):
        yield from _repair(ship, actions)
    if not targets:
        yield from _search(fight, ship, actions)
    else:
        wanted = best_range(fight, weapons, in_space=True)
        yield from steer(fight, ship, actions, targets[0], wanted)

    # Shields are worth more than a second attack once a whole Fortify fits, and than any third.
    lacking, fortified = shields_lacking(ship), has_taken(fight, "fortify-shield-points")
    drained = not ship.sp or lacking >= (ship.sheet.fortify or 1)
    if lacking and not fortified and fight.turn.attacks >= (1 if drained else 2):
        yield from pick(actions, "fortify-shield-points")
    yield from attacks(fight, weapons, targets)
    if lacking:
        yield from pick(actions, "fortify-shield-points")


def _can_fight(
    fight: TacticalFight, actions: Actions, weapons: Actions, targets: list[Unit]
) -> bool:
    """Say whether it can attack now, or has a working weapon and can fly to a target."""
    can_fly = any(
        each.action.key == "change-heading" and not each.why_unavailable for each in actions
    )
    return bool(weapons) and (can_fly or any(attacks(fight, weapons, targets)))


def _repair(ship: Unit, actions: Actions) -> Iterator[Pick]:
    """Repair a station: a weapon's first, and then the thrusters."""
    down = broken(ship)
    if len(down) < 2:
        return pick(actions, "repair-self")
    wanted = [each for each in actions if is_weapon(each.attempt)]
    wanted += [each for each in actions if "move" in each.action.traits]
    needed = [key for each in wanted for key in each.action.station if key in down]
    return pick(actions, "repair-self", station=(needed or down)[0])


def _search(fight: TacticalFight, ship: Unit, actions: Actions) -> Iterator[Pick]:
    """Fly on and Seek, for a ship with nothing on its sensors."""
    if has_taken(fight, "seek-starships"):
        return
    yield from _boost(fight, ship, actions)
    yield from pick(actions, "seek-starships")


def routine(fight: TacticalFight, hazard: Unit, actions: Actions) -> Iterator[Pick]:
    if not has_taken(fight, "routine"):
        for target in foes(fight, hazard, in_space=hazard.in_space):
            yield from pick(actions, "routine", target.id)
