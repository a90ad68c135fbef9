"""The parts of the library's spells that their keys cannot say."""

from tacship.core.dice.expressions import read_dice
from tacship.core.errors import Refusal
from tacship.core.names import counted
from tacship.kits.sf2e.content import read_damage
from tacship.kits.sf2e.damage import heal
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.damage import ask_damage, ask_restored, deal
from tacship.rules.tactical.actions.spells import BLESS, SHIELD
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay


def heal_all(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Roll once, and heal each target by that much."""
    amount = ask_restored(play, attempt, "HP", read_dice(outcome.heal or "0"))
    for target in attempt.targets:
        if not play[target].out:
            heal(play, target, amount)


def share_missiles(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    """Deal a target its even share of `count` missiles. The first named get any left over."""
    each, spare = divmod(outcome.count, len(attempt.targets))
    number = each + (attempt.targets.index(who) < spare)
    if number and outcome.damage:
        parts = [p._replace(dice=p.dice.times(number)) for p in read_damage(outcome.damage)]
        play.log(f"{counted(number, 'missile')} at {play.called(who)}", "dim")
        deal(play, attempt, who, ask_damage(play, attempt, lambda _: parts))


def widen_bless(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    for effect in play.detach(who, lambda each: each.name == BLESS and bool(each.sustained)):
        feet = (effect.value or 0) + (outcome.value or 0)
        play.attach(who, effect.but(value=feet))
        play.log(f"{effect.log_prefix}{play.ability(who, BLESS)} now reaches {feet} feet")


def block_with_shield(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
    if attempt.shot is None:
        raise Refusal(f"{attempt.action.name} is offered when damage comes in")
    attempt.shot.cancelled += play[who].value(SHIELD)
    play.end_effects(who, lambda effect: effect.name == SHIELD)
