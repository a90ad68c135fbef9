"""The moves of the untethered: floating after a push, and drifting as a turn ends."""

from itertools import takewhile

from tacship.kits.decks.drifting import Drift, announce_float, drifting, glide
from tacship.kits.decks.plan import FEET, feet_between
from tacship.kits.decks.views import LitSquare
from tacship.kits.grid.geometry import Square
from tacship.rules.tactical.mechanics.environment import UNTETHERED
from tacship.rules.tactical.mechanics.movement import go_along
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.routes import no_room
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def push_reach(fight: TacticalFight, unit: Unit) -> int:
    """Half its Speed, in whole squares."""
    return (speed(fight, unit) or 0) // 2 // FEET * FEET


def float_along(
    play: TacticalPlay, who: str, toward: Square, feet: int, how: str, *, forced: bool
) -> bool:
    """Float in a straight line, and drift on unless stopped. Say whether it moved at all."""
    unit = play[who]
    ship, bodies, start = play.fight.vessel(unit), no_room(play.fight, unit), unit.square or (0, 0)
    stations = {station.square for station in ship.stations if station.square}
    line, stop = glide(ship.deck, start, toward, feet // FEET, bodies, stations)
    if line and line[0] not in ship.deck.floor:
        # There are no squares outside the hull under these rules.
        line, stop = [], line[0]
    squares = list(takewhile(lambda at: feet_between(start, at) <= feet, line))
    if squares != line:
        stop = None
    gone = feet_between(start, squares[-1]) if squares else 0
    if play.fight.active and play.fight.vessel(play.fight.active).id == ship.id:
        play.lit.extend(map(LitSquare, squares))
    announce_float(play, who, how, squares, stop, bodies, drifting(toward, FEET), gone)
    if squares:
        go_along(play, who, squares, forced=forced)
    return bool(squares)


def drift(play: TacticalPlay, who: str) -> None:
    for effect in play[who].effects:
        if isinstance(effect.payload, Drift) and play[who].has(UNTETHERED):
            float_along(play, who, effect.payload.toward, FEET, "drifts", forced=True)
