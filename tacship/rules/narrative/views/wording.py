"""Short phrases for the effects of tactics and actions."""

from collections.abc import Iterable

from tacship.core.names import counted
from tacship.core.state.effects import Effect
from tacship.rules.narrative.content.actions import Outcome
from tacship.rules.narrative.mechanics.effects import gists
from tacship.rules.narrative.state.fight import Marked


def outcome_gist(outcomes: Iterable[Outcome]) -> str:
    """What a plain success does, in a few words."""
    phrases: list[str] = []
    for outcome in outcomes:
        if outcome.margin or outcome.if_hard:
            continue
        if outcome.hits:
            phrases.append(f"{'takes ' * (outcome.to == 'self')}{counted(outcome.hits, 'hit')}")
        if outcome.heal:
            phrases.append(f"+{outcome.heal} HP")
        effects = [
            Effect(name="", payload=Marked(mark="hard"), part=skill) for skill in outcome.hard
        ]
        if outcome.bonus or outcome.mark:
            effects.append(
                Effect(
                    name="", bonus=outcome.bonus, payload=outcome.mark and Marked(mark=outcome.mark)
                )
            )
        phrases += gists(effects)
    return ", ".join(phrases)
