"""The flat checks that conditions call for, glitching's among them."""

from functools import partial

from tacship.core.state.effects import Effect
from tacship.core.state.fight import F
from tacship.core.state.statistics import Stat
from tacship.kits.sf2e.checks import FLAT, Degree, check
from tacship.kits.sf2e.play import C, Sf2ePlay

GLITCHING = "glitching"
#: A mechanic's mod, under which an item glitches by 1 less.
GLITCHING_MOD = "glitching mod"
_CONFUSION_DC = 11


def chance_of_flat_check(dc: int) -> float:
    return max(21 - dc, 0) / 20


def flat_check_odds(dc: int) -> str:
    """Word the odds of a flat check on which a critical result is no different."""
    return f"{chance_of_flat_check(dc):.0%} success"


def passes_flat_check(
    play: Sf2ePlay[F, C], label: str, who: str, dc: int, results: tuple[str, str]
) -> bool:
    """Make a flat check and log it. `results` has the log's words for passing and for failing."""
    roll = check(play, label, who, FLAT, Stat(dc), odds=partial(flat_check_odds, dc))
    passed = roll.passed if roll.total is None else roll.total >= dc
    result = results[0] if passed else results[1]
    play.log(f"{label}, flat check{roll.worded(play, who, who)}: {result}")
    return passed


def check_confusion(play: Sf2ePlay[F, C], who: str) -> None:
    """Give a confused combatant that has taken damage its chance to come to its senses."""
    if play[who].has("confused") and not play[who].out:
        label = f"{play.called(who)}: confused"
        if passes_flat_check(play, label, who, _CONFUSION_DC, ("success", "failure")):
            play.end_effects(who, lambda effect: effect.name == "confused")


def glitch_value(unit: C, part: str | None = None) -> int:
    """Return how badly it is glitching, or one of its items or stations is."""
    if GLITCHING not in unit.effect_names:
        return 0
    values = (e.value or 1 for e in unit.effects if e.name == GLITCHING and e.part == part)
    eased = part is not None and unit.has(GLITCHING_MOD, part)
    return max(max(values, default=0) - eased, 0)


def glitch_dc(value: int) -> Stat:
    return Stat(5 + value)


def with_glitch_penalty(effect: Effect, value: int) -> Effect:
    return effect.but(bonus={"checks": -value, "dcs": -value}, bonus_type="item")


def glitch_check(
    play: Sf2ePlay[F, C], label: str, roller: str, holder: str, part: str | None = None
) -> Degree:
    """Make the flat check for glitching, and lower the value on a critical success."""
    value = glitch_value(play[holder], part)
    label = f"{label} {GLITCHING} {value}"
    roll = check(play, label, roller, FLAT, glitch_dc(value))
    play.log(f"{label}, flat check{roll.worded(play, roller, roller)}: {roll.degree}")
    if roll.degree is Degree.CRITICAL_SUCCESS:
        play.lower_value(holder, GLITCHING, 1, part)
        left = glitch_value(play[holder], part)
        play.log(f"{label} {f'falls to {left}' if left else 'ends'}", "dim")
    return roll.degree


def glitch_as_turn_starts(play: Sf2ePlay[F, C], who: str) -> None:
    """Make a glitching combatant's check. A failure's penalty lasts until the next one."""
    if not play[who].has(GLITCHING) or play[who].out:
        return
    degree = glitch_check(play, f"{play.called(who)}:", who, who)
    value = glitch_value(play[who])
    for effect in play.detach(who, lambda each: each.name == GLITCHING and each.part is None):
        failed = degree <= Degree.FAILURE
        play.attach(who, with_glitch_penalty(effect, value) if failed else effect.but(bonus={}))
    if degree <= Degree.FAILURE:
        play.log(f"{play.called(who)} takes -{value} to all checks and DCs", "warning")
    # Stunned would never wear off something that has no turns to lose.
    if degree is Degree.CRITICAL_FAILURE and play[who].takes_turns:
        play.give(who, Effect(name="stunned", value=1))
