"""Creatures on the move: walking, pushing off and drifting, and the fires on the way."""

from bisect import bisect_right
from collections.abc import Callable

from tacship.core.errors import Refusal
from tacship.kits.decks.destinations import Goal, arrival_words, find_way, forbid_long_walk
from tacship.kits.decks.doors import open_on_the_way
from tacship.kits.decks.drifting import (
    DRIFTING,
    LONGEST_PUSH,
    Drift,
    announce_float,
    drifting,
    glide,
    whereabouts,
)
from tacship.kits.decks.hull import is_outside
from tacship.kits.decks.plan import DOOR, FEET
from tacship.kits.decks.views import LitReach
from tacship.kits.decks.walking import Walk, cheapest_walk, feet_to_each
from tacship.kits.grid.geometry import Square, around, heading, squares_between
from tacship.rules.void.mechanics.action_costs import out_of_turn, pay
from tacship.rules.void.mechanics.conditions import (
    creature_speed,
    feet_left,
    is_overboard,
    is_weightless,
    restraint,
)
from tacship.rules.void.mechanics.fires_and_breaches import burn
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit, VoidFight

_FEET_PER_STRENGTH = 3
#: Lets foes react as a creature is about to step into a square.
Provoke = Callable[[VoidPlay, str, Square], None]


def bodies_around(fight: VoidFight, mover: Unit) -> dict[Square, Unit]:
    """The other creatures that block a square of its deck. Those at 0 HP do not."""
    others = (unit for unit in fight.creatures_aboard(mover) if unit.id != mover.id)
    return {other.square: other for other in others if other.square and other.hp != 0}


def _foes(fight: VoidFight, unit: Unit) -> frozenset[Square]:
    others = bodies_around(fight, unit).items()
    return frozenset(at for at, other in others if other.side != unit.side and not other.hidden)


def walk_reach(fight: VoidFight, unit: Unit) -> LitReach:
    """The squares that it can walk to with what it has left, and those that a Dash would add."""
    if is_overboard(fight, unit) or restraint(fight, unit):
        return LitReach(())
    speed = creature_speed(fight, unit)
    left = feet_left(fight, unit) if fight.underway and fight.table.strides else speed
    limits = [left] if "action" in unit.spent else [left, left + speed]
    if unit.has("prone"):
        limits = [feet // 2 for feet in limits]
    deck, start = fight.vessel(unit).deck, unit.square or (0, 0)
    feet = feet_to_each(deck, start, limits[-1], _foes(fight, unit), even=True)
    return LitReach.in_bands(feet, limits, bodies_around(fight, unit))


def feet_to_squares_in_reach(fight: VoidFight, unit: Unit) -> dict[Square, int]:
    """What it takes to walk to each square that it can reach without a Dash."""
    bands, deck = walk_reach(fight, unit).bands, fight.vessel(unit).deck
    if not bands or not bands[0]:
        return {}
    most = max(feet_left(fight, unit), creature_speed(fight, unit))
    feet = feet_to_each(deck, unit.square or (0, 0), most, _foes(fight, unit), even=True)
    return {at: feet[at] * (2 if unit.has("prone") else 1) for at in sorted(bands[0])}


def _cost(unit: Unit, way: Walk) -> int:
    return way.feet + _crawling(unit, len(way.squares))


def _crawling(unit: Unit, squares: int) -> int:
    """Crawling costs a foot more for every foot."""
    return squares * FEET if unit.has("prone") else 0


def _in_reach(unit: Unit, way: Walk, left: int) -> tuple[Square, ...]:
    """The part of a walk that so many feet pay for."""
    costs = [feet + _crawling(unit, count) for count, feet in enumerate(way.feet_so_far, 1)]
    return way.squares[: bisect_right(costs, left)]


def cannot_walk(fight: VoidFight, unit: Unit) -> str | None:
    """Why it cannot go even one square."""
    if reason := out_of_turn(fight, unit) or _cannot_move(fight, unit):
        return reason
    step = 2 * FEET if unit.has("prone") else FEET
    spent = fight.underway and fight.table.strides and feet_left(fight, unit) < step
    return f"{unit.name} has no movement left" if spent else None


def walk(play: VoidPlay, who: str, goal: Goal, provoke: Provoke) -> None:
    fight, unit = play.fight, play[who]
    ship, others, start = fight.vessel(unit), bodies_around(fight, unit), unit.square or (0, 0)
    counted = fight.underway and fight.table.strides
    foes = _foes(fight, unit)

    def route(arrived: Callable[[Square], bool]) -> Walk | None:
        """Go around the fires, unless only the way through them is short enough."""
        if is_overboard(fight, unit):
            return _straight(ship, start, goal[0], arrived)
        safe = cheapest_walk(ship.deck, start, arrived, foes.union(ship.fires), even=True)
        if safe and not (counted and _cost(unit, safe) > feet_left(fight, unit)):
            return safe
        return cheapest_walk(ship.deck, start, arrived, foes, even=True)

    way = find_way(play, unit, goal, others, route)
    feet, left = _cost(unit, way), feet_left(fight, unit)
    play.forbid(out_of_turn(fight, unit) or _cannot_move(fight, unit))
    if counted and creature_speed(fight, unit):
        if feet > left:
            reason = f"That is {feet} ft, and {unit.name} has {left} left"
            # The app never suggests stopping in a fire.
            forbid_long_walk(play, reason, who, _in_reach(unit, way, left), {*others, *ship.fires})
        play.change(who, walked=unit.walked + feet)
    play.end_effects(who, DRIFTING)
    verb = "crawls" if unit.has("prone") else "moves"
    end = way.squares[-1]
    course = play.arrival(who, f"to {arrival_words(ship, end)} ({feet} ft)", square=end)
    play.log(f"{play.called(who)} {verb} {course}")
    for square in way.squares:
        if not _gets_away(play, who, square, provoke):
            break
        open_on_the_way(play, who, square)
        _enter(play, who, square)
        if play[who].hp == 0 and unit.hp != 0:
            break


def _gets_away(play: VoidPlay, who: str, square: Square, provoke: Provoke) -> bool:
    """Let foes react to a step. Say whether the creature is still up to take it."""
    before = play[who]
    provoke(play, who, square)
    unit = play[who]
    if unit.out == before.out and (unit.hp != 0 or before.hp == 0):
        return True
    where = whereabouts(play.fight.vessel(unit), unit.square or square)
    play.log(f"{play.called(who)} gets no farther than {where}", "dim")
    play.end_effects(who, DRIFTING)
    return False


def _straight(
    ship: Unit, start: Square, goal: Square, arrived: Callable[[Square], bool]
) -> Walk | None:
    """The way to a goal from outside the hull, where there is no floor to search."""
    squares = glide(ship.deck, start, heading(start, goal), squares_between(start, goal))[0]
    steps = next((count for count, square in enumerate(squares, 1) if arrived(square)), None)
    if steps is None:
        return None
    feet_so_far = tuple(count * FEET for count in range(1, steps + 1))
    return Walk(tuple(squares[:steps]), steps * FEET, 0, feet_so_far)


def _cannot_move(fight: VoidFight, unit: Unit) -> str | None:
    if held := restraint(fight, unit):
        return f"{unit.name} is {held}"
    if creature_speed(fight, unit) or not fight.underway:
        return None
    if is_weightless(fight, unit):
        return f"{unit.name} is weightless, and has to push off"
    return f"{unit.name} has no speed"


def _enter(play: VoidPlay, who: str, square: Square) -> None:
    play.change(who, square=square)
    fight = play.fight
    burning = square in fight.vessel(play[who]).fires
    if burning and fight.underway and (who, square) not in fight.scorched and not play[who].out:
        play.update(scorched=(*fight.scorched, (who, square)))
        burn(play, who)


def push_reach(unit: Unit) -> int | None:
    strength = unit.sheet.strength
    return None if strength is None else strength * _FEET_PER_STRENGTH // FEET * FEET


def cannot_push(fight: VoidFight, unit: Unit) -> str | None:
    deck, start = fight.vessel(unit).deck, unit.square or (0, 0)
    beside = [is_outside(deck, square) for square in around(start)]
    in_airlock = deck.floor.get(start) == DOOR and any(beside)
    if not is_weightless(fight, unit) and not in_airlock:
        return f"{unit.name} is not weightless"
    if all(beside):
        return f"{unit.name} has nothing to push against"
    held = restraint(fight, unit)
    return held and f"{unit.name} is {held}"


def push_off(
    play: VoidPlay, who: str, toward: Square, feet: int | None, provoke: Provoke, *, exact: bool
) -> None:
    """Push off for `feet`, or as far as it can. Too many are cut down, unless `exact`."""
    unit = play[who]
    play.forbid(cannot_push(play.fight, unit))
    pay(play, who, "bonus")
    if feet is None:
        play.number(who, "strength")
    most = push_reach(play[who])
    if most is not None and feet is not None and feet > most:
        play.forbid(f"{unit.name} can push off {most} ft at most" if exact else None)
        feet = feet if exact else most
    feet = min(feet or most or 0, LONGEST_PUSH) // FEET * FEET
    if not _float(play, who, toward, feet, "pushes off", provoke):
        raise Refusal(f"{unit.name} would not move: a wall or a body is in the way")


def drift(play: VoidPlay, who: str) -> None:
    for effect in play[who].effects:
        if isinstance(effect.payload, Drift):
            _float(play, who, effect.payload.toward, effect.value or 0, "drifts")


def _float(
    play: VoidPlay, who: str, toward: Square, feet: int, how: str, provoke: Provoke | None = None
) -> bool:
    """Move in a straight line until something stops it. Say whether it moved at all."""
    unit = play[who]
    ship, bodies, start = (
        play.fight.vessel(unit),
        bodies_around(play.fight, unit),
        unit.square or (0, 0),
    )
    stations = {station.square for station in ship.stations if station.square}
    squares, stop = glide(ship.deck, start, toward, feet // FEET, bodies, stations)
    play.highlight(ship.id, *squares)
    announce_float(
        play, who, how, squares, stop, bodies, drifting(toward, feet), len(squares) * FEET
    )
    for square in squares:
        if provoke and not _gets_away(play, who, square, provoke):
            break
        _enter(play, who, square)
    return bool(squares)
