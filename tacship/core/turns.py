"""Starting a round and passing the turn down the initiative order."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from tacship.core.commands.play import P
from tacship.core.commands.targets import Fits
from tacship.core.errors import Refusal
from tacship.core.state.effects import Edge
from tacship.core.state.fight import C, Combatant, Fight, HasCombatants
from tacship.core.state.turn_order import Slot

#: Counts effects down at the start or the end of someone's turn.
Tick = Callable[[P, str | None, Edge], None]
_has_turns: Fits[Combatant] = attrgetter("has_turns")


def unplaced(fight: Fight) -> list[Combatant]:
    """Return those who take turns but have no place in the order yet."""
    placed = fight.order.slots_by_id
    others = [unit for who, unit in fight.combatants.items() if who not in placed]
    return [unit for unit in others if unit.takes_turns and not unit.out]


def in_order(
    fight: HasCombatants[C], slots: Iterable[Slot], fits: Fits[C] = _has_turns
) -> Iterator[C]:
    units = (fight.combatants.get(slot.who) for slot in slots)
    return (unit for unit in units if unit and fits(unit))


def require_unended(fight: Fight) -> None:
    if fight.outcome:
        raise Refusal("The fight has ended. Undo takes that back")


def open_round(play: P, tick: Tick[P]) -> None:
    """Start the next round, and count down the effects timed by anyone who is not in the order."""
    play.update(order=play.fight.order.new_round())
    play.log(f"Round {play.fight.round}", "round")
    timers = {who for unit in play.everyone() for who, _ in unit.timers if who}
    for who in sorted(timers.difference(play.fight.order.slots_by_id)):
        tick(play, who, "start")
        tick(play, who, "end")
    # Before anyone's turn, so that those who arrive now can be the first to act.
    play.follow_goals(play)


def advance(play: P, tick: Tick[P]) -> str | None:
    """Pass the turn on, and return who has it, or None at the end of the round.

    Effects timed by the turns of those who have left still count down as their places go by.
    """
    while True:
        play.update(order=play.fight.order.advance())
        active = play.fight.order.active
        if active is None or (active in play.fight.combatants and play[active].has_turns):
            return active
        tick(play, active, "start")
        tick(play, active, "end")
