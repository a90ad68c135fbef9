"""Aid's reaction: offering it as an ally is about to roll, and the bonus that it gives."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tacship.core.commands.player_questions import seen_as
from tacship.core.commands.react_clauses import called_for
from tacship.core.commands.words import Word
from tacship.core.loading.content import Described
from tacship.core.secrets import GM_ONLY, redact
from tacship.core.state.effects import Modifier
from tacship.core.state.fight import F
from tacship.core.state.statistics import Stat
from tacship.kits.d20.rolls import is_d20_result, read_d20
from tacship.kits.sf2e.checks import Degree, check
from tacship.kits.sf2e.play import C, Sf2ePlay

#: By degree.
_BONUSES = (-1, 0, 1, 2)


class Helper(NamedTuple):
    """Someone who has prepared to Aid, and can react now."""

    actor: str
    #: The action that a `react` clause names.
    action: Described
    modifier: Stat
    dc: int
    #: What better training adds to a critical success.
    extra: int
    #: Spends the reaction and the preparation.
    spend: Callable[[], None]


def with_aid(
    play: Sf2ePlay[F, C], ally: str, what: str, modifier: Stat, helpers: Iterable[Helper]
) -> Stat:
    """Offer each helper's Aid as `ally` is about to roll `what`. Return the modifier with it."""
    bonuses, was_asked = [], False
    for helper in helpers:
        named, words = called_for(play, [helper])
        if named is None:
            occasion = (
                f"{seen_as(play, ally)} is about to roll {play.ability(ally, what, 'a check')}"
            )
            about = f"{helper.modifier.label} {redact(f'against DC {helper.dc}', 'check')}, for +1"
            about += ", or more on a critical success"
            option = f"{play[helper.actor].name}: Aid"
            if play.offer(occasion, [option], about, by=[helper.actor], subjects=[helper]) is None:
                continue
            was_asked = True
        with play.answers.given(words):
            bonuses.append(Modifier(_roll(play, helper, ally), "Aid", "circumstance"))
    change = modifier.plus(bonuses).bonus - modifier.bonus
    if not change:
        return modifier
    typed = play.answers.typed
    if was_asked and typed and _is_total(typed[0]):
        # A typed total is never adjusted, and this one was typed before the bonus was known.
        play.log(f"{GM_ONLY}{typed[0].text} was typed before the Aid, so it is asked again", "dim")
        typed.clear()
    return modifier.plus(bonuses)._replace(label=f"{modifier.label} (with {change:+} Aid)")


def _is_total(word: Word) -> bool:
    return is_d20_result(word) and word.text[0].isdecimal() and read_d20(word).total is not None


def _roll(play: Sf2ePlay[F, C], helper: Helper, ally: str) -> int:
    """Make a helper's check, and return the bonus."""
    helper.spend()
    label = f"{play.called(helper.actor)}: Aid ({play.called(ally)})"
    roll = check(play, label, helper.actor, helper.modifier, Stat(helper.dc))
    play.log(f"{label}{roll.worded(play, helper.actor, helper.actor)}: {roll.degree}")
    bonus = _BONUSES[roll.degree]
    if roll.degree is Degree.CRITICAL_SUCCESS:
        bonus += helper.extra
    if bonus:
        gain = f"{play.called(ally)}: {bonus:+} circumstance to this check"
        play.log(gain, "good" if bonus > 0 else "warning")
    return bonus
