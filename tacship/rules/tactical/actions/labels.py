"""How the log names an action, without giving away what the players do not know."""

from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content import ENEMY_ACTIONS, GENERAL_ACTIONS
from tacship.rules.tactical.mechanics.play import TacticalPlay


def action_called(play: TacticalPlay, attempt: Attempt) -> str:
    """Return the action's name for the log, hidden from players if it gives the actor away."""
    action = attempt.action
    common = ENEMY_ACTIONS.get(action.key) or GENERAL_ACTIONS.get(action.key)
    if common and common.name == action.name and play.known_to_party(attempt.actor):
        return action.name
    vague = "an attack" if attempt.is_attack else "an ability"
    return play.ability(attempt.actor, action.name, vague)


def log_label(play: TacticalPlay, attempt: Attempt, who: str | None) -> str:
    """Return how the log names this use of the action, such as "Vex: Juke (Dreadwing)"."""
    if not play.answers.keeps_log:
        return ""
    text = f"{play.called(attempt.actor)}: {action_called(play, attempt)}"
    if attempt.zones:
        first, last = attempt.zones[0], attempt.zones[-1]
        return f"{text} (zone {first})" if first == last else f"{text} (zones {first} to {last})"
    if attempt.template:
        return f"{text} ({attempt.template})"
    own = who in (attempt.actor, attempt.source(play.fight).id)
    return text if own or who is None else f"{text} ({play.called(who)})"
