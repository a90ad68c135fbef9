"""Rounds and turns: what happens as each starts and ends."""

from tacship.core.errors import Refusal
from tacship.core.turns import open_round
from tacship.kits.d20.rounds import Rounds
from tacship.kits.sf2e import breath
from tacship.kits.sf2e.conditions import helpless
from tacship.kits.sf2e.dying import recovery_check
from tacship.kits.sf2e.flat_checks import glitch_as_turn_starts
from tacship.kits.sf2e.restrictions import barred_by
from tacship.kits.sf2e.sustaining import remind_to_sustain
from tacship.kits.sf2e.turns import end_of_turn, regain_actions
from tacship.rules.tactical.mechanics.confusion import name_random_victim
from tacship.rules.tactical.mechanics.events import TurnReached
from tacship.rules.tactical.mechanics.floating import drift
from tacship.rules.tactical.mechanics.initiative import INITIATIVE
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.statistics import sensor_range
from tacship.rules.tactical.mechanics.vitality import regain_vitality
from tacship.rules.tactical.state.fight import NEW_TURN, TacticalFight, Turn, Unit


def _forget_turn(play: TacticalPlay) -> None:
    if play.fight.turn is not NEW_TURN:
        play.update(turn=NEW_TURN)


def _without_turns(play: TacticalPlay) -> list[str]:
    """Return those who take no turns. Their start and end of turn come with the round's."""
    return [unit.id for unit in play.everyone() if not (unit.takes_turns or unit.out)]


def _start_round(play: TacticalPlay) -> None:
    open_round(play, TacticalPlay.expire)
    for who in _without_turns(play):
        if not play[who].reaction:
            play.change(who, reaction=True)
        glitch_as_turn_starts(play, who)
        if play[who].is_ship:
            play.announce(TurnReached(who, "start"))


def _end_round(play: TacticalPlay) -> None:
    play.expire(None, "end")
    for who in _without_turns(play):
        # A mine may be spent by what happens to someone earlier in the list.
        if who in play.fight.combatants:
            _upkeep(play, who)


def _start_turn(play: TacticalPlay, who: str) -> None:
    play.log(f"{play.called(who)}'s turn", "turn")
    if play.fight.delays.get(who) == play.fight.round:
        play.update(turn=Turn(resumed=True))
        return
    play.expire(who, "start")
    unit = play[who]
    regain_actions(play, who)
    name_random_victim(play, who)
    regain_vitality(play, who)
    remind_to_sustain(play, who)
    if unit.kind != "ship":
        play.announce(TurnReached(who, "start"))
    if unit.dying_value and play[who].dying_value:
        play.update(turn=Turn(check_owed=True))
    else:
        _forget_turn(play)


def _end_turn(play: TacticalPlay) -> None:
    who, turn = play.fight.order.active, play.fight.turn
    if who is None:
        return
    if turn.check_owed and play[who].dying_value:
        recovery_check(play, who)
        play.update(turn=play.fight.turn.but(check_owed=False))
    play.expire(who, "end")
    if play[who].takes_turns and not turn.resumed:
        _upkeep(play, who)
    if play[who].kind == "npc":
        _note_contact(play, play[who])


def _note_contact(play: TacticalPlay, ship: Unit) -> None:
    """Remember where its nearest foe is, so that it knows where to look if it loses sight."""
    here, sensors = ship.zone or 0, sensor_range(play.fight, ship)
    foes = (u for u in play.fight.present() if u.side != ship.side and u.is_ship and not u.hidden)
    zone = min((foe.zone or 0 for foe in foes), key=lambda each: abs(each - here), default=None)
    if zone is None or zone == ship.last_contact:
        return
    if sensors is None or abs(zone - here) <= sensors:
        play.change(ship.id, last_contact=zone)


def _upkeep(play: TacticalPlay, who: str) -> None:
    end_of_turn(play, who)
    if play[who].effects and play[who].is_creature and not play[who].out:
        drift(play, who)
        breath.end_of_turn(play, who)
    if not play[who].out:
        play.announce(TurnReached(who, "end"))


ROUNDS = Rounds(
    INITIATIVE, TacticalPlay.expire, _start_round, _start_turn, _end_turn, _end_round, _forget_turn
)


def cannot_delay(fight: TacticalFight, who: str) -> str | None:
    """Return why the active combatant cannot Delay, or None if it can."""
    unit = fight[who]
    if state := helpless(fight, unit) or barred_by(fight, unit, ("delay",)):
        return f"{unit.name} is {state}"
    return f"{unit.name} has already acted" if fight.turn.taken else None


def delay(play: TacticalPlay, who: str) -> None:
    """Take the Delay action. Whatever would happen at the end of the turn happens at once."""
    if who != play.fight.order.active or not play.fight.underway:
        raise Refusal("Only the active combatant can Delay")
    play.forbid(cannot_delay(play.fight, who))
    play.log(f"{play.called(who)} Delays")
    _end_turn(play)
    fight = play.fight
    play.update(order=fight.order.delay(who), delays={**fight.delays, who: fight.round})
    ROUNDS.pass_turn(play)
