"""What an earlier action does as a turn ends: a swallower's damage, or an engine's flat check."""

from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.outcomes import apply_outcomes
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.play import TacticalPlay


def apply_at_turn_end(play: TacticalPlay, user: str, action: Action, who: str) -> None:
    """Apply `at_turn_end` to one who holds the action's mark, unless it has got free."""
    is_a_hold = any(each.condition == "grabbed" for each in action.outcomes)
    if play[user].out or (is_a_hold and not play[who].has("grabbed")):
        play.end_effects(who, lambda effect: (effect.name, effect.source) == (action.name, user))
    elif not play[who].out:
        apply_outcomes(play, Attempt(user, action, targets=[who]), action.at_turn_end, [who])
