"""Where a ship could fly in the Starship Phase: into range or away, round what is in the way."""

from collections.abc import Iterable, Sequence
from itertools import islice

from tacship.core.caching import by_identity, keyed_by, latest
from tacship.core.commands.prospects import (
    ESCAPE,
    FLED,
    OFFENCE,
    PROGRESS,
    RUNS,
    SURRENDERED,
    Aim,
    Consequence,
    Consequences,
    Place,
    Prospect,
)
from tacship.core.state.fight import PARTY
from tacship.kits.decks.plan import square_name
from tacship.kits.grid.geometry import Square, around, heading, line, ray
from tacship.rules.void.actions.options import Flight
from tacship.rules.void.content.actions import Weapon
from tacship.rules.void.content.notation import read_damage
from tacship.rules.void.mechanics.flight import grounded, squares_left
from tacship.rules.void.state.fight import VOID_FEET, Unit, VoidFight

#: In squares: as far as it looks ahead in one flight.
_FARTHEST = 60
_CLEAR_FEET = 2000


@latest
def foes(fight: VoidFight, ship: Unit) -> list[Unit]:
    """The hostile ships that it can see and that are not wrecks, the nearest first."""
    seen = (other for other in fight.hostile_ships(ship) if not other.hidden and other.hp != 0)
    return sorted(seen, key=lambda other: fight.feet_apart(ship, other))


def squares_short(ship: Unit, start: Square, target: Unit) -> int:
    """How much nearer than `start` it must be for every weapon to be in normal range."""
    reach = _shortest_range(ship)
    return max(ship.block_at(start).gap(target.block) - reach, 0) if reach else 0


@keyed_by(lambda ship: id(ship.sheet))
def _shortest_range(ship: Unit) -> int | None:
    ranges = [weapon.range[0] for weapon in ship.bays.values() if weapon.range]
    return max(min(ranges) // VOID_FEET, 1) if ranges else None


def places(fight: VoidFight, ship: Unit, aims: Sequence[Aim]) -> list[Place]:
    """Where it is, and the clear squares in reach that are best for each thing that it may want."""
    start, targets = ship.position, foes(fight, ship)
    if start is None or not targets or grounded(fight, ship):
        return [Place(())]
    named = [foe for foe in targets if any(aim.names(foe.id) for aim in aims)]
    target = (named or targets)[0]
    # With no speed on file, it flies only one square.
    left = squares_left(fight, ship)
    reach = 1 if left is None else min(left, _FARTHEST)
    toward = heading(start, target.block.nearest(start))
    ends = []
    if short := squares_short(ship, start, target):
        closer = sorted(
            (squares_short(ship, end, target), steps, order, end)
            for order, way in enumerate([toward, *around((0, 0))])
            for steps, end in enumerate(islice(ray(start, way), min(reach, short)))
        )
        ends += _first_clear(fight, ship, (end for still, *_, end in closer if still < short))
    leaves = any(aim.usage == "WHO beyond N" and aim.weight > 0 for aim in aims)
    if leaves or (ship.side != PARTY and 2 * (ship.hp or 1) <= (ship.max_hp or 0)):
        far = [end for way in around((0, 0)) for end in islice(ray(start, way), reach)]
        far.sort(key=lambda end: -ship.block_at(end).gap(target.block))
        ends += _first_clear(fight, ship, far)

    def outlook(square: Square) -> Consequences:
        gap = ship.block_at(square).gap(target.block) / max(reach, 1)
        lost = squares_short(ship, square, target) / max(reach, 1)
        closes = Consequence(OFFENCE, ship.id, -lost / 2, f"closes on {target.name}")
        progress = Consequence(PROGRESS, "", gap / 3 if leaves else 0, "gets away")
        return closes, progress, Consequence(ESCAPE, "", gap / 3, "runs for it")

    flights = [
        Prospect(Flight(fight, ship.id).pick(place=square_name(end)), ((),), leads_to=number)
        for number, end in enumerate(ends, 1)
    ]
    return [Place(flights, outlook(start)), *(Place((), outlook(end)) for end in ends)]


def _first_clear(fight: VoidFight, ship: Unit, ends: Iterable[Square]) -> list[Square]:
    start = ship.position or (0, 0)
    clear = (end for end in ends if min(end) >= 0 and _is_clear(fight, ship, line(start, end)))
    return list(islice(clear, 1))


def retreat(fight: VoidFight, ship: Unit) -> str:
    """It has got away once it is out of the range of a weapon like its own longest."""
    longest = max((weapon.range[-1] for weapon in ship.bays.values() if weapon.range), default=0)
    if all(fight.feet_apart(ship, foe) > max(longest, _CLEAR_FEET) for foe in foes(fight, ship)):
        return FLED
    return SURRENDERED if grounded(fight, ship) else RUNS


@by_identity
def weapon_damage(weapon: Weapon) -> float:
    parts = read_damage(weapon.damage) if weapon.damage else ()
    return weapon.swarm * sum(part.dice.mean for part in parts)


def why_it_stays(fight: VoidFight) -> str | None:
    """Say why the active ship has no move. Outside the Starship Phase, return None."""
    ship = fight.active
    if not fight.in_phase or ship is None or ship.position is None:
        return None
    if reason := grounded(fight, ship):
        return f"{ship.name} {reason}"
    if ship.flown:
        return f"{ship.name} has made its move"
    targets = foes(fight, ship)
    if not targets:
        why = "it sees no foe to close on"
    elif not any(weapon.range for weapon in ship.bays.values()):
        why = "it has no weapon to bring into range"
    elif squares_short(ship, ship.position, targets[0]):
        why = f"it has no clear way to {targets[0].name}"
    else:
        why = f"{targets[0].name} is already in range"
    return f"{ship.name} holds its position: {why}"


def _is_clear(fight: VoidFight, ship: Unit, path: list[Square]) -> bool:
    """A ship may pass through another, but not stop in it, and not touch an object at all."""
    for other in fight.in_void():
        if other.id == ship.id or (other.hidden and other.side != ship.side):
            continue
        squares = path if other.kind == "object" else path[-1:]
        if any(not ship.block_at(square).gap(other.block) for square in squares):
            return False
    return True
