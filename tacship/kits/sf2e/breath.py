"""Vacuum: holding one's breath, suffocating, and the damage of each minute unprotected."""

from collections.abc import Collection

from tacship.core.commands.answers import Mode
from tacship.core.dice.expressions import Dice
from tacship.core.errors import Refusal
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect
from tacship.core.state.fight import F
from tacship.core.state.statistics import Stat
from tacship.kits.sf2e import statistics
from tacship.kits.sf2e.checks import Degree, check
from tacship.kits.sf2e.creatures import Sf2eCombatant
from tacship.kits.sf2e.damage import DamageEvent, harm
from tacship.kits.sf2e.dying import knock_down
from tacship.kits.sf2e.play import C, Sf2ePlay

VACUUM, SEALED, SUFFOCATING = "vacuum", "sealed", "suffocating"
#: It has attacked or cast this turn, and so uses more breath.
_EXERTED = "exerted"
#: A creature holds its breath for this many rounds, plus its Constitution modifier.
_ROUNDS = 5
#: With no Constitution on file, it is asked for once this many rounds are used.
_ASK_AT = 4
_FIRST_DC, _DC_STEP, _TURNS_A_MINUTE = 20, 5, 10


def is_sealed(unit: Sf2eCombatant) -> bool:
    """Say whether a vacuum would do it no harm."""
    return unit.has(SEALED) or SEALED in unit.sheet.traits or "cosmic" in unit.sheet.traits


def can_seal(unit: Sf2eCombatant) -> bool:
    """Armor with the exposed trait gives no protection."""
    return not is_sealed(unit) and "exposed" not in unit.sheet.traits


def is_exposed(unit: Sf2eCombatant) -> bool:
    return unit.has(VACUUM) and not is_sealed(unit)


def is_holding_breath(unit: Sf2eCombatant) -> bool:
    needs_air = "no-breath" not in unit.sheet.traits
    return is_exposed(unit) and needs_air and not unit.has(SUFFOCATING)


def breath_left(unit: Sf2eCombatant) -> int | None:
    """In rounds. None if its Constitution is not on file."""
    con = unit.sheet.con
    return None if con is None else max(_ROUNDS + con - unit.breath_used, 0)


def breath_note(unit: Sf2eCombatant) -> str:
    left = breath_left(unit)
    return f"breath Con{_ROUNDS - unit.breath_used:+}" if left is None else f"breath {left}"


def use_breath(play: Sf2ePlay[F, C], who: str, rounds: int) -> None:
    if play[who].out or not is_holding_breath(play[who]):
        return
    play.change(who, breath_used=play[who].breath_used + rounds)
    if play[who].sheet.con is None and play.answers.decide:
        # The co-pilot takes it to be +0, rather than give up a forecast for want of it.
        play.change(who, sheet=play[who].sheet.but(con=0))
    if play[who].breath_used >= _ASK_AT and play[who].sheet.con is None:
        try:
            play.number(who, "con")
        except Refusal:
            if play.answers.mode not in (Mode.SCRIPT, Mode.REPLAY):
                raise
            # There is no one to ask, and refusing would stop the turns altogether.
            play.log(f"{GM_ONLY}{play[who].name} may be out of breath: set {who} con N", "warning")
            return
    if breath_left(play[who]) == 0:
        _start_suffocating(play, who)
    else:
        note = play.if_ours(who, breath_note(play[who]), "holds its breath")
        play.log(f"{play.called(who)}: {note}", "warning")


def takes_speech(traits: Collection[str]) -> bool:
    return "auditory" in traits or ("spell" in traits and "subtle" not in traits)


def spend_breath_on(play: Sf2ePlay[F, C], who: str, traits: Collection[str]) -> None:
    """Apply what an action costs one who holds their breath. Speech lets all of it out."""
    if not is_holding_breath(play[who]):
        return
    if takes_speech(traits):
        play.change(who, breath_used=play[who].breath_used + 1)
        _start_suffocating(play, who)
    elif ("attack" in traits or "spell" in traits) and who == play.fight.order.active:
        play.attach(who, Effect(name=_EXERTED))


def _start_suffocating(play: Sf2ePlay[F, C], who: str) -> None:
    play.set_value(who, SUFFOCATING, 1)
    knock_down(play, who)
    play.log(f"{play.called(who)} is out of breath: unconscious, and suffocating", "danger")


def catch_breath(play: Sf2ePlay[F, C], who: str) -> None:
    """Start afresh, for one who is no longer exposed."""
    play.change(who, breath_used=0, turns_exposed=0)
    if play.detach(who, lambda effect: effect.name == SUFFOCATING):
        play.log(f"{play.called(who)} can breathe again", "good")


def end_of_turn(play: Sf2ePlay[F, C], who: str) -> None:
    exerted = play.detach(who, lambda effect: effect.name == _EXERTED)
    if play[who].has(SUFFOCATING):
        _save_against_suffocation(play, who)
    else:
        use_breath(play, who, 2 if exerted else 1)
    if play[who].out or not is_exposed(play[who]):
        return
    play.change(who, turns_exposed=play[who].turns_exposed + 1)
    if play[who].turns_exposed % _TURNS_A_MINUTE == 0:
        _hurt(play, who, "a minute in vacuum", Dice(((1, 6),)), "bludgeoning")


def _save_against_suffocation(play: Sf2ePlay[F, C], who: str) -> None:
    """The condition's value counts the saves, each harder and more harmful than the last."""
    number, label = play[who].value(SUFFOCATING), f"{play.called(who)}: suffocation"
    modifier = statistics.check_modifier(play.fight, play[who], "fortitude")
    dc = Stat(_FIRST_DC + _DC_STEP * (number - 1))
    roll = check(play, label, who, modifier, dc, offers_reroll=True, decides_amounts=True)
    play.log(f"{label}{roll.worded(play, who, who)}: {roll.degree}")
    play.set_value(who, SUFFOCATING, number + 1)
    if roll.degree is Degree.CRITICAL_FAILURE:
        play.take_out(who, "dead")
    elif roll.degree is Degree.FAILURE:
        _hurt(play, who, "suffocation", Dice(((number, 10),)), "")


def _hurt(play: Sf2ePlay[F, C], who: str, cause: str, dice: Dice, kind: str) -> None:
    amount, _ = play.amount(f"{play.called(who)}: {cause}", dice, side=play[who].side, by=who)
    harm(play, DamageEvent(who), [(amount, kind)])
