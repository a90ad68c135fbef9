"""A duel cut down to flying, Strikes and Fortifies, and played some rounds ahead.

Worth is in rounds of damage. Zones are counted from the other ship, which is in zone 0.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from tacship.kits.sf2e.checks import STRIKE
from tacship.kits.sf2e.consequences import degree_chances

_ACTIONS = 3
#: The share of a turn's first and second Fortify that tends to find room, and then stop damage.
_FORTIFIES = (0.9, 0.5)
_ROUNDS_AHEAD = 4
#: Each round counts for this much of the one before, since the fight may be over by then.
LATER = 0.75
#: What it is worth to have lost sight of the foe.
_OUT_OF_SIGHT = -3


class Gun(NamedTuple):
    #: Its range increment. With 0 it strikes only in its own zone.
    reach: int
    #: What the d20 needs for a turn's first Strike, and what a hit is worth.
    needed: int
    hit: float


class Flier(NamedTuple):
    guns: tuple[Gun, ...]
    #: How near it likes to come.
    reach: int
    speed: int
    sensors: int
    #: What a Fortify is worth.
    fortify: float
    #: How many zones it can close as a part of a Strike.
    lunge: int = 0


class Turn(NamedTuple):
    worth: float
    #: Where it leaves the ship, and 1 for heading up or -1 for down.
    zone: int
    forward: int


def _strike(gun: Gun, zone: int, target_forward: int, earlier: int) -> float:
    needed = gun.needed + 5 * earlier
    if zone * target_forward < 0:
        needed -= 2
    if abs(zone) > gun.reach:
        if not gun.reach:
            return 0
        needed += 2 * ((abs(zone) - 1) // gun.reach)
    return gun.hit * sum(map(mul, degree_chances(needed), STRIKE))


@lru_cache(maxsize=4096)
def _actions(ship: Flier, zone: int, target_forward: int) -> list[float]:
    """What each Strike and Fortify is worth there: its first Strike, then the best first."""
    guns = ship.guns if abs(zone) <= ship.sensors else ()
    first, *later = (
        max((_strike(gun, zone, target_forward, earlier) for gun in guns), default=0)
        for earlier in range(_ACTIONS)
    )
    later += [ship.fortify * share for share in _FORTIFIES]
    if first:
        return [first, *sorted(later, reverse=True)]
    return sorted(later, reverse=True)


@lru_cache(maxsize=4096)
def plain_turn(ship: Flier, zone: int, forward: int, target_forward: int) -> Turn:
    """Face the target, close on it and fight. With it out of sight, fly on first."""
    actions, is_blind = _ACTIONS, abs(zone) > ship.sensors
    if is_blind:
        zone, actions = zone + forward * ship.speed, actions - 1
    if abs(zone) > ship.sensors:
        return Turn(ship.fortify, zone, forward)
    if zone * forward > 0:
        forward, actions = -forward, actions - 1
    if abs(zone) > ship.reach and ship.speed and not is_blind:
        zone, actions = zone + forward * min(ship.speed, abs(zone) - ship.reach), actions - 1
    return Turn(sum(_actions(ship, zone, target_forward)[:actions]), zone, forward)


def _turns(ship: Flier, start: int, target_forward: int) -> Iterator[Turn]:
    """Yield each way to fly a turn that it starts heading up. It fights at either end."""
    closed = start - max(min(start, ship.lunge), -ship.lunge)
    for zone in dict.fromkeys((start, closed)):
        flights = [(zone, 1, 0), (zone, -1, 1)]
        for far in range(1, ship.speed + 1):
            flights += [(zone + far, 1, 1), (zone + far, -1, 2), (zone - far, -1, 2)]
        for end, forward, moves in flights:
            choices = (_actions(ship, each, target_forward) for each in (zone, end))
            worth = max(sum(sorted(each, reverse=True)[: _ACTIONS - moves]) for each in choices)
            yield Turn(worth, end, forward)


@lru_cache(maxsize=64)
def advantages(ours: Flier, theirs: Flier) -> Mapping[tuple[int, int], float]:
    """Map its zone and its foe's heading to how much more it then gets done than the foe does.

    It is heading up and about to take its turn. It flies as well as it can, and the foe plainly.
    """
    rounds: dict[tuple[int, int], list[tuple[float, tuple[int, int]]]] = {}
    for zone in range(-ours.sensors, ours.sensors + 1):
        for their_forward in (1, -1):
            found = rounds[zone, their_forward] = []
            for worth, end, forward in _turns(ours, zone, their_forward):
                reply = plain_turn(theirs, -end, their_forward, forward)
                found.append((worth - reply.worth, after(reply, forward)))
    values = dict.fromkeys(rounds, 0.0)
    for _ in range(_ROUNDS_AHEAD):
        values = {
            start: max(gain + LATER * values.get(then, _OUT_OF_SIGHT) for gain, then in found)
            for start, found in rounds.items()
        }
    return values


def after(reply: Turn, forward: int) -> tuple[int, int]:
    """Return the key in `advantages` for a ship with this heading, after its foe's turn."""
    return -reply.zone * forward, reply.forward * forward
