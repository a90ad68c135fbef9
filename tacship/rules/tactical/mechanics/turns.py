"""Rounds and turns: what happens as each starts and ends."""

from tacship.core.errors import Refusal
from tacship.core.names import counted
from tacship.core.state.effects import Edge
from tacship.core.state.statistics import Stat
from tacship.core.turns import advance, open_round, require_unended
from tacship.kits.sf2e.checks import FLAT, check
from tacship.kits.sf2e.persistent_damage import PersistentDamage
from tacship.rules.tactical.mechanics import effects
from tacship.rules.tactical.mechanics.conditions import helpless
from tacship.rules.tactical.mechanics.damage import DamageEvent, harm
from tacship.rules.tactical.mechanics.events import (
    TurnReached,
)
from tacship.rules.tactical.mechanics.initiative import INITIATIVE
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.zero_hp import in_peril, survival_check
from tacship.rules.tactical.state.fight import Turn

ACTIONS = 3
_PERSISTENT_DC = Stat(15)


def next_turn(play: TacticalPlay) -> None:
    require_unended(play.fight)
    if not INITIATIVE.roll_the_rest(play):
        return
    if play.fight.underway:
        _end_turn(play)
    else:
        _start_round(play)
    pass_turn(play)


def pass_turn(play: TacticalPlay) -> None:
    """Go on to whoever is next, in this round or the one after."""
    play.update(turn=Turn())
    who = advance(play, _tick)
    if who is None:
        _end_round(play)
        _start_round(play)
        who = advance(play, _tick)
    if who is not None:
        _start_turn(play, who)


def skip_turn(play: TacticalPlay) -> None:
    """End the turn of someone who has just been removed."""
    _tick(play, play.fight.order.active, "end")
    pass_turn(play)


def _tick(play: TacticalPlay, clock: str | None, edge: Edge) -> None:
    for holder, effect in play.tick(clock, edge):
        if not play[holder].out:
            effects.announce_end(play, holder, effect)


def _turnless(play: TacticalPlay) -> list[str]:
    """Those whose upkeep comes once a round, since they have no turn for it."""
    return [unit.id for unit in play.fight.present() if not unit.takes_turns]


def _start_round(play: TacticalPlay) -> None:
    open_round(play, _tick)
    for who in _turnless(play):
        if not play[who].reaction:
            play.change(who, reaction=True)
        if play[who].is_ship:
            play.announce(TurnReached(who, "start"))


def _end_round(play: TacticalPlay) -> None:
    _tick(play, None, "end")
    for who in _turnless(play):
        # A mine may be spent by what happens to someone earlier in the list.
        if who in play.fight.combatants:
            _upkeep(play, who)


def _start_turn(play: TacticalPlay, who: str) -> None:
    play.log(f"{play.called(who)}'s turn", "turn")
    if play.fight.delays.get(who) == play.fight.round:
        play.update(turn=Turn(resumed=True))
        return
    _tick(play, who, "start")
    unit = play[who]
    actions = ACTIONS + unit.has("quickened") if unit.takes_turns else 0
    stunned = min(unit.value("stunned"), actions)
    lost = min(max(stunned, unit.value("slowed")), actions)
    if stunned:
        effects.lower(play, who, "stunned", stunned)
    if lost:
        play.log(f"{play.called(who)} loses {counted(lost, 'action')}", "warning")
    play.change(who, actions=actions - lost, reaction=True)
    if unit.kind != "ship":
        play.announce(TurnReached(who, "start"))
    play.update(turn=Turn(check_owed=in_peril(play[who]) > 0 and in_peril(unit) > 0))


def _end_turn(play: TacticalPlay) -> None:
    who, turn = play.fight.order.active, play.fight.turn
    if who is None:
        return
    if turn.check_owed and in_peril(play[who]):
        survival_check(play, who)
    _tick(play, who, "end")
    if play[who].takes_turns and not turn.resumed:
        _upkeep(play, who)


def _take_persistent_damage(play: TacticalPlay, who: str) -> None:
    """All of it is one event, though each type has a flat check of its own."""
    event = DamageEvent(who)
    for effect in play[who].effects:
        part = effect.payload
        if not isinstance(part, PersistentDamage) or play[who].out:
            continue
        label = f"{play.called(who)}: {effects.label(effect)}"
        amount = part.dice.bonus
        if part.dice.groups:
            amount, final = play.amount(label, part.dice)
            amount = amount if final else max(amount, 1)
        harm(play, event, [(amount, part.type)])
        if not play[who].out:
            roll = check(play, label, who, FLAT, _PERSISTENT_DC)
            play.log(f"{label}, flat check{roll.worded(play, who, who)}", "dim")
            if roll.passed:
                effects.end(play, who, effect.__eq__)


def _upkeep(play: TacticalPlay, who: str) -> None:
    _take_persistent_damage(play, who)
    if play[who].out:
        return
    if play[who].has("frightened"):
        effects.lower(play, who, "frightened", 1)
        left = play[who].value("frightened")
        play.log(f"{play.called(who)}: frightened {left or 'ends'}", "dim")
    play.announce(TurnReached(who, "end"))


def delay(play: TacticalPlay, who: str) -> None:
    """Whatever would happen as the turn ends happens at once."""
    unit = play[who]
    if who != play.fight.order.active or not play.fight.underway:
        raise Refusal("Only the active combatant can Delay")
    state = helpless(play.fight, unit)
    play.forbid(state and f"{unit.name} is {state}")
    play.forbid(f"{unit.name} has already acted" if play.fight.turn.taken else None)
    play.log(f"{play.called(who)} Delays")
    _end_turn(play)
    play.update(
        order=play.fight.order.delay(who), delays={**play.fight.delays, who: play.fight.round}
    )
    pass_turn(play)


def resume(play: TacticalPlay, who: str) -> None:
    slot = play.fight.order.slot(who)
    if slot is None or slot.delayed_in is None or play.fight.active is None:
        raise Refusal(f"{play[who].name} is not delaying")
    play.update(order=play.fight.order.resume(who))
    play.log(f"{play.called(who)} returns to the order, and acts next")
