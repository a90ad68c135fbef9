"""Creatures on the move: walking, pushing off and drifting, and the fires on the way."""

from collections.abc import Callable

from tacship.core.errors import Refusal
from tacship.core.state.effects import Effect
from tacship.kits.decks.plan import DOOR, FEET, Walk
from tacship.kits.decks.walking import Goal, arrival_words, find_way
from tacship.kits.grid.geometry import Block, Square, around, heading, squares_between
from tacship.rules.void.mechanics.action_costs import out_of_turn, pay
from tacship.rules.void.mechanics.conditions import (
    DRIFTING,
    conditions,
    creature_speed,
    feet_left,
    is_overboard,
    restraint,
)
from tacship.rules.void.mechanics.fires_and_breaches import burn, fires_aboard
from tacship.rules.void.mechanics.geometry import glide, is_outside
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Drift, Unit, VoidFight

_FEET_PER_STRENGTH = 3
#: A drift is traced square by square, so a Strength in the thousands must not stall a key.
LONGEST_PUSH = 1_000


def whereabouts(ship: Unit, square: Square) -> str:
    """Past the edge of the plan, squares have no names."""
    gap = Block.at((0, 0), ship.deck.width, len(ship.deck.rows)).gap(Block.at(square))
    return f"{gap * FEET} ft off the hull" if gap else arrival_words(ship, square)


def _bodies(fight: VoidFight, mover: Unit) -> dict[Square, Unit]:
    """The fallen leave room for someone to step in."""
    others = (u for u in fight.aboard(fight.vessel(mover)) if u.is_creature and u.id != mover.id)
    return {other.square: other for other in others if other.square and other.hp != 0}


def _cost(unit: Unit, way: Walk) -> int:
    """Crawling costs a foot more for every foot."""
    return way.feet + len(way.squares) * FEET * unit.has("prone")


def cannot_walk(fight: VoidFight, unit: Unit) -> str | None:
    """Why it cannot go even one square."""
    if reason := out_of_turn(fight, unit) or _held_fast(fight, unit):
        return reason
    step = 2 * FEET if unit.has("prone") else FEET
    spent = fight.underway and fight.table.strides and feet_left(fight, unit) < step
    return f"{unit.name} has no movement left" if spent else None


def walk(play: VoidPlay, who: str, goal: Goal) -> None:
    fight, unit = play.fight, play[who]
    ship, others, start = fight.vessel(unit), _bodies(fight, unit), unit.square or (0, 0)
    counted = fight.underway and fight.table.strides
    foes = {at for at, other in others.items() if other.side != unit.side and not other.hidden}

    def route(arrived: Callable[[Square], bool]) -> Walk | None:
        """Round the fires, unless only the way through them is short enough."""
        if is_overboard(fight, unit):
            return _straight(ship, start, goal[0], arrived)
        safe = ship.deck.walk(start, arrived, foes.union(fires_aboard(ship)), even=True)
        if safe and not (counted and _cost(unit, safe) > feet_left(fight, unit)):
            return safe
        return ship.deck.walk(start, arrived, foes, even=True)

    way = find_way(play, unit, goal, others, route)
    feet, left = _cost(unit, way), feet_left(fight, unit)
    play.forbid(out_of_turn(fight, unit) or _held_fast(fight, unit))
    if counted and creature_speed(fight, unit):
        play.forbid(f"That is {feet} ft, and {unit.name} has {left} left" if feet > left else None)
        play.change(who, walked=unit.walked + feet)
    _stop_drifting(play, who)
    verb = "crawls" if unit.has("prone") else "moves"
    end = way.squares[-1]
    course = play.arrival(who, f"to {arrival_words(ship, end)} ({feet} ft)", square=end)
    play.log(f"{play.called(who)} {verb} {course}")
    for square in way.squares:
        _enter(play, who, square)
        if play[who].hp == 0 != unit.hp:
            break


def _straight(
    ship: Unit, start: Square, goal: Square, arrived: Callable[[Square], bool]
) -> Walk | None:
    """Outside the hull there is no floor to find a way across."""
    squares = glide(ship.deck, start, heading(start, goal), squares_between(start, goal)).squares
    steps = next((count for count, square in enumerate(squares, 1) if arrived(square)), None)
    return None if steps is None else Walk(tuple(squares[:steps]), steps * FEET, 0)


def _held_fast(fight: VoidFight, unit: Unit) -> str | None:
    if held := restraint(fight, unit):
        return f"{unit.name} is {held}"
    if creature_speed(fight, unit) or not fight.underway:
        return None
    floating = "weightless" in conditions(fight, unit)
    return (
        f"{unit.name} is weightless, and has to push off"
        if floating
        else f"{unit.name} has no speed"
    )


def _enter(play: VoidPlay, who: str, square: Square) -> None:
    play.change(who, square=square)
    fight = play.fight
    burning = square in fires_aboard(fight.vessel(play[who]))
    if burning and fight.underway and (who, square) not in fight.scorched and not play[who].out:
        play.update(scorched=(*fight.scorched, (who, square)))
        burn(play, who)


def _stop_drifting(play: VoidPlay, who: str) -> None:
    play.detach(who, lambda effect: effect.name == DRIFTING)


def push_reach(unit: Unit) -> int | None:
    strength = unit.sheet.strength
    return None if strength is None else strength * _FEET_PER_STRENGTH // FEET * FEET


def cannot_push(fight: VoidFight, unit: Unit) -> str | None:
    deck, start = fight.vessel(unit).deck, unit.square or (0, 0)
    beside = [is_outside(deck, square) for square in around(start)]
    in_airlock = deck.floor.get(start) == DOOR and any(beside)
    if "weightless" not in conditions(fight, unit) and not in_airlock:
        return f"{unit.name} is not weightless"
    if all(beside):
        return f"{unit.name} has nothing to push against"
    held = restraint(fight, unit)
    return held and f"{unit.name} is {held}"


def push_off(play: VoidPlay, who: str, toward: Square, feet: int | None, *, exact: bool) -> None:
    """With no `feet` it goes as far as it can. Unless they are `exact`, it goes no farther."""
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
    if not _float(play, who, toward, feet, "pushes off"):
        raise Refusal(f"{unit.name} would not move: a wall or a body is in the way")


def drift(play: VoidPlay, who: str) -> None:
    for effect in play[who].effects:
        if isinstance(effect.payload, Drift):
            _float(play, who, effect.payload.toward, effect.value or 0, "drifts")


def _float(play: VoidPlay, who: str, toward: Square, feet: int, how: str) -> bool:
    """Say whether it moved at all."""
    unit = play[who]
    ship, bodies, start = play.fight.vessel(unit), _bodies(play.fight, unit), unit.square or (0, 0)
    stations = {station.square for station in ship.stations if station.square}
    squares, stop = glide(ship.deck, start, toward, feet // FEET, bodies, stations)
    play.light(ship.id, *squares)
    _stop_drifting(play, who)
    if stop is None:
        play.attach(who, Effect(name=DRIFTING, value=feet, payload=Drift(toward=toward)))
    where = whereabouts(ship, squares[-1] if squares else start)
    ending = "and drifts on" if stop is None else "and stops"
    ending += f" against {play.called(bodies[stop].id)}" if stop in bodies else ""
    news = "comes to rest"
    if squares:
        course = f"{len(squares) * FEET} ft to {where}, {ending}"
        news = f"{how} {play.arrival(who, course, square=squares[-1])}"
    play.log(f"{play.called(who)} {news}")
    for square in squares:
        _enter(play, who, square)
    return bool(squares)
