"""Poisons and diseases that have stages. The victim holds a mark whose value is its stage."""

from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect
from tacship.kits.sf2e.checks import Degree
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.outcomes import apply_outcomes
from tacship.rules.tactical.actions.save_rolls import roll_save
from tacship.rules.tactical.mechanics.play import TacticalPlay

#: How each degree of a save moves the stage, from critical failure up.
_STEPS = (2, 1, -1, -2)
#: This starts the name of the mark of one who awaits an affliction's first stage.
_ONSET = "onset of "


def expose(play: TacticalPlay, attempt: Attempt, who: str, degree: Degree) -> None:
    """Follow the save against an exposure. Passing it does nothing for a dose already taken."""
    action = attempt.action
    if degree > Degree.FAILURE or play[who].out:
        return
    if not action.onset or any(effect.name == action.name for effect in play[who].effects):
        _change_stage(play, attempt, who, _STEPS[degree])
        return
    # A further dose does not shorten the onset, but it does raise the stage to come.
    stage = _STEPS[degree] + _waiting_stage(play, attempt, who)
    play.detach(who, lambda effect: effect.name == _ONSET + action.name)
    waiting = Effect(name=_ONSET + action.name, value=stage, source=attempt.actor, secret=True)
    play.attach(who, waiting)
    play.log(
        f"{GM_ONLY}{action.name}: after {action.onset}, use it on {play[who].name} again"
        f" to start stage {stage}",
        "accent",
    )


def end_onsets(play: TacticalPlay, attempt: Attempt, targets: list[str]) -> list[str]:
    """Start the stage of those who await one, if the GM has used it. Return the others."""
    is_by_hand = not attempt.free and attempt.provoker is None
    waiting = [who for who in targets if is_by_hand and _waiting_stage(play, attempt, who)]
    for who in waiting:
        stage = _waiting_stage(play, attempt, who)
        play.detach(who, lambda effect: effect.name == _ONSET + attempt.action.name)
        _change_stage(play, attempt, who, stage)
    return [who for who in targets if who not in waiting]


def _waiting_stage(play: TacticalPlay, attempt: Attempt, who: str) -> int:
    name = _ONSET + attempt.action.name
    return next((effect.value or 1 for effect in play[who].effects if effect.name == name), 0)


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
