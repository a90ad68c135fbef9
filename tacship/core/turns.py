"""Who is in the turn order, and passing the turn down it."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from tacship.core.commands.play import C, P
from tacship.core.commands.targets import Fits
from tacship.core.errors import Refusal
from tacship.core.state.effects import Edge
from tacship.core.state.fight import Combatant, Fight, HasCombatants
from tacship.core.state.turn_order import Slot

#: Counts effects down at an edge of someone's turn.
Tick = Callable[[P, str | None, Edge], None]
_has_turns: Fits[Combatant] = attrgetter("has_turns")


def unplaced(fight: Fight) -> list[Combatant]:
    """Those who should be in the order and are not yet."""
    placed = {slot.who for slot in fight.order.slots}
    return [unit for unit in fight.present() if unit.takes_turns and unit.id not in placed]


def in_order(
    fight: HasCombatants[C], slots: Iterable[Slot], fits: Fits[C] = _has_turns
) -> Iterator[C]:
    units = (fight.combatants.get(slot.who) for slot in slots)
    return (unit for unit in units if unit and fits(unit))


def require_unended(fight: Fight) -> None:
    if fight.outcome:
        raise Refusal("The fight has ended. Undo takes that back")


def open_round(play: P, tick: Tick[P]) -> None:
    """Whoever left before they had an initiative has their timed effects counted down here."""
    play.update(order=play.fight.order.new_round())
    play.log(f"Round {play.fight.round}", "round")
    clocks = {e.ends.who for unit in play.everyone() for e in unit.effects if e.ends and e.ends.who}
    for clock in sorted(clocks - {slot.who for slot in play.fight.order.slots}):
        tick(play, clock, "start")
        tick(play, clock, "end")


def advance(play: P, tick: Tick[P]) -> str | None:
    """Go on to whoever is next this round. Effects still end at the places of those gone."""
    while True:
        play.update(order=play.fight.order.advance())
        active = play.fight.order.active
        if active is None or (active in play.fight.combatants and play[active].has_turns):
            return active
        tick(play, active, "start")
        tick(play, active, "end")
