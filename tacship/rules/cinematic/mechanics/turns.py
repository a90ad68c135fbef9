"""Rounds and turns: what happens as each starts and ends."""

from tacship.core.state.statistics import Stat
from tacship.core.turns import open_round
from tacship.kits.d20.rounds import Rounds
from tacship.kits.sf2e.dying import recovery_check
from tacship.kits.sf2e.turns import PERSISTENT_DC, regain_actions, take_persistent_damage
from tacship.kits.shields import restore_shields
from tacship.rules.cinematic.content import ENGINEER
from tacship.rules.cinematic.mechanics.play import CinematicPlay
from tacship.rules.cinematic.mechanics.seats import holders
from tacship.rules.cinematic.mechanics.statistics import INITIATIVE
from tacship.rules.cinematic.state.fight import SKIPPING

_ASSISTED_DC = Stat(10)


def _start_round(play: CinematicPlay) -> None:
    if not play.fight.round and not play.fight.crew() and play.fight.ship.sheet.ai is None:
        play.forbid("The ship has no crew: add each, as in add Ash role pilot")
    open_round(play, CinematicPlay.expire)
    play.update(roles_used=(), ai_used=False)
    for unit in play.everyone():
        if unit.role:
            play.change(unit.id, role=None, attacks=0)
        if unit.sheet.sp_per_round and unit.sp < (unit.sheet.sp or 0) and not unit.out:
            restore_shields(play, unit.id, unit.sheet.sp_per_round)


def _start_turn(play: CinematicPlay, who: str) -> None:
    play.log(f"{play.called(who)}'s turn", "turn")
    play.expire(who, "start")
    regain_actions(play, who)
    play.change(who, attacks=0)
    if play.detach(who, lambda effect: effect.name == SKIPPING):
        play.change(who, actions=0)
        play.log(f"{play.called(who)} skips its routine", "good")
    if play[who].dying_value:
        recovery_check(play, who)


def _end_turn(play: CinematicPlay) -> None:
    who = play.fight.order.active
    play.expire(who, "end")
    if who and who in play.fight.combatants and not play[who].out:
        if play[who].is_creature:
            take_persistent_damage(play, who)
        play.ease(who, "frightened", 1)


def _end_round(play: CinematicPlay) -> None:
    fight = play.fight
    for unit in fight.present():
        if not unit.is_creature:
            is_assisted = unit.id == fight.us and holders(fight, ENGINEER)
            take_persistent_damage(play, unit.id, _ASSISTED_DC if is_assisted else PERSISTENT_DC)
    play.ease(fight.us, "frightened", 1)
    play.expire(None, "end")


ROUNDS = Rounds(INITIATIVE, CinematicPlay.expire, _start_round, _start_turn, _end_turn, _end_round)
