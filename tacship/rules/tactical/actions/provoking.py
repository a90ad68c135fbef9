"""The `provokes` trigger: which actions set it off, whose reactions it reaches, and disruption."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tacship.core.secrets import GM_ONLY, redact
from tacship.kits.decks.provoking import foes_in_reach, provoked_by_step
from tacship.kits.grid.geometry import Square
from tacship.kits.sf2e.conditions import helpless
from tacship.rules.tactical.actions.adjustments import adjust
from tacship.rules.tactical.actions.attempt import Attempt, Provoking, is_melee
from tacship.rules.tactical.actions.available import triggered
from tacship.rules.tactical.actions.classes.tinkering import is_for_device
from tacship.rules.tactical.actions.legality import why_not
from tacship.rules.tactical.actions.melee_reactions import feet_reached
from tacship.rules.tactical.actions.odds import odds
from tacship.rules.tactical.actions.targeting import hurts
from tacship.rules.tactical.mechanics.grid import is_within_reach
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def survives_reactions(play: TacticalPlay, attempt: Attempt, label: Callable[[], str]) -> bool:
    """Let foes answer a manipulate action or a ranged attack. Say whether it still goes ahead."""
    actor = play[attempt.actor]
    # The parts of a station's action are the same work at the same controls.
    if actor.square is None or (attempt.free and attempt.station):
        return True
    if not (attempt.is_manipulate or _is_ranged_or_area_attack(attempt, actor)):
        return True
    could_act = not helpless(play.fight, actor)
    event = Provoking(attempt)
    play.announce(event)
    felled = could_act and helpless(play.fight, play[attempt.actor])
    if not (event.disrupted or felled):
        return True
    play.log(f"{label()} is disrupted", "warning")
    drop_typed_answers(play)
    return False


def _is_ranged_or_area_attack(attempt: Attempt, actor: Unit) -> bool:
    action = attempt.action
    if action.attack is not None and not is_melee(attempt):
        return True
    if attempt.is_attack:
        return bool(action.area)
    # Stat blocks seldom give the attack trait to what calls for a save, so go by what it does.
    is_harmful = hurts(action) or action.save == "reflex"
    if not is_harmful or action.check or action.trigger or is_for_device(attempt):
        return False
    is_in_reach = isinstance(action.range, int) and action.range <= actor.reach
    return bool(action.area) or not (is_melee(attempt) or is_in_reach)


def drop_typed_answers(play: TacticalPlay) -> None:
    """Discard the rolls that were typed for an action that is lost."""
    while play.answers.typed:
        play.log(f"{GM_ONLY}'{play.answers.typed.popleft().text}' was not needed", "dim")


def provoke_in_place(play: TacticalPlay, attempt: Attempt, start: Square | None) -> None:
    """Let foes answer a move action that left its user at `start`, such as Stand, once it is done.

    One that goes somewhere provokes step by step.
    """
    actor = play.fight.combatants.get(attempt.actor)
    if actor is None or start is None or actor.square != start:
        return
    if "move" in attempt.action.traits and not attempt.is_manipulate:
        play.announce(Provoking(attempt, in_place=True))


def provoked(fight: TacticalFight, who: str, step_to: Square | None = None) -> list[Attempt]:
    """Return the reactions of the foes that have it in reach, as it acts or takes a step."""
    unit = fight[who]
    if not (fight.underway and unit.is_creature):
        return []
    reactions = partial(_reactions_at, fight)
    if step_to is None:
        foes = foes_in_reach(fight, unit, reactions)
    else:
        foes = provoked_by_step(fight, unit, step_to, reactions)
    return [reaction for foe in foes for reaction in reactions(foe, unit)]


def _reactions_at(fight: TacticalFight, foe: Unit, unit: Unit) -> list[Attempt]:
    """Return the foe's legal reactions that reach the unit, with their odds in their summaries."""
    found = []
    for reaction in triggered(fight, foe, ("provokes",)):
        trial = replace(reaction, targets=[unit.id], numbers={}, provoker=unit.id)
        adjust(fight, trial)
        action = trial.action
        near = action.range == "any" or is_within_reach(fight, foe, unit, feet_reached(foe, action))
        if near and not why_not(fight, trial):
            summary = " · ".join(filter(None, (odds(fight, trial, unit), action.summary)))
            # The odds are against numbers that the players may not know.
            summary = redact(summary, action.summary)
            found.append(replace(reaction, action=reaction.action.but(summary=summary)))
    return found
