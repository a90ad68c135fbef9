"""The start and end of a turn: regaining actions, persistent damage, and frightened fading."""

from tacship.core.names import counted
from tacship.core.state.fight import F
from tacship.core.state.statistics import Stat
from tacship.kits.sf2e.checks import FLAT, check
from tacship.kits.sf2e.content import PersistentDamage
from tacship.kits.sf2e.damage import DamageEvent, harm
from tacship.kits.sf2e.play import C, Sf2ePlay, label

ACTIONS = 3
_PERSISTENT_DC = Stat(15)


def regain_actions(play: Sf2ePlay[F, C], who: str) -> None:
    """Give it a turn's actions and its reaction, allowing for quickened, slowed and stunned."""
    unit = play[who]
    actions = ACTIONS + unit.has("quickened") if unit.takes_turns else 0
    stunned = min(unit.value("stunned"), actions)
    lost = min(max(stunned, unit.value("slowed")), actions)
    if stunned:
        play.lower_value(who, "stunned", stunned)
    if lost:
        play.log(f"{play.called(who)} loses {counted(lost, 'action')}", "warning")
    play.change(who, actions=actions - lost, reaction=True)


def end_of_turn(play: Sf2ePlay[F, C], who: str) -> None:
    _take_persistent_damage(play, who)
    if play[who].has("frightened") and not play[who].out:
        play.lower_value(who, "frightened", 1)
        left = play[who].value("frightened")
        play.log(f"{play.called(who)}: frightened {left or 'ends'}", "dim")


def _take_persistent_damage(play: Sf2ePlay[F, C], who: str) -> None:
    """Deal all persistent damage as one event, with a flat check for each type."""
    event = DamageEvent(who)
    for effect in play[who].effects:
        part = effect.payload
        if not isinstance(part, PersistentDamage) or play[who].out:
            continue
        cause = f"{play.called(who)}: {label(effect)}"
        amount = part.dice.bonus
        if part.dice.groups:
            amount, final = play.amount(cause, part.dice, side=play[who].side)
            amount = amount if final else max(amount, 1)
        harm(play, event, [(amount, part.type)])
        if not play[who].out:
            roll = check(play, cause, who, FLAT, _PERSISTENT_DC)
            play.log(f"{cause}, flat check{roll.worded(play, who, who)}", "dim")
            if roll.passed:
                play.end_effects(who, effect.__eq__)
