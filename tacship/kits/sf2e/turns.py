"""The start and end of a turn: regaining actions, persistent damage, and frightened fading."""

from functools import partial

from tacship.core.names import counted
from tacship.core.state.effects import Effect
from tacship.core.state.fight import F
from tacship.core.state.statistics import Stat
from tacship.kits.sf2e.checks import FLAT, check
from tacship.kits.sf2e.content import ExtraAction, PersistentDamage
from tacship.kits.sf2e.damage import DamageEvent, harm
from tacship.kits.sf2e.flat_checks import flat_check_odds, glitch_as_turn_starts
from tacship.kits.sf2e.play import PERSISTENT, C, Sf2ePlay, label

ACTIONS = 3
PERSISTENT_DC = Stat(15)


def regain_actions(play: Sf2ePlay[F, C], who: str) -> None:
    """Give it a turn's actions and its reaction, allowing for quickened, slowed and stunned."""
    # This comes first, since it may stun.
    glitch_as_turn_starts(play, who)
    unit = play[who]
    actions = ACTIONS + unit.has("quickened") if unit.takes_turns else 0
    stunned = min(unit.value("stunned"), actions)
    lost = min(max(stunned, unit.value("slowed")), actions)
    if stunned:
        play.lower_value(who, "stunned", stunned)
    if lost:
        play.log(f"{play.called(who)} loses {counted(lost, 'action')}", "warning")
    # Of the actions that it loses, the limited one goes first.
    limit = () if lost else _limit_of_quickened(unit)
    if (unit.actions, unit.quickened_for, unit.reaction) != (actions - lost, limit, True):
        play.change(who, actions=actions - lost, quickened_for=limit, reaction=True)


def _limit_of_quickened(unit: C) -> tuple[str, ...]:
    """Return the keys of what its extra action can be, or nothing if there is no limit."""
    keys: list[str] = []
    for effect in unit.effects:
        if isinstance(effect.payload, ExtraAction):
            keys += effect.payload.only
        elif effect.name == "quickened":
            return ()
    return tuple(dict.fromkeys(keys))


def end_of_turn(play: Sf2ePlay[F, C], who: str) -> None:
    take_persistent_damage(play, who)
    if not play[who].out:
        play.ease(who, "frightened", 1)


def take_persistent_damage(play: Sf2ePlay[F, C], who: str, dc: Stat = PERSISTENT_DC) -> None:
    """Deal all persistent damage as one event, with a flat check for each type."""
    if PERSISTENT not in play[who].effect_names:
        return
    event = DamageEvent(who)
    for effect in play[who].effects:
        part = effect.payload
        if not isinstance(part, PersistentDamage) or play[who].out:
            continue
        deal_persistent_damage(play, event, who, part)
        if not play[who].out:
            check_persistent_damage(play, who, effect, dc)


def deal_persistent_damage(
    play: Sf2ePlay[F, C], event: DamageEvent, who: str, part: PersistentDamage
) -> None:
    amount = part.dice.bonus
    if part.dice.groups:
        amount, final = play.amount(
            f"{play.called(who)}: {part}", part.dice, side=play[who].side, by=who
        )
        amount = amount if final else max(amount, 1)
    harm(play, event, [(amount, part.type)])


def check_persistent_damage(
    play: Sf2ePlay[F, C], who: str, effect: Effect, dc: Stat = PERSISTENT_DC
) -> None:
    """Make the flat check that ends one type of persistent damage."""
    cause = f"{play.called(who)}: {label(effect)}"
    roll = check(play, cause, who, FLAT, dc, odds=partial(flat_check_odds, dc.total or 0))
    result = "success" if roll.passed else "failure"
    play.log(f"{cause}, flat check{roll.worded(play, who, who)}: {result}", "dim")
    if roll.passed:
        play.end_effects(who, effect.__eq__)
