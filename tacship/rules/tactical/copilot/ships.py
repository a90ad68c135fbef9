"""Flying any ship, and the turn of a ship or hazard that is run from a stat block."""

from collections.abc import Iterator

from tacship.core.commands.options import Pick
from tacship.kits.sf2e.conditions import conditions
from tacship.rules.tactical.copilot.weapons import (
    Actions,
    arsenal,
    best_range,
    foes,
    is_weapon,
    shots,
)
from tacship.rules.tactical.mechanics.position import gap, is_behind
from tacship.rules.tactical.mechanics.stations import broken
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def has_taken(fight: TacticalFight, key: str) -> bool:
    """Say whether the active combatant has taken an action this turn."""
    return any(taken.endswith(f"/{key}") for taken in fight.turn.taken)


def take(
    actions: Actions, key: str, /, target: str | None = None, **choices: int | str
) -> Iterator[Pick]:
    """A pick of that action, if it is among them."""
    return (each.pick(target, **choices) for each in actions if each.action.key == key)


def shields_lacking(ship: Unit) -> int:
    return max((ship.sheet.on_file("sp") or 0) - ship.sp, 0)


def _pace(fight: TacticalFight, ship: Unit) -> int:
    """With no Speed on file, one zone is all that is sure."""
    most = speed(fight, ship)
    return 1 if most is None else most


def steer(
    fight: TacticalFight, ship: Unit, actions: Actions, target: Unit, wanted: int | None
) -> Iterator[Pick]:
    """Face the target, and close until it is no more than `wanted` zones off."""
    behind = is_behind(fight, ship, target)
    too_far = 0 if wanted is None else abs(gap(fight, ship, target)) - wanted
    if behind or (too_far > 0 and "off-kilter" in conditions(fight, ship)):
        yield from take(actions, "change-heading")
    elif too_far > 0 and _pace(fight, ship) and not has_taken(fight, "boost-thrusters"):
        yield from take(actions, "boost-thrusters", zones=min(too_far, _pace(fight, ship)))


def moves(fight: TacticalFight, ship: Unit, actions: Actions) -> Iterator[Pick]:
    weapons, targets = (
        arsenal(fight, ship, actions, in_space=True),
        foes(fight, ship, in_space=True),
    )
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
        yield from take(actions, "fortify-shield-points")
    yield from shots(fight, weapons, targets)
    if lacking:
        yield from take(actions, "fortify-shield-points")


def _can_fight(
    fight: TacticalFight, actions: Actions, weapons: Actions, targets: list[Unit]
) -> bool:
    """It has a shot now, or a working weapon and the thrusters to find one."""
    can_fly = any(each.action.key == "change-heading" and not each.barrier for each in actions)
    return bool(weapons) and (can_fly or any(shots(fight, weapons, targets)))


def _repair(ship: Unit, actions: Actions) -> Iterator[Pick]:
    """The weapons come first, and then the thrusters."""
    down = broken(ship)
    if len(down) < 2:
        return take(actions, "repair-self")
    wanted = [each for each in actions if is_weapon(each.attempt)]
    wanted += [each for each in actions if "move" in each.action.traits]
    needed = [key for each in wanted for key in each.action.station if key in down]
    return take(actions, "repair-self", station=(needed or down)[0])


def _search(fight: TacticalFight, ship: Unit, actions: Actions) -> Iterator[Pick]:
    """With nothing on its sensors it flies on, and looks."""
    if has_taken(fight, "seek-starships"):
        return
    if _pace(fight, ship) and not has_taken(fight, "boost-thrusters"):
        yield from take(actions, "boost-thrusters", zones=_pace(fight, ship))
    yield from take(actions, "seek-starships")


def routine(fight: TacticalFight, hazard: Unit, actions: Actions) -> Iterator[Pick]:
    if not has_taken(fight, "routine"):
        for target in foes(fight, hazard, in_space=hazard.in_space):
            yield from take(actions, "routine", target.id)
