"""Poisons and diseases that have stages. The victim holds a mark whose value is its stage."""

from tacship.core.state.effects import Effect
from tacship.kits.sf2e.checks import Degree
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.outcomes import apply_outcomes
from tacship.rules.tactical.actions.save_rolls import roll_save
from tacship.rules.tactical.mechanics.play import TacticalPlay

#: How each degree of a save moves the stage, from critical failure up.
_STEPS = (2, 1, -1, -2)


def expose(play: TacticalPlay, attempt: Attempt, who: str, degree: Degree) -> None:
    """Follow the save against an exposure. Passing it does nothing for a dose already taken."""
    if degree <= Degree.FAILURE and not play[who].out:
        _change_stage(play, attempt, who, _STEPS[degree])


def save_again(play: TacticalPlay, who: str, attempt: Attempt) -> None:
    """Make the save that ends a stage."""
    if play[who].out:
        return
    play.log(f"{play.called(who)} saves against {play.ability(attempt.actor, attempt.action.name)}")
    _change_stage(play, attempt, who, _STEPS[roll_save(play, attempt, who)])


def _change_stage(play: TacticalPlay, attempt: Attempt, who: str, steps: int) -> None:
    action = attempt.action

    def is_mark(effect: Effect) -> bool:
        return effect.name == action.name

    old = next(filter(is_mark, play[who].effects), None)
    stage = min(steps + ((old.value or 1) if old else 0), max(each.stage for each in action.stages))
    if stage < 1:
        play.end_effects(who, is_mark)
        return
    if old:
        # A further dose does not make it last longer.
        ends = old.ends
    else:
        ends = play.after_rounds(action.max_rounds, attempt.actor) if action.max_rounds else None
    play.detach(who, is_mark)
    mark = Effect(name=action.name, value=stage, source=attempt.actor, ends=ends)
    play.give(who, play.caused_by(attempt.actor, mark))
    apply_outcomes(play, attempt, [each for each in action.stages if each.stage == stage], [who])
