"""Flying any ship, and the turn of a ship or hazard that is run from a stat block."""

from collections.abc import Iterator

from tacship.core.names import slug
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.available import granted, named
from tacship.rules.tactical.actions.legality import barrier
from tacship.rules.tactical.copilot.weapons import arsenal, best_range, foes, is_weapon, shots
from tacship.rules.tactical.mechanics.conditions import conditions
from tacship.rules.tactical.mechanics.position import gap, is_behind
from tacship.rules.tactical.mechanics.stations import broken
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def has_taken(fight: TacticalFight, key: str) -> bool:
    """Say whether the active combatant has taken an action this turn."""
    return any(taken.endswith(f"/{key}") for taken in fight.turn.taken)


def shields_lacking(ship: Unit) -> int:
    return max((ship.sheet.on_file("sp") or 0) - ship.sp, 0)


def _pace(fight: TacticalFight, ship: Unit) -> int:
    """With no Speed on file, one zone is all that is sure."""
    most = speed(fight, ship)
    return 1 if most is None else most


def steer(fight: TacticalFight, ship: Unit, target: Unit, wanted: int | None) -> Iterator[str]:
    """Face the target, and close until it is no more than `wanted` zones off."""
    behind = is_behind(fight, ship, target)
    too_far = 0 if wanted is None else abs(gap(fight, ship, target)) - wanted
    if behind or (too_far > 0 and "off-kilter" in conditions(fight, ship)):
        yield "turn"
    elif too_far > 0 and _pace(fight, ship) and not has_taken(fight, "boost-thrusters"):
        yield f"move {min(too_far, _pace(fight, ship))}"


def moves(fight: TacticalFight, ship: Unit) -> Iterator[str]:
    weapons, targets = arsenal(fight, ship, in_space=True), foes(fight, ship, in_space=True)
    if ship.hp == 0 or (broken(ship) and not _can_fight(fight, ship, weapons, targets)):
        yield _repair(fight, ship)
    if not targets:
        yield from _search(fight, ship)
    else:
        yield from steer(fight, ship, targets[0], best_range(fight, weapons, in_space=True))

    # Shields are worth more than a second attack once a whole Fortify fits, and than any third.
    lacking, fortified = shields_lacking(ship), has_taken(fight, "fortify-shield-points")
    drained = not ship.sp or lacking >= (ship.sheet.fortify or 1)
    if lacking and not fortified and fight.turn.attacks >= (1 if drained else 2):
        yield "use fortify-shield-points"
    yield from shots(fight, weapons, targets)
    if lacking:
        yield "use fortify-shield-points"


def _can_fight(
    fight: TacticalFight, ship: Unit, weapons: list[Attempt], targets: list[Unit]
) -> bool:
    """It has a shot now, or a working weapon and the thrusters to find one."""
    turning = named(fight, ship, "change-heading")
    can_fly = turning is not None and not barrier(fight, turning)
    return bool(weapons) and (can_fly or any(shots(fight, weapons, targets)))


def _repair(fight: TacticalFight, ship: Unit) -> str:
    """The weapons come first, and then the thrusters."""
    attempts, down = granted(fight, ship), broken(ship)
    wanted = [*filter(is_weapon, attempts), *(a for a in attempts if "move" in a.action.traits)]
    needed = [key for attempt in wanted for key in attempt.action.station if key in down]
    return f"use repair-self {(needed or down)[0]}" if len(down) > 1 else "use repair-self"


def _search(fight: TacticalFight, ship: Unit) -> Iterator[str]:
    """With nothing on its sensors it flies on, and looks."""
    if has_taken(fight, "seek-starships"):
        return
    if _pace(fight, ship) and not has_taken(fight, "boost-thrusters"):
        yield f"move {_pace(fight, ship)}"
    yield "use seek-starships"


def routine(fight: TacticalFight, hazard: Unit) -> Iterator[str]:
    if hazard.sheet.routine and not has_taken(fight, "routine"):
        for target in foes(fight, hazard, in_space=hazard.in_space):
            yield f"use routine {slug(target.name)}"
