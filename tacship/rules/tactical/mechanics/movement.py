"""Flying across zones and Striding across a deck, a step at a time so as to trigger reactions."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import partial
from math import ceil

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.names import counted
from tacship.kits.decks.destinations import arrival_words, find_way, forbid_long_walk
from tacship.kits.decks.doors import open_on_the_way
from tacship.kits.decks.plan import FEET, square_name
from tacship.kits.decks.views import LitSquare
from tacship.kits.decks.walking import Walk
from tacship.kits.grid.geometry import Square
from tacship.kits.sf2e.action_costs import short_of_actions, spend_actions
from tacship.kits.sf2e.conditions import conditions, helpless
from tacship.rules.tactical.mechanics.events import Entered, Journey, Leaving
from tacship.rules.tactical.mechanics.hiding import break_cover, stop_hiding
from tacship.rules.tactical.mechanics.holds import let_go
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.routes import actions_so_far, no_room, occupied, pace, route
from tacship.rules.tactical.mechanics.stations import helmed_by, station_under
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.state.fight import TacticalFight, Tether, Unit


def fly(play: TacticalPlay, who: str, zones: int, how: str = "flies") -> None:
    """Move something in space, up the map for a positive number of zones."""
    start = play[who].zone or 0
    if not zones:
        return
    if abs(start + zones) > limits.DISTANCE:
        raise Refusal(f"The limit is {limits.DISTANCE:,} zones either side of zone 0")
    if play.answers.keeps_log:
        course = f"{counted(abs(zones), 'zone')} to zone {start + zones}"
        play.log(f"{play.called(who)} {how} {play.arrival(who, course, zone=start + zones)}")
    step = 1 if zones > 0 else -1
    path = range(start + step, start + zones + step, step)
    play.light(*path)
    _travel(play, who, "zone", path, forced=how != "flies")
    _drag(play, who)


def _drag(play: TacticalPlay, who: str) -> None:
    """The larger of two tethered ships takes the smaller with it."""
    ship = play[who]
    if not any("tethered" in unit.effect_names for unit in play.everyone()):
        return
    for other in list(play.fight.present()):
        ends = ((ship, other), (other, ship))
        tied = any(e.payload == Tether(to=b.id) for a, b in ends for e in a.effects)
        if tied and other.size < ship.size and other.zone != ship.zone:
            fly(play, other.id, (ship.zone or 0) - (other.zone or 0), "is dragged")


def _travel(
    play: TacticalPlay, who: str, field: str, path: Iterable[int | Square], *, forced: bool
) -> None:
    """Set `field`, "zone" or "square", to each place in turn, until a reaction stops the move."""
    journey = Journey(who, forced)
    under_way = not forced and not stuck(play.fight, play[who])
    for place in path:
        start = getattr(play[who], field)
        play.announce(Leaving(journey, play[who].but(**{field: place})))
        moved_off = getattr(play[who], field) != start
        if moved_off or play[who].out or (under_way and stuck(play.fight, play[who])):
            play.log(f"{play.called(who)} is stopped short", "warning")
            return
        if not (forced or isinstance(place, int)):
            open_on_the_way(play, who, place)
        play.change(who, **{field: place})
        name = f"zone {place}" if isinstance(place, int) else square_name(place)
        play.announce(Entered(journey, name))
        if getattr(play[who], field) != place:
            return


def stuck(fight: TacticalFight, unit: Unit) -> str | None:
    """Return the condition that keeps it from moving by itself, if there is one."""
    if not (held := conditions(fight, unit)):
        return unit.out
    causes = ("immobilized", "untethered", "prone")
    return helpless(fight, unit) or next((cause for cause in causes if cause in held), None)


def cannot_walk(fight: TacticalFight, unit: Unit) -> str | None:
    """Return why it cannot take even one Stride, or None if it can."""
    if cause := stuck(fight, unit):
        return f"{unit.name} is {cause}"
    if not (fight.underway and fight.table.strides):
        return None
    if (speed(fight, unit) or 0) < FEET:
        return f"{unit.name} has no Speed"
    return short_of_actions(fight, unit, 1, "stride")


def walk(
    play: TacticalPlay, who: str, goal: Square, *, beside: bool = False, readied: bool = False
) -> None:
    """Stride to a square, or to the nearest free one beside it. A readied Stride is paid for."""
    fight, unit = play.fight, play[who]
    others = no_room(fight, unit)
    play.lit.append(LitSquare(goal))
    cause = stuck(fight, unit)
    advice = ", and has to push off" if cause == "untethered" else ""
    play.forbid(cause and f"{unit.name} is {cause}{advice}")
    way = find_way(play, unit, (goal, beside), others, partial(route, fight, unit))
    cost = _one_stride(play, who, way) if readied else _pay_strides(play, who, way)
    end = way.squares[-1]
    where = arrival_words(fight.vessel(unit), end)
    course = play.arrival(who, f"to {where} ({way.feet} ft{cost})", square=end)
    play.log(f"{play.called(who)} moves {course}")
    stop_hiding(play, who)
    go_along(play, who, way.squares)
    arrived = play[who].square == end and station_under(play.fight, play[who])
    if arrived and not helmed_by(play.fight, play[who]):
        play.log(f"{play.called(who)} is not helming it", "dim")


def go_along(
    play: TacticalPlay, who: str, squares: Iterable[Square], *, forced: bool = False
) -> None:
    """Move across a deck, a square at a time."""
    set_off(play, who, forced=forced)
    _travel(play, who, "square", squares, forced=forced)
    arrive(play, who)


def set_off(play: TacticalPlay, who: str, *, forced: bool = False) -> None:
    """End what moving ends: its cover and, if it moves by itself, its Grapples."""
    break_cover(play, who)
    if not forced:
        let_go(play, who)


def arrive(play: TacticalPlay, who: str) -> None:
    """Note when it came to its square, since whoever was there first keeps the helm."""
    there = occupied(play.fight, play.fight.vessel(play[who]), who).get(play[who].square or (0, 0))
    play.change(who, arrival=there.arrival + 1 if there else 0)


def forbid_closed_doors(play: TacticalPlay, who: str, way: Walk) -> None:
    if play.fight.vessel(play[who]).deck.shut.intersection(way.squares):
        play.forbid("A closed door is in the way, and opening it is an action of its own")


def _one_stride(play: TacticalPlay, who: str, way: Walk) -> str:
    fight, stride = play.fight, pace(play.fight, play[who])
    if fight.table.strides and way.feet > stride:
        play.forbid(f"{way.feet} ft is more than one Stride, of {stride} ft")
    forbid_closed_doors(play, who, way)
    return ", 1 Stride"


def _pay_strides(play: TacticalPlay, who: str, way: Walk) -> str:
    """Spend the actions for a walk and word them, as in ", 2 Strides", if they are counted."""
    fight, unit = play.fight, play[who]
    if not (fight.underway and fight.table.strides):
        return ""
    deck, stride = fight.vessel(unit).deck, pace(fight, unit)
    play.forbid(None if stride else f"{unit.name} has no Speed")
    so_far = actions_so_far(deck, way, stride) if stride else []
    actions = so_far[-1] if so_far else ceil(way.feet / (stride or way.feet or 1))
    doors = len(deck.shut.intersection(way.squares)) if so_far else 0
    cost = counted(actions - doors, "Stride")
    if doors:
        cost += f" and {counted(doors, 'Interact')}"
    if shortfall := short_of_actions(fight, unit, actions, "stride"):
        left = 0 if short_of_actions(fight, unit, 1, "stride") else unit.actions
        in_reach = way.squares[: bisect_right(so_far, left)]
        reason = f"{way.feet} ft is {cost}: {shortfall}"
        forbid_long_walk(play, reason, who, in_reach, no_room(fight, unit))
    spend_actions(play, who, actions, "stride")
    if who == fight.order.active:
        play.update(turn=fight.turn.but(diagonals=way.diagonals, taken=(*fight.turn.taken, "move")))
    return f", {cost}"
