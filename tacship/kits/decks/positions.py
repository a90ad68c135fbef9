"""Combatants on decks: where they stand, and the places that they can name."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, Protocol, TypeVar

from tacship.core.caching import by_identity, latest
from tacship.core.commands.play import Play
from tacship.core.commands.words import find
from tacship.core.errors import Mistake, Refusal, unknown
from tacship.core.models import reads
from tacship.core.names import matching, slug, suggest
from tacship.core.state.fight import PARTY, Combatant, Fight, HasCombatants
from tacship.kits.decks.plan import Deck, DoorState, deck_of, read_square, square_name, with_doors
from tacship.kits.decks.spaces import overlapping, space_on
from tacship.kits.decks.stations import BaseStation, DeckStatBlock, DeckTable
from tacship.kits.decks.walking import nearest_free
from tacship.kits.grid.geometry import Block, Square
from tacship.kits.shields import ShieldedCombatant

S = TypeVar("S", bound=BaseStation, covariant=True)


class _Stationed(Protocol[S]):
    """Lets `station_at` return the rule set's own class of station."""

    @property
    def stations(self) -> tuple[S, ...]: ...


class DeckCombatant(ShieldedCombatant, defer_build=True):
    """A combatant under rules that have decks: a ship, or whatever is aboard one."""

    sheet: DeckStatBlock
    #: Where it is on the ship that it is aboard.
    square: Square | None = None
    #: The plan of its deck as far as the party's boarders have seen it. The rest is blank.
    explored: str = ""
    #: For a body or a hazard on such a deck: the square where they have seen it lie.
    found_at: Square | None = None
    #: The doors of its deck that have been changed in play, by the names of their squares.
    doors: dict[str, DoorState] = {}

    @property
    def across(self) -> int:
        """The side of its space, in squares."""
        return 1

    @property
    def shares_square(self) -> bool:
        """Whether it is so small that others can stand where it does."""
        return False

    @property
    def stations(self) -> tuple[BaseStation, ...]:
        return self.sheet.stations or ()

    @property
    def down_stations(self) -> list[str]:
        """The ids of its stations that are out of action."""
        return []

    @property
    def other_station_names(self) -> Mapping[str, str]:
        """Words that stand for a station, each with that station's id."""
        return {}

    def station_at(self: _Stationed[S], square: Square | None) -> S | None:
        for station in self.stations if square else ():
            if station.square == square:
                return station
        return None

    @property
    def plan(self) -> str:
        """Its deck plan, with its doors marked. The players' copy of a foe has what they saw."""
        sheet = self.sheet
        if not sheet.deck:
            return self.explored
        if self.doors or sheet.open_doors or sheet.closed_doors or sheet.locked_doors:
            return _plan_with_doors(self)
        return sheet.deck

    @cached_property
    @reads("sheet", "doors", "explored")
    def deck(self) -> Deck:
        return deck_of(self.plan)


@by_identity
def _plan_with_doors(ship: DeckCombatant) -> str:
    first = ((square, state) for square, state, _ in ship.sheet.doors_at_first())
    since = ((read_square(name), state) for name, state in ship.doors.items())
    return with_doors(ship.sheet.deck or "", (*first, *since))


U = TypeVar("U", bound=DeckCombatant)


class DeckFight(Fight, defer_build=True):
    combatants: Mapping[str, DeckCombatant]
    table: DeckTable = DeckTable.model_construct()

    def vessel(self: HasCombatants[U], unit: U) -> U:
        """The ship that it is aboard. Anything in space is its own vessel."""
        return self.combatants[unit.aboard] if unit.aboard and unit.square else unit

    def aboard(self: HasCombatants[U], ship: DeckCombatant) -> list[U]:
        return list(_by_deck(self.combatants).get(ship.id, ()))

    def space(self, unit: DeckCombatant) -> Block:
        """The squares that something on a deck takes up."""
        square = unit.square or (0, 0)
        if unit.across == 1:
            return Block.at(square)
        return space_on(self.vessel(unit).deck, square, unit.across)

    def opposition(self) -> list[Combatant]:
        """Leave out those aboard an enemy ship, since the ship itself is counted."""
        ours = {None, *(unit.id for unit in self.combatants.values() if unit.side == PARTY)}
        return [foe for foe in super().opposition() if self[foe.id].aboard in ours]

    def boarded(self) -> set[str]:
        """The ships that one of the party is aboard, alive or not."""
        return _boarded(self.combatants)


#: For code that works under any rules that have decks.
AnyDeckPlay = Play[DeckFight, DeckCombatant]
P = TypeVar("P", bound=Play[DeckFight, Any])


@latest
def _boarded(combatants: Mapping[str, DeckCombatant]) -> set[str]:
    return {u.aboard for u in combatants.values() if u.side == PARTY and u.aboard}


@latest
def _by_deck(combatants: Mapping[str, U]) -> dict[str, list[U]]:
    decks: dict[str, list[U]] = {}
    for unit in combatants.values():
        if unit.aboard and unit.square and not unit.out:
            decks.setdefault(unit.aboard, []).append(unit)
    return decks


def starting_position(fight: DeckFight, sheet: DeckStatBlock) -> tuple[str, Square | None]:
    """Return the ship and square that a stat block's `aboard` and `at` name.

    The ship defaults to the party's.
    """
    ships = [ship for ship in fight.combatants.values() if ship.sheet.deck]
    decked = {key: ship.id for ship in ships for key in (ship.id, slug(ship.name))}
    decked["us"] = fight.us
    key = sheet.aboard or "us"
    if key not in decked:
        hint = suggest(key, decked)
        raise Mistake(("aboard",), f"aboard: no ship with a deck is called '{key}'{hint}")
    try:
        return decked[key], find_place(fight[decked[key]], sheet.at) if sheet.at else None
    except Refusal as refusal:
        raise Mistake(("at",), str(refusal)) from None


def places(ship: DeckCombatant) -> Mapping[str, Square]:
    """Map the stations and named places of a ship's deck to their squares."""
    named = {place: read_square(square) for place, square in ship.sheet.places.items()}
    named |= {station.id: station.square for station in ship.stations}
    return {place: square for place, square in named.items() if square}


def place_at(ship: DeckCombatant, square: Square | None) -> str | None:
    return next((name for name, at in places(ship).items() if at == square), None)


def resolve_station_name(ship: DeckCombatant, word: str, known: Collection[str]) -> str:
    """If a word is another name for a `known` station, return that id. Else return the word."""
    typed, others = slug(word), ship.other_station_names
    if typed in known or (typed not in others and matching(typed, known)):
        return word
    found = {others[name] for name in matching(typed, others)}.intersection(known)
    return found.pop() if len(found) == 1 else word


def find_place(ship: DeckCombatant, word: str) -> Square:
    known, square = places(ship), read_square(word)
    if square is None or slug(word) in known:
        key = find(resolve_station_name(ship, word, known), known)
        if key is None:
            raise unknown(word, "station, place or square", known)
        return known[key]
    if square not in ship.deck.floor:
        raise Refusal(f"{square_name(square)} is a wall, or outside {ship.name}")
    return square


def free_square(
    fight: DeckFight, ship: DeckCombatant, near: Square | None, unit: DeckCombatant
) -> Square:
    """Return `near` if there is room, or else the nearest free square that has no station."""
    deck, taken = ship.deck, crowded_squares(fight, ship, unit)
    if near is not None and near not in deck.shut:
        # A large creature would rather shift about `near` than leave it.
        shifts = Block(near[0] - unit.across + 1, near[1] - unit.across + 1, *near).squares()
        for square in (at for at in reversed(shifts) if at not in taken):
            if square == near or (
                square in deck.clear and near in space_on(deck, square, unit.across).squares()
            ):
                return square
    origin = near or places(ship).get("airlock") or deck.middle
    stations = (station.square for station in ship.stations if station.square)
    return nearest_free(deck, origin, {*taken, *stations, *deck.shut})


def crowded_squares(
    fight: DeckFight, ship: DeckCombatant, unit: DeckCombatant
) -> dict[Square, DeckCombatant]:
    """Map each square where `unit` would overlap another creature to that creature."""
    others = (other for other in fight.aboard(ship) if other.is_creature and other.id != unit.id)
    taken = {square: other for other in others for square in fight.space(other).squares()}
    return overlapping(ship.deck, unit.across, taken)
