"""Saying in a few words why a step of a turn is worth taking."""

from collections import defaultdict
from collections.abc import Mapping

from tacship.copilot.chooser.weighing import Price, worth
from tacship.core.commands.prospects import (
    DAMAGE,
    HEALING,
    PROTECTION,
    TICK,
    Consequence,
    Consequences,
    Prospect,
    Situation,
    Term,
)
from tacship.core.state.fight import Fight

#: A second reason is given if it is worth at least this share of the first.
_WORTH_SAYING = 0.2


def for_action(
    fight: Fight,
    situation: Situation,
    prospect: Prospect,
    likely: Consequences,
    prices: Mapping[Term, Price],
) -> str:
    """Name the one or two best things that it does. It is empty for a plain move."""
    gains: dict[str, float] = defaultdict(float)
    damage = [each for each in likely if each.kind == DAMAGE and prices[each[:2]].each > 0]
    for each in likely:
        value = worth([each], prices)
        if value > 0:
            words = _damage(damage) if each in damage else _words(fight, situation, each)
            gains[words] += value
    gains.pop("", None)
    ranked = sorted(gains, key=lambda words: -gains[words])
    said = [words for words in ranked[:2] if gains[words] >= _WORTH_SAYING * gains[ranked[0]]]
    return ", ".join(said) or ("sets up its attacks" if prospect.sets_up else "")


def _damage(dealt: list[Consequence]) -> str:
    if words := next((each.words for each in dealt if each.words), ""):
        return words
    victims, total = len({each.who for each in dealt}), sum(each.amount for each in dealt)
    # No figure: this one rests on guesses at the foe's defences, and the preview's does not.
    amount = "deals damage" if total >= 0.95 else "a chance of a hit"
    return f"{amount} to {victims} foes" if victims > 1 else amount


def _words(fight: Fight, situation: Situation, consequence: Consequence) -> str:
    kind, who, amount, words = consequence
    if words:
        return words
    if kind == TICK:
        clock = fight.clocks.get(who)
        return f"{'advances' if amount > 0 else 'holds back'} {clock.name if clock else 'a clock'}"
    whose = "" if who == situation.body else f" for {fight[who].name}"
    if kind == HEALING:
        return f"regains {fight[who].pool_name}{whose}"
    return f"restores shields{whose}" if kind == PROTECTION else ""


def for_move(here: Consequences, there: Consequences, prices: Mapping[Term, Price]) -> str:
    """Name the greatest gain from ending the turn there and not here."""
    gains: dict[str, float] = defaultdict(float)
    for sign, outlook in ((-1, here), (1, there)):
        for each in outlook:
            gains[each.words] += sign * worth([each], prices)
    best = max(gains, key=gains.__getitem__, default="")
    return best if best and gains[best] > 0 else "for a better attack"
