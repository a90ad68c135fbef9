"""Temporary Hit Points. They are an effect, so that they can run out like any other."""

from tacship.core.commands.play import AnyPlay
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect, Ending
from tacship.core.state.fight import PARTY, TEMP_HP
from tacship.core.views.condition_wording import effect_terms


def give_temp_hp(play: AnyPlay, who: str, amount: int, ends: Ending | None = None) -> None:
    """Give temporary Hit Points. They do not add up: the larger amount stays, with its duration."""
    unit = play[who]
    secret = unit.side != PARTY
    effect = Effect(name=TEMP_HP, value=amount, ends=ends, secret=secret)
    subject = effect.log_prefix + play.called(who)
    if amount < unit.temp_hp:
        play.log(f"{subject} keeps its {unit.temp_hp} temporary HP: they do not add up", "warning")
    elif amount:
        play.detach(who, lambda old: old.name == TEMP_HP)
        play.attach(who, effect)
        terms = effect_terms(play.fight, effect, play.called)
        play.log(f"{subject} has {amount} temporary HP{terms}", "good")


def remove_temp_hp(play: AnyPlay, who: str) -> None:
    play.detach(who, lambda effect: effect.name == TEMP_HP)
    prefix = "" if play[who].side == PARTY else GM_ONLY
    play.log(f"{prefix}{play.called(who)} has no temporary HP")


def spend_temp_hp(play: AnyPlay, who: str, amount: int) -> None:
    for effect in play.detach(who, lambda each: each.name == TEMP_HP):
        if (effect.value or 0) > amount:
            play.attach(who, effect.but(value=(effect.value or 0) - amount))
