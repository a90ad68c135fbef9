"""Reactions that are a melee Strike with something added, such as Reactive Strike."""

from tacship.rules.tactical.actions.attempt import Attempt, is_melee
from tacship.rules.tactical.actions.available import own_actions
from tacship.rules.tactical.content import GENERAL_ACTIONS
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.grid import is_within_reach
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def feet_reached(unit: Unit, action: Action) -> int:
    return action.range if isinstance(action.range, int) else unit.reach


def melee_strike(fight: TacticalFight, attempt: Attempt) -> Action:
    """Return the actor's first melee Strike that reaches the target. Anyone has a fist."""
    actor = fight[attempt.actor]
    strikes = [each.action for each in own_actions(fight, actor) if _is_quick_melee_strike(each)]
    strikes = strikes or [GENERAL_ACTIONS["strike"]]
    if "attuned" in attempt.action.needs:
        # Nimbus Surge is made with the solar weapon if that reaches.
        strikes.sort(key=lambda strike: "solar" not in strike.traits)
    reaching = (
        strike
        for strike in strikes
        for who in attempt.targets
        if is_within_reach(fight, actor, fight[who], feet_reached(actor, strike))
    )
    strike = next(reaching, strikes[0])
    traits = tuple(dict.fromkeys((*strike.traits, "melee")))
    return strike.but(range=feet_reached(actor, strike), traits=traits)


def _is_quick_melee_strike(attempt: Attempt) -> bool:
    action = attempt.action
    is_strike = action.attack is not None and action.cost == 1 and not action.area
    return is_strike and is_melee(attempt) and "unwieldy" not in action.traits


def with_strike(reaction: Action, strike: Action) -> Action:
    """Return the Strike under the reaction's name and cost, with the outcomes of both."""
    pairs = zip(strike.by_degree, reaction.by_degree, strict=True)
    worst, failure, success, best = (own + added for own, added in pairs)
    return strike.but(
        name=reaction.name,
        summary=f"{strike.name}. {reaction.summary}".strip(),
        cost=reaction.cost,
        trigger=reaction.trigger,
        traits=strike.traits + reaction.traits,
        limit=reaction.limit,
        recharge=reaction.recharge,
        needs=strike.needs + reaction.needs,
        first=reaction.first + strike.first,
        critical_failure=worst,
        failure=failure,
        success=success,
        critical_success=best,
        effect=strike.effect + reaction.effect,
    )
