"""Rounds and turns: the Starship Phase, and then each creature."""

from tacship.core.turns import advance, open_round, require_unended
from tacship.rules.void.mechanics import starship_phase
from tacship.rules.void.mechanics.damage import death_save
from tacship.rules.void.mechanics.fires_and_breaches import burn
from tacship.rules.void.mechanics.initiative import CREATURES
from tacship.rules.void.mechanics.movement import drift
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.effects import DYING


def next_turn(play: VoidPlay) -> None:
    require_unended(play.fight)
    if not CREATURES.roll_the_rest(play):
        return
    if not (play.fight.underway and _pass_turn(play)):
        if play.fight.round:
            play.count_down(None, "end")
            for unit in play.everyone():
                if "surprised" in unit.effect_names:
                    play.detach(unit.id, lambda e: e.name == "surprised" and e.ends is None)
        open_round(play, VoidPlay.count_down)
        starship_phase.begin(play)
        _pass_turn(play)


def _pass_turn(play: VoidPlay) -> bool:
    """Go on to whoever is next in this round. Say whether there was anyone."""
    leaving_phase, ending = play.fight.in_phase, play.fight.order.active
    if leaving_phase and starship_phase.next_ship(play):
        return True
    if ending is not None:
        play.count_down(ending, "end")
    play.forget_turn()
    if leaving_phase:
        # Those whose crew rolls as one have no turn of their own to burn, drift or die in.
        for unit in play.everyone():
            if unit.is_creature and unit.idle and not unit.out:
                _start_turn(play, unit.id)
    who = advance(play, VoidPlay.count_down)
    if who is not None:
        play.log(f"{play.called(who)}'s turn", "turn")
        play.count_down(who, "start")
        _start_turn(play, who)
    return who is not None


def _start_turn(play: VoidPlay, who: str) -> None:
    """What happens to someone as their turn starts."""
    unit = play[who]
    if unit.spent or unit.walked or unit.dashes:
        play.change(who, spent=(), walked=0, dashes=0)
    if not unit.is_creature:
        return
    if unit.has(DYING):
        death_save(play, who)
    if not play[who].out and unit.square in play.fight.vessel(unit).fires:
        burn(play, who)
    if not play[who].out:
        drift(play, who)
