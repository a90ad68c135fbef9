"""The co-pilot's move for a ship: into range, and around whatever is in the way."""

from collections.abc import Iterator
from itertools import islice

from tacship.core.commands.options import Pick
from tacship.kits.decks.plan import square_name
from tacship.kits.grid.geometry import Square, around, heading, line, ray
from tacship.rules.void.actions.options import Flight
from tacship.rules.void.mechanics.flight import grounded, squares_left
from tacship.rules.void.state.fight import VOID_FEET, Unit, VoidFight


def foes(fight: VoidFight, ship: Unit) -> list[Unit]:
    """The hostile ships that it can see and that are not wrecks, the nearest first."""
    seen = (other for other in fight.hostile_ships(ship) if not other.hidden and other.hp != 0)
    return sorted(seen, key=lambda other: fight.feet_apart(ship, other))


def squares_short(ship: Unit, start: Square, target: Unit) -> int:
    """How much nearer than `start` it must be for every weapon to be in normal range."""
    ranges = [weapon.range[0] for weapon in ship.bays.values() if weapon.range]
    if not ranges:
        return 0
    return max(ship.block_at(start).gap(target.block) - max(min(ranges) // VOID_FEET, 1), 0)


def moves(fight: VoidFight, ship: Unit) -> Iterator[Pick]:
    start, targets = ship.position, foes(fight, ship)
    if start is None or ship.flown or not targets:
        return
    target = targets[0]
    short = squares_short(ship, start, target)
    if not short:
        return
    # With no speed on file, it flies only one square.
    left = squares_left(fight, ship)
    reach = min(1 if left is None else left, short)
    headings = [heading(start, target.block.nearest(start)), *around((0, 0))]
    ends = [
        (squares_short(ship, end, target), steps, order, end)
        for order, toward in enumerate(headings)
        for steps, end in enumerate(islice(ray(start, toward), reach))
    ]
    for still_short, _, _, end in sorted(ends):
        if still_short < short and min(end) >= 0 and _is_clear(fight, ship, line(start, end)):
            yield Flight(fight, ship.id).pick(place=square_name(end))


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
