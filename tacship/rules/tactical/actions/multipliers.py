"""The multipliers of an action's dice and bonuses, which its `times` or `by_level` names."""

from collections.abc import Callable

from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.spells.casting import rank_of
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import grade_benefit
from tacship.rules.tactical.mechanics.statistics import level_of
from tacship.rules.tactical.state.fight import TacticalFight

#: Gives None while the ship's level is unknown.
Multiplier = Callable[[TacticalFight, Attempt], int | None]


def half_up(number: int) -> int:
    """Return half of a level, rounded up and at least 1."""
    return max((number + 1) // 2, 1)


def _ship_level(fight: TacticalFight, attempt: Attempt) -> int | None:
    return fight.vessel(fight[attempt.actor]).sheet.level


def _of_level(formula: Callable[[int], int]) -> Multiplier:
    def of_level(fight: TacticalFight, attempt: Attempt) -> int | None:
        level = _ship_level(fight, attempt)
        return None if level is None else formula(level)

    return of_level


def own_level(fight: TacticalFight, attempt: Attempt) -> int | None:
    return level_of(fight, fight[attempt.actor])


def _half_own_level(fight: TacticalFight, attempt: Attempt) -> int | None:
    level = own_level(fight, attempt)
    return None if level is None else max(level, 0) // 2


def _weapon_dice(fight: TacticalFight, attempt: Attempt) -> int | None:
    sheet = attempt.source(fight).sheet
    return (grade_benefit(sheet, attempt.station, "dice") or None) if attempt.station else 1


def _evasion(fight: TacticalFight, attempt: Attempt) -> int:
    """Return Evade's bonus: 1 an action, and 1 more in round 1 for whoever was flying."""
    flying = fight[attempt.actor].sheet.activity == "fly-the-ship"
    return max(attempt.cost, 1) + (flying and fight.round == 1)


MULTIPLIERS: dict[str, Multiplier] = {
    "actions": lambda _, attempt: attempt.cost,
    "rank": rank_of,
    "missiles": lambda fight, attempt: attempt.cost * half_up(rank_of(fight, attempt) or 1),
    "level": _of_level(lambda level: max(level, 0)),
    "half-level": _of_level(half_up),
    "cantrip": _of_level(lambda level: half_up(level) + 1),
    "half-own-level": _half_own_level,
    "weapon-dice": _weapon_dice,
    "evasion": _evasion,
}


def multiplier(fight: TacticalFight, attempt: Attempt) -> int | None:
    """Return what the action's dice are multiplied by, or None if that needs an unknown level."""
    if steps := attempt.action.by_level:
        level = (_ship_level if attempt.station else own_level)(fight, attempt)
        if level is None:
            return None
        return steps[max((start for start in steps if start <= level), default=min(steps))]
    return MULTIPLIERS[attempt.action.times](fight, attempt) if attempt.action.times else 1


def known_multiplier(play: TacticalPlay, attempt: Attempt) -> int:
    """Return the multiplier, asking the GM for the ship's level if it is needed."""
    if (times := multiplier(play.fight, attempt)) is not None:
        return times
    play.number(play.fight.vessel(play[attempt.actor]).id, "level")
    return multiplier(play.fight, attempt) or 0
