"""Heightening: what each rank above a spell's lowest adds to its dice and values."""

from tacship.core.dice.expressions import Dice, read_dice
from tacship.kits.sf2e.content import read_damage
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.spells.casting import rank_of
from tacship.rules.tactical.content.actions import Action, Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import TacticalFight

_OUTCOME_KEYS = ("first", "critical_success", "success", "failure", "critical_failure", "effect")


def steps_up(fight: TacticalFight, attempt: Attempt) -> int:
    """Return how many times its `heighten` keys apply."""
    action = attempt.action
    above = (rank_of(fight, attempt) or 1) - (action.rank or 1)
    return max(above, 0) // action.heighten_every


def heightened(fight: TacticalFight, attempt: Attempt) -> Action:
    action, steps = attempt.action, steps_up(fight, attempt)
    if not steps:
        return action
    outcomes = {
        key: tuple(_heightened_outcome(each, steps) for each in getattr(action, key))
        for key in _OUTCOME_KEYS
    }
    if action.damage and action.heighten:
        more = read_dice(action.heighten).times(steps)
        action = action.but(damage=_with_more(action.damage, more))
    return action.but(**outcomes)


def _heightened_outcome(outcome: Outcome, steps: int) -> Outcome:
    if outcome.heighten is None:
        return outcome
    more = read_dice(outcome.heighten).times(steps)
    if outcome.damage:
        return outcome.but(damage=_with_more(outcome.damage, more))
    for key in ("heal", "temp_hp", "shields", "drain"):
        if dice := getattr(outcome, key):
            return outcome.but(**{key: str(read_dice(dice).plus(more))})
    return outcome.but(value=max((outcome.value or 1) + more.bonus, 1))


def _with_more(damage: str, more: Dice) -> str:
    first, *rest = read_damage(damage)
    return " plus ".join(map(str, (first._replace(dice=first.dice.plus(more)), *rest)))


def learn_level(play: TacticalPlay, attempt: Attempt) -> None:
    """Ask for the level that a cantrip's rank rests on, if its numbers depend on that."""
    action = attempt.action
    grows = action.heighten or any(outcome.heighten for outcome in action.outcomes)
    if grows and rank_of(play.fight, attempt) is None:
        play.level(attempt.actor)


def most_targets(fight: TacticalFight, attempt: Attempt) -> int:
    """Return how many a spell can be aimed at, by its rank."""
    by_rank, rank = attempt.action.targets, rank_of(fight, attempt) or 1
    return max((number for least, number in by_rank.items() if least <= rank), default=1)
