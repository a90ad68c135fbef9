"""Where a creature walks to: into reach of a foe, round to its flank, or away."""

from collections.abc import Callable, Iterator
from functools import partial

from tacship.core.commands.options import Pick
from tacship.kits.decks.copilot import walks
from tacship.kits.decks.plan import feet_between
from tacship.kits.decks.spaces import feet_apart, has_line_of_effect, space_on
from tacship.kits.grid.geometry import Square
from tacship.rules.tactical.mechanics.environment import UNTETHERED
from tacship.rules.tactical.mechanics.floating import push_reach
from tacship.rules.tactical.mechanics.grid import is_flanked, is_within_reach, strike_reach
from tacship.rules.tactical.mechanics.routes import actions_so_far, no_room, pace, route
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.state.fight import TacticalFight, Unit

Suits = Callable[[Square], bool]


def walk(fight: TacticalFight, unit: Unit, suits: Suits) -> Iterator[Pick]:
    """Go as far as it can toward the nearest square that suits."""
    find, taken = partial(route, fight, unit), no_room(fight, unit)
    if unit.has(UNTETHERED):
        steps = walks(unit.id, find, suits, push_reach(fight, unit), taken)
        return (Pick(unit.id, "push-off", choices={"to": each.choices["place"]}) for each in steps)
    return walks(unit.id, find, suits, (speed(fight, unit) or 0) * unit.actions, taken)


def _stride(fight: TacticalFight, unit: Unit, suits: Suits) -> Iterator[Pick]:
    """Go to the nearest square that suits, but only if one Stride gets there."""
    feet, taken, start = pace(fight, unit), no_room(fight, unit), unit.square or (0, 0)
    deck = fight.vessel(unit).deck
    near = (at for at in deck.floor if at not in taken and feet_between(start, at) <= feet)
    goals = frozenset(filter(suits, near))
    way = route(fight, unit, goals.__contains__) if goals and feet else None
    if way and way.squares and actions_so_far(deck, way, feet)[-1] == 1:
        yield from walk(fight, unit, goals.__contains__)


def _within(fight: TacticalFight, unit: Unit, targets: list[Unit], feet: int) -> Suits:
    """Return a test for the squares from which one of the targets is within so many feet."""
    deck, spaces = fight.vessel(unit).deck, [fight.space(target) for target in targets]

    def is_in_reach(square: Square) -> bool:
        here = space_on(deck, square, unit.across)
        near = (there for there in spaces if feet_apart(here, there) <= feet)
        return any(has_line_of_effect(deck, here, there) for there in near)

    return is_in_reach


def approach(fight: TacticalFight, unit: Unit, targets: list[Unit], feet: int) -> Iterator[Pick]:
    """Get within `feet` of whichever target is the shortest walk away."""
    return walk(fight, unit, _within(fight, unit, targets, feet))


def stride_within(fight: TacticalFight, unit: Unit, target: Unit, feet: int) -> Iterator[Pick]:
    return _stride(fight, unit, _within(fight, unit, [target], feet))


def stride_to_flank(fight: TacticalFight, unit: Unit, targets: list[Unit]) -> Iterator[Pick]:
    """Stride to where it flanks a foe, unless it flanks one already."""
    reach = strike_reach(unit)
    allies = [
        other
        for other in fight.aboard(fight.vessel(unit))
        if other.is_creature and other.side == unit.side and other.id != unit.id
    ]
    engaged = [
        foe
        for foe in targets
        if any(is_within_reach(fight, ally, foe, strike_reach(ally)) for ally in allies)
    ]
    is_near = _within(fight, unit, engaged, reach)

    def flanks(square: Square) -> bool:
        return is_near(square) and any(
            is_flanked(fight, foe, unit.but(square=square)) for foe in engaged
        )

    if engaged and unit.square and not flanks(unit.square):
        yield from _stride(fight, unit, flanks)


def flee(fight: TacticalFight, unit: Unit, threat: Unit) -> Iterator[Pick]:
    """Make for the far end of the deck from a foe."""
    away = partial(feet_between, threat.square or (0, 0))
    farthest = max(map(away, fight.vessel(unit).deck.floor))
    return walk(fight, unit, lambda at: away(at) == farthest)
