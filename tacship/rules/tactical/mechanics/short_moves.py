"""The moves on a deck that are part of another action: Steps, tumbles, pushes and the like."""

from collections.abc import Callable
from functools import partial
from itertools import islice, takewhile

from tacship.core.errors import Refusal
from tacship.kits.decks.destinations import arrival_words, find_way
from tacship.kits.decks.plan import FEET, square_name
from tacship.kits.decks.positions import find_place
from tacship.kits.decks.spaces import feet_apart
from tacship.kits.decks.views import LitSquare
from tacship.kits.decks.walking import Walk
from tacship.kits.grid.geometry import Square, heading, ray
from tacship.rules.tactical.mechanics.events import Journey, Leaving
from tacship.rules.tactical.mechanics.movement import (
    arrive,
    forbid_closed_doors,
    go_along,
    set_off,
    stuck,
)
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.routes import no_room, route
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def way_to(play: TacticalPlay, who: str, place: str, most: int) -> Walk:
    """Return the walk to a named place, and forbid it if it is over `most` feet."""
    fight, unit = play.fight, play[who]
    goal = find_place(fight.vessel(unit), place)
    way = find_way(play, unit, (goal, False), no_room(fight, unit), partial(route, fight, unit))
    forbid_closed_doors(play, who, way)
    if way.feet > most:
        play.forbid(f"The way to {square_name(goal)} takes {way.feet} ft, and the most is {most}")
    return way


def _way_in(fight: TacticalFight, unit: Unit, foe: Unit) -> Walk | None:
    way = route(fight, unit, fight.space(foe).squares().__contains__, through=foe)
    return way if way and way.squares else None


def _onward(
    fight: TacticalFight, unit: Unit, foe: Unit, way_in: Walk
) -> Callable[[Callable[[Square], bool]], Walk | None]:
    """Return the search for a way on from inside the foe's space."""
    midway = fight.but(turn=fight.turn.but(diagonals=way_in.diagonals))
    return partial(route, midway, unit.but(square=way_in.squares[-1]), through=foe)


def _joined(first: Walk, second: Walk) -> Walk:
    return Walk(first.squares + second.squares, first.feet + second.feet, second.diagonals)


def nearest_way_through(fight: TacticalFight, unit: Unit, foe: Unit) -> Walk | None:
    """Return the walk through a foe's space to the nearest free square beyond, if there is one."""
    way_in = _way_in(fight, unit, foe)
    if way_in is None:
        return None
    inside, others, space = way_in.squares[-1], no_room(fight, unit), fight.space(foe).squares()
    dx, dy = heading([unit.square or inside, *way_in.squares][-2], inside)

    def is_beyond(at: Square) -> bool:
        across, down = heading(inside, at)
        return at not in others and at not in space and across * dx + down * dy > 0

    way_out = _onward(fight, unit, foe, way_in)(is_beyond)
    return _joined(way_in, way_out) if way_out else None


def way_through(play: TacticalPlay, who: str, foe: str, place: str | None) -> Walk:
    """Return the walk through a foe's space to a place, or else to the nearest square beyond."""
    fight, unit = play.fight, play[who]
    way_in = _way_in(fight, unit, play[foe])
    if way_in is None:
        raise Refusal(f"There is no way into {play[foe].name}'s space")
    if place:
        goal, onward = (
            find_place(fight.vessel(unit), place),
            _onward(fight, unit, play[foe], way_in),
        )
        way = _joined(way_in, find_way(play, unit, (goal, False), no_room(fight, unit), onward))
    elif nearest := nearest_way_through(fight, unit, play[foe]):
        way = nearest
    else:
        raise Refusal(f"There is no room beyond {play[foe].name}. Name a square to end in")
    play.lit.extend(map(LitSquare, way.squares))
    return way


def _log_move(play: TacticalPlay, who: str, verb: str, end: Square, feet: int) -> None:
    where = arrival_words(play.fight.vessel(play[who]), end)
    course = play.arrival(who, f"to {where} ({feet} ft)", square=end)
    play.log(f"{play.called(who)} {verb} {course}")


def _count_diagonals(play: TacticalPlay, who: str, way: Walk) -> None:
    if who == play.fight.order.active:
        play.update(turn=play.fight.turn.but(diagonals=way.diagonals))


def stride(play: TacticalPlay, who: str, way: Walk) -> None:
    """Walk a way that has been paid for, setting off reactions as any walk does."""
    _log_move(play, who, "moves", way.squares[-1], way.feet)
    _count_diagonals(play, who, way)
    go_along(play, who, way.squares)


def step(play: TacticalPlay, who: str, way: Walk) -> None:
    """Move without setting off any reaction."""
    _log_move(play, who, "moves", way.squares[-1], way.feet)
    _count_diagonals(play, who, way)
    set_off(play, who)
    play.change(who, square=way.squares[-1])
    arrive(play, who)


def stop_before(play: TacticalPlay, who: str, way: Walk, foe: str) -> None:
    """Walk as far as a foe's space, and set off reactions as if leaving the square before it."""
    space = play.fight.space(play[foe]).squares()
    others = no_room(play.fight, play[who])
    squares = list(takewhile(lambda at: at not in space, way.squares))
    while squares and squares[-1] in others:
        squares.pop()
    go_along(play, who, squares)
    play.log(f"{play.called(who)} is stopped by {play.called(foe)}", "warning")
    # A move action that goes nowhere provokes by itself.
    if squares and not play[who].out:
        play.announce(Leaving(Journey(who, forced=False), play[who].but(square=space[0])))


def away_from(fight: TacticalFight, unit: Unit, other: Unit) -> Square:
    """Return the heading from the middle of one's space through the middle of the other's."""
    a, b = fight.space(unit), fight.space(other)
    return b.left + b.right - a.left - a.right, b.top + b.bottom - a.top - a.bottom


def _clear_run(fight: TacticalFight, unit: Unit, direction: Square, most: int) -> list[Square]:
    """Return up to `most` squares in a straight line, as far as a wall or another creature."""
    if unit.square is None or direction == (0, 0):
        return []
    ship, last = fight.vessel(unit), unit.square
    others = no_room(fight, unit)
    run = []
    for at in islice(ray(unit.square, direction), most):
        # A diagonal may not cut the corner of a wall.
        passed = {at, (at[0], last[1]), (last[0], at[1])}
        if at in others or any(square not in ship.deck.clear for square in passed):
            break
        run.append(last := at)
    return run


def push(play: TacticalPlay, who: str, direction: Square, squares: int, how: str = "pushed") -> int:
    """Force a creature up to so many squares in a straight line. Return how many it goes."""
    run = _clear_run(play.fight, play[who], direction, squares)
    if not run:
        play.log(f"{play.called(who)} has no room to be {how}")
        return 0
    _log_move(play, who, f"is {how}", run[-1], len(run) * FEET)
    go_along(play, who, run, forced=True)
    return len(run)


def push_or_pull(play: TacticalPlay, by: str, who: str, feet: int) -> None:
    """Force a creature away from another or, if `feet` is negative, toward it."""
    across, down = away_from(play.fight, play[by], play[who])
    if feet > 0:
        push(play, who, (across, down), feet // FEET)
    else:
        gap = feet_apart(play.fight.space(play[by]), play.fight.space(play[who])) - FEET
        push(play, who, (-across, -down), max(min(-feet, gap), 0) // FEET, "pulled")


def follow(play: TacticalPlay, who: str, direction: Square, squares: int) -> None:
    if cannot_walk := stuck(play.fight, play[who]):
        play.log(f"{play.called(who)} is {cannot_walk}, and cannot follow", "dim")
    elif run := _clear_run(play.fight, play[who], direction, squares):
        _log_move(play, who, "follows", run[-1], len(run) * FEET)
        go_along(play, who, run)
