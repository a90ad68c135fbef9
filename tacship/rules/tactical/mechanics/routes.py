"""Finding a creature's way across a deck: who is in it, its Strides, and how far each reaches."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil
from typing import Any

from tacship.kits.decks.plan import FEET, Deck, feet_between
from tacship.kits.decks.spaces import overlapping
from tacship.kits.decks.views import LitReach
from tacship.kits.decks.walking import Walk, cheapest_walk, feet_to_each
from tacship.kits.grid.geometry import Square
from tacship.kits.sf2e.conditions import conditions
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.state.fight import Snare, TacticalFight, Unit

#: The effect of a graviton solar weapon, whose Snare has the top left of its holder's space.
WEIGHED_DOWN = "weighed down"
_SNARE_FEET = 20
#: Creatures that are this many sizes apart can pass through each other.
_SIZES_TO_PASS = 3
_STRIDES_SHOWN = 3


def occupied(fight: TacticalFight, ship: Unit, but: str = "") -> dict[Square, Unit]:
    """Return the creature in each square, leaving out the unconscious and the id `but`."""
    return {
        square: unit
        for unit in fight.aboard(ship)
        if unit.is_creature and unit.id != but and "unconscious" not in conditions(fight, unit)
        for square in fight.space(unit).squares()
    }


def no_room(fight: TacticalFight, unit: Unit) -> dict[Square, Unit]:
    """Map each square where it cannot stop to the creature that it would overlap there."""
    if unit.shares_square:
        return {}
    ship = fight.vessel(unit)
    others = {at: u for at, u in occupied(fight, ship, unit.id).items() if not u.shares_square}
    return overlapping(ship.deck, unit.across, others)


def _impassable(fight: TacticalFight, unit: Unit, but: Unit | None = None) -> frozenset[Square]:
    """The squares that foes keep it out of. One that it already overlaps does not hold it."""
    ship, own = fight.vessel(unit), fight.space(unit).squares()
    foes = {
        at: other
        for at, other in occupied(fight, ship, unit.id).items()
        if other.side != unit.side and not other.hidden and at not in own and other is not but
        if not (unit.shares_square or other.shares_square)
        if abs(other.size - unit.size) < _SIZES_TO_PASS
    }
    return frozenset(overlapping(ship.deck, unit.across, foes))


def _difficult_squares(fight: TacticalFight, unit: Unit) -> frozenset[Square]:
    """Return the squares that slow this walker, beyond the deck's own rough ground."""
    ship = fight.vessel(unit)
    if "blinded" in conditions(fight, unit):
        return frozenset(ship.deck.floor)
    centres = [e.payload.centre for e in ship.effects if isinstance(e.payload, Snare)]
    floor = ship.deck.floor
    squares = {at for c in centres for at in floor if feet_between(at, c) <= _SNARE_FEET}
    for effect in unit.effects:
        if effect.name == WEIGHED_DOWN and isinstance(effect.payload, Snare):
            (x, y), beside = effect.payload.centre, range(-1, unit.across + 1)
            squares.update((x + dx, y + dy) for dx in beside for dy in beside)
    return frozenset(squares)


def _ground(fight: TacticalFight, unit: Unit, through: Unit | None = None) -> dict[str, Any]:
    """The arguments for a search of its deck."""
    ship, space = fight.vessel(unit), fight.space(unit)
    crossed = fight.space(through).squares() if through else ()
    return {
        "deck": ship.deck,
        "start": (space.left, space.top),
        "diagonals": fight.turn.diagonals if unit.id == fight.order.active else 0,
        "rough": _difficult_squares(fight, unit).union(crossed),
        "across": unit.across,
    }


def pace(fight: TacticalFight, unit: Unit) -> int:
    """The feet of one Stride, in whole squares."""
    return (speed(fight, unit) or 0) // FEET * FEET


def route(
    fight: TacticalFight, unit: Unit, arrived: Callable[[Square], bool], through: Unit | None = None
) -> Walk | None:
    """Return the shortest walk, round walls and foes, to a square that satisfies `arrived`.

    It goes round closed doors too, unless it takes fewer actions to open them. It may cross the
    space of `through`, as difficult terrain.
    """
    deck, foes, stride = (
        fight.vessel(unit).deck,
        _impassable(fight, unit, through),
        pace(fight, unit),
    )
    search = partial(cheapest_walk, arrived=arrived, **_ground(fight, unit, through))
    way = search(blocked=foes)
    if way is None or not stride or deck.shut.isdisjoint(way.squares):
        return way
    return (
        search(blocked=foes | deck.shut, within=actions_so_far(deck, way, stride)[-1] * stride)
        or way
    )


def actions_so_far(deck: Deck, way: Walk, stride: int) -> list[int]:
    """The actions spent on reaching each square of a walk. A door ends a Stride, and takes one."""
    spent, feet_at_door, before, totals = 0, 0, 0, []
    for square, feet in zip(way.squares, way.feet_so_far, strict=False):
        if square in deck.shut:
            spent += ceil((before - feet_at_door) / stride) + 1
            feet_at_door = before
        totals.append(spent + ceil((feet - feet_at_door) / stride))
        before = feet
    return totals


def _strides_left(fight: TacticalFight, unit: Unit) -> int:
    counted = fight.underway and fight.table.strides and fight.table.actions
    return unit.actions if counted and unit.id == fight.order.active else _STRIDES_SHOWN


def _feet_to_each(fight: TacticalFight, unit: Unit, within: int) -> Mapping[Square, int]:
    """The feet to each square within so many, as far as any shut door."""
    blocked = _impassable(fight, unit) | fight.vessel(unit).deck.shut
    return feet_to_each(blocked=blocked, within=within, **_ground(fight, unit))


def stride_reach(fight: TacticalFight, unit: Unit) -> LitReach:
    """Return the squares that each of its remaining Strides can reach, as far as any shut door."""
    left, stride = _strides_left(fight, unit), pace(fight, unit)
    limits = [stride * count for count in range(1, left + 1)]
    return LitReach.in_bands(
        _feet_to_each(fight, unit, left * stride), limits, no_room(fight, unit)
    )


def squares_within(fight: TacticalFight, unit: Unit, feet: int) -> list[Square]:
    """Return the squares where a move of up to so many feet can end."""
    taken = no_room(fight, unit)
    return [at for at, away in _feet_to_each(fight, unit, feet).items() if away and at not in taken]


def actions_to_each(fight: TacticalFight, unit: Unit) -> dict[Square, int]:
    """Return the actions to each square in reach, with one for each door opened on the way."""
    bands, deck = stride_reach(fight, unit).bands, fight.vessel(unit).deck
    found = {at: count for count, band in enumerate(bands, 1) for at in sorted(band)}
    stride, taken = pace(fight, unit), no_room(fight, unit)
    if not stride or deck.shut == deck.locked:
        return found
    # A door takes one of the actions, so a way through one is a Stride shorter.
    within, foes = (len(bands) - 1) * stride, _impassable(fight, unit)
    without_doors = _feet_to_each(fight, unit, within)
    for at, feet in feet_to_each(blocked=foes, within=within, **_ground(fight, unit)).items():
        if without_doors.get(at) == feet or at in taken:
            continue
        way = route(fight, unit, at.__eq__)
        if way and way.squares and (actions := actions_so_far(deck, way, stride)[-1]) <= len(bands):
            found[at] = actions
    return found
