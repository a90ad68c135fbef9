"""Combatants on decks: where they stand, and the places that they can name."""

from collections.abc import Collection, Mapping
from typing import Any, Protocol, TypeVar

from tacship.core.caching import latest
from tacship.core.commands.play import Play
from tacship.core.commands.words import find
from tacship.core.errors import Mistake, Refusal, unknown
from tacship.core.names import matching, slug, suggest
from tacship.core.state.fight import PARTY, Combatant, Fight, HasCombatants
from tacship.kits.decks.plan import Deck, deck_of, read_square, square_name
from tacship.kits.decks.spaces import space_on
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
        """Its deck plan. In the players' copy of a fight, a foe has only the explored part."""
        return self.sheet.deck or self.explored

    @property
    def deck(self) -> Deck:
        return deck_of(self.plan)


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
            return Block(*square, *square)
        return space_on(self.vessel(unit).deck, square, unit.across)

    def opposition(self) -> list[Combatant]:
        """Leave out those aboard an enemy ship, since the ship itself is counted."""
        ours = {None, *(unit.id for unit in self.combatants.values() if unit.side == PARTY)}
        return [foe for foe in super().opposition() if self[foe.id].aboard in ours]

    @latest
    def boarded(self) -> set[str]:
        """The ships that one of the party is aboard, alive or not."""
        return {u.aboard for u in self.combatants.values() if u.aboard and u.side == PARTY}


#: For code that works under any rules that have decks.
AnyDeckPlay = Play[DeckFight, DeckCombatant]
P = TypeVar("P", bound=Play[DeckFight, Any])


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


def free_square(fight: DeckFight, ship: DeckCombatant, near: Square | None, who: str) -> Square:
    """Return `near` if it is free, or else the nearest free square that has no station."""
    taken = {unit.square for unit in fight.aboard(ship) if unit.is_creature and unit.id != who}
    if near is not None and near not in taken:
        return near
    origin = near or places(ship).get("airlock") or ship.deck.middle
    taken |= {station.square for station in ship.stations}
    return nearest_free(ship.deck, origin, set(filter(None, taken)))
