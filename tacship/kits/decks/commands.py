"""The GM commands for ships with decks: break, fix, board and door."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable
from functools import partial

from tacship.core.commands.stat_blocks import S
from tacship.core.commands.targets import maybe_who, mover, who
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.gm_commands.set_fields import log_change, require
from tacship.core.names import matching, slug
from tacship.core.state.effects import Ending
from tacship.kits.decks.doors import door
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.positions import (
    AnyDeckPlay,
    DeckCombatant,
    P,
    U,
    find_place,
    free_square,
    places,
    resolve_station_name,
)
from tacship.kits.decks.questions import choose_station
from tacship.kits.decks.views import LitSquare
from tacship.kits.grid.geometry import Square
from tacship.kits.pool_commands import PoolCommands

#: Finds the square that a word names on a ship's deck.
Finder = Callable[[DeckCombatant, str], Square]


class DeckCommands(PoolCommands[P, U, S]):
    still_aboard = "Crew are aboard {ship}. Move them with board first"
    #: The keywords, each with a number, that may follow `break STATION`.
    break_options: tuple[str, ...] = ("rounds",)

    def verbs(self) -> list[Verb[P]]:
        fault = "[SHIP] STATION" + "".join(f" [{option} N]" for option in self.break_options)
        boarding = "Put a creature on another ship's deck."
        door_usage = "[SHIP] SQUARE open|closed|locked|automatic [by WHO]"
        return [
            *super().verbs(),
            Verb("break", fault, "Disable a station, or all.", self.break_, "x"),
            Verb("fix", "[SHIP] STATION", "End a station's malfunction, or all.", self.fix, "f"),
            Verb("board", "[WHO] SHIP [PLACE]", boarding, self.board),
            Verb("door", door_usage, "Open, close or lock a door.", self.door),
        ]

    def values_in_fight(self, play: P, sheet: S, field: str) -> Iterable[str]:
        if field == "at":
            ship = play.names().get(getattr(sheet, "aboard", None) or "", play.fight.us)
            return places(play[ship])
        return super().values_in_fight(play, sheet, field)

    def break_(self, play: P, words: Words) -> None:
        ship, stations = _read_stations(play, words)
        dc = ends = None
        while option := words.option(*self.break_options):
            if option == "dc":
                dc = words.number("the repair DC", 0)
            else:
                ends = play.after_rounds(words.number("rounds", 1))
        self.break_stations(play, ship, stations, ends, dc)

    @abstractmethod
    def break_stations(
        self, play: P, ship: str, stations: list[str], ends: Ending | None, dc: int | None
    ) -> None: ...

    def fix(self, play: P, words: Words) -> None:
        self.fix_stations(play, *_read_stations(play, words))

    @abstractmethod
    def fix_stations(self, play: P, ship: str, stations: list[str], /) -> None: ...

    def door(self, play: P, words: Words) -> None:
        door(play, words, partial(self.work_door, play))

    def work_door(self, play: P, who: str, /) -> bool:
        """Spend whatever it costs a creature to work a door, and say whether it manages to."""
        return True

    def board(self, play: P, words: Words) -> None:
        boarder = maybe_who(play, words, lambda unit: unit.is_creature) or mover(play).id
        ship = play[who(play, words, "ship with a deck", lambda unit: unit.sheet.deck)]
        if not play[boarder].is_creature:
            raise Refusal(f"{play[boarder].name} is not a creature")
        words.offer(places(ship))
        near = find_place(ship, words.take("the place").text) if words else None
        square = free_square(play.fight, ship, near, play[boarder])
        origin = play[play.fight.vessel(play[boarder]).id]
        play.change(boarder, aboard=ship.id, square=square)
        where = f"{play.called(ship.id)} at {square_name(square)}"
        play.log(f"{play.called(boarder)} boards {where}", "accent")
        self.boarded(play, boarder, origin)

    @abstractmethod
    def boarded(self, play: P, boarder: str, origin: U) -> None:
        """Apply the rule set's consequences of boarding. `origin` is the ship it left."""


def _read_stations(play: AnyDeckPlay, words: Words) -> tuple[str, list[str]]:
    """Read [SHIP] STATION, and return the ids of the ship and of the stations.

    A lone word is taken for a station of the party's ship, even if it could start a ship's name.
    """
    ship, word, after = play[play.fight.us], words.peek(), words.peek(1)
    ours = ["all", *(station.id for station in ship.stations)]
    words.offer(ours)
    lone = after is None or after.keyword.rstrip("=0123456789") in ("dc", "rounds")
    if not (word and lone and matching(slug(resolve_station_name(ship, word.text, ours)), ours)):
        ship = play[maybe_who(play, words, lambda unit: unit.is_ship) or ship.id]
    stations = [station.id for station in ship.stations]
    if words.keyword("all"):
        return ship.id, stations
    if stations and not words:
        words.offer(stations)
        return ship.id, [choose_station(play, f"{ship.name}: which station", stations)]
    return ship.id, [read_station(words, ship, stations, f"station on {ship.name}")]


def read_station(words: Words, ship: DeckCombatant, stations: Collection[str], what: str) -> str:
    """Read one of these stations, by its id or by another name, such as its weapon's."""
    words.offer(stations)
    word = words.peek()
    if word and (other := resolve_station_name(ship, word.text, stations)) != word.text:
        words.take(what)
        return other
    return words.one_of(what, stations)


def set_place(
    play: AnyDeckPlay, words: Words, unit: DeckCombatant, find: Finder = find_place
) -> None:
    require(unit.square, unit, "place on a deck")
    ship = play.fight.vessel(unit)
    words.offer(places(ship))
    square = find(ship, words.take("the place").text)
    square = free_square(play.fight, ship, square, unit) if unit.is_creature else square
    play.change(unit.id, square=square)
    play.lit.append(LitSquare(square))
    log_change(play, unit, f"at {square_name(square)}")
