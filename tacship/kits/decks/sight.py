"""What the party can see of another side's deck, and what it remembers of it.

Walls and doors block the view into a room, until someone stands in its doorway or walks in. A door
that is open does not.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from tacship.core.caching import by_identity
from tacship.core.commands.answers import Mode
from tacship.core.commands.play import Play
from tacship.core.state.fight import PARTY
from tacship.core.views.players import PublicIds, public_friend, visible_fields
from tacship.kits.decks.plan import DOOR, DOOR_MARKS, OUTSIDE, deck_of, read_square
from tacship.kits.decks.positions import DeckCombatant, DeckFight, U
from tacship.kits.decks.spaces import has_line_of_effect
from tacship.kits.decks.stations import BaseStation
from tacship.kits.grid.geometry import Block, Square

if TYPE_CHECKING:
    from tacship.core.state.when import WhenTest

F = TypeVar("F", bound=DeckFight)
_DOORS = frozenset(DOOR_MARKS.values())


@lru_cache(maxsize=64)
def field_of_view(plan: str, eye: Square) -> frozenset[Square]:
    """The squares that can be seen from one, with the walls and doors that end the view."""
    quarters = (_quarter(plan, eye, facing) for facing in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    return frozenset({eye}.union(*quarters))


def _quarter(plan: str, eye: Square, facing: Square) -> Iterator[Square]:
    """Symmetric shadowcasting: scan outward row by row, between slopes that walls narrow."""
    floor, doors, (dx, dy) = deck_of(plan).floor, deck_of(plan).doors, facing
    # A slope is a numerator and a denominator, so that it is exact.
    rows = [(1, (-1, 1), (1, 1))]
    while rows:
        depth, start, end = rows.pop()
        first = (2 * depth * start[0] + start[1]) // (2 * start[1])
        last = -((end[1] - 2 * depth * end[0]) // (2 * end[1]))
        was_open = None
        for across in range(first, last + 1):
            square = eye[0] + dx * depth + dy * across, eye[1] + dy * depth + dx * across
            is_open = floor.get(square, DOOR) != DOOR or doors.get(square) == "open"
            centred = depth * start[0] <= across * start[1] and across * end[1] <= depth * end[0]
            if centred or not is_open:
                yield square
            edge = 2 * across - 1, 2 * depth
            if is_open and was_open is False:
                start = edge
            elif was_open and not is_open:
                rows.append((depth + 1, start, edge))
            was_open = is_open
        if was_open:
            rows.append((depth + 1, start, end))


@lru_cache(maxsize=64)
def _explored(plan: str, before: str, squares: frozenset[Square]) -> str:
    """Return the plan with only `squares` and what `before` shows, and the rest blank.

    A door is as it was last seen, and a locked one looks closed.
    """
    old = dict(enumerate(before.split("\n")))
    rows = []
    for y, row in enumerate(plan.replace(DOOR_MARKS["locked"], DOOR_MARKS["closed"]).split("\n")):
        shown = old.get(y, "").ljust(len(row))
        marks = (
            mark if (x, y) in squares else _remembered(shown[x], mark) for x, mark in enumerate(row)
        )
        rows.append("".join(marks).rstrip())
    return "\n".join(rows).rstrip("\n")


def _seen_from(plan: str, known: str, eye: Square) -> frozenset[Square]:
    """The field of view, and any known door that has changed and is in view as `in_view` has it."""
    deck, before, view = deck_of(plan), deck_of(known), field_of_view(plan, eye)
    changed = {at for at, _ in deck.doors.items() ^ before.doors.items() if at in before.floor}
    doors = [at for at in changed if has_line_of_effect(deck, Block.at(eye), Block.at(at))]
    return view.union(doors) if doors else view


def _remembered(seen: str, mark: str) -> str:
    """What is shown of a square that is out of view, given how it was last seen."""
    if seen == OUTSIDE or (seen in _DOORS and mark in _DOORS):
        return seen
    return mark


def _boarders(fight: DeckFight, ship: DeckCombatant) -> list[DeckCombatant]:
    return [unit for unit in fight.aboard(ship) if unit.side == PARTY and unit.is_creature]


def known_plan(fight: DeckFight, ship: DeckCombatant) -> str:
    """Return as much of a deck plan as the party has seen, with the rest blank."""
    known = ship.explored
    if ship.sheet.deck and ship.id in fight.boarded():
        for unit in _boarders(fight, ship):
            # The fallen see no door open, but the map must show where they lie.
            if unit.square and (unit.hp != 0 or unit.square not in deck_of(known).floor):
                known = _explored(ship.plan, known, _seen_from(ship.plan, known, unit.square))
    return known


def in_view(fight: DeckFight, ship: DeckCombatant, square: Square | None = None) -> bool:
    """Say whether the party can now see a square of a deck or, with none given, any of it.

    They see all of their own. A door no longer hides what they have once seen beyond it.
    """
    if ship.side == PARTY:
        return True
    if ship.id not in fight.boarded():
        return False
    eyes = [unit.square for unit in _boarders(fight, ship) if unit.square and unit.hp != 0]
    if square is None:
        return bool(eyes)
    if any(square in field_of_view(ship.plan, eye) for eye in eyes):
        return True
    explored = square in deck_of(known_plan(fight, ship)).floor
    return explored and any(
        has_line_of_effect(ship.deck, Block.at(eye), Block.at(square)) for eye in eyes
    )


def is_noticed(fight: DeckFight, unit: DeckCombatant) -> bool:
    """Say whether the party knows of a combatant, leaving aside how far off a ship is."""
    # A ship that one of them is aboard is known, however well hidden it is.
    if unit.side == PARTY or (unit.sheet.deck and unit.id in fight.boarded()):
        return True
    if unit.hidden:
        return False
    ship = fight.vessel(unit)
    if ship is unit:
        return True
    if unit.found_at == unit.square and _stays_put(unit):
        return is_noticed(fight, ship)
    return ship.side == PARTY or any(in_view(fight, ship, at) for at in fight.space(unit).squares())


def _stays_put(unit: DeckCombatant) -> bool:
    return bool(unit.out) or not unit.is_creature


class DeckPlay(Play[F, U]):
    """A command under rules that have decks. It keeps track of what boarders have seen."""

    @classmethod
    def when_tests(cls) -> "tuple[WhenTest, ...]":
        from tacship.kits.decks.when import DECK_TESTS  # Many fights have no goal or event.

        return (*super().when_tests(), *DECK_TESTS)

    def put(self, combatant: U) -> None:
        super().put(combatant)
        # At every step of a walk, so that the rooms on the way are remembered too.
        if combatant.side == PARTY and combatant.square and combatant.aboard:
            self._explore(self[combatant.aboard])

    def _explore(self, ship: U) -> None:
        # A preview is only for the GM, and is made at every key.
        if ship.side == PARTY or self.answers.mode is Mode.PREVIEW:
            return
        known = known_plan(self.fight, ship)
        if known != ship.explored:
            self.change(ship.id, explored=known)

    def confront(self, actor: str, target: str) -> None:
        """Let a boarder see the square of a foe when one acts on the other through a door."""
        for boarder, foe in ((self[actor], self[target]), (self[target], self[actor])):
            ship = self.fight.vessel(foe)
            if boarder.side != PARTY or ship.side == PARTY or boarder.aboard != ship.id:
                continue
            here, there = self.fight.space(boarder), self.fight.space(foe)
            if foe.square and not foe.hidden and has_line_of_effect(ship.deck, here, there):
                seen = _explored(ship.plan, ship.explored, frozenset(there.squares()))
                self.change(ship.id, explored=seen)

    def settle(self) -> None:
        super().settle()
        boarded = [who for who in self.fight.boarded() if self[who].side != PARTY]
        for ship in boarded:
            self._explore(self[ship])
        for unit in self.everyone() if boarded else ():
            if unit.aboard in boarded and unit.side != PARTY:
                found = _stays_put(unit) and self.known_to_party(unit.id)
                if found and unit.found_at != unit.square:
                    self.change(unit.id, found_at=unit.square)


#: Stands in for the stations that the players do not know, so that their list does not look whole.
OTHER_STATIONS = "other stations"


@by_identity
def public_friend_aboard(unit: U, ids: PublicIds) -> U:
    """Return a party member as the players' copy of the fight holds it."""
    return public_friend(unit, ids, "aboard", "at").but(aboard=ids.of.get(unit.aboard))


def outward_aboard(foe: DeckCombatant, ids: PublicIds, known_plan: str) -> dict[str, Any]:
    """Return the fields of a foe that anyone can see, with the part of its deck they know."""
    place = {"aboard": ids.of.get(foe.aboard), "square": foe.square, "explored": known_plan}
    return visible_fields(foe, ids) | place


def seen_position(station: BaseStation, known_plan: str) -> dict[str, Any]:
    """A station's mark and square, if the party has seen them."""
    if station.square in deck_of(known_plan).floor:
        return {"mark": station.mark, "square": station.square}
    return {}


def seen_places(ship: DeckCombatant, known_plan: str) -> dict[str, str]:
    floor = deck_of(known_plan).floor
    return {place: at for place, at in ship.sheet.places.items() if read_square(at) in floor}
