"""GM commands for ships with decks: reading `break`, `fix` and `board`, and setting SP."""

from collections.abc import Callable, Collection

from tacship.core.commands.targets import maybe_who, mover, who
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.gm_commands.set_fields import read_pool, require, say
from tacship.core.names import matching, slug
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.positions import (
    AnyDeckPlay,
    DeckCombatant,
    find_place,
    free_square,
    our_word,
    places,
)
from tacship.kits.decks.views import LitSquare
from tacship.kits.grid.geometry import Square
from tacship.kits.shields import ShieldedCombatant, ShieldedPlay

#: Finds the square that a word names on a ship's deck.
Finder = Callable[[DeckCombatant, str], Square]


def read_stations(play: AnyDeckPlay, words: Words) -> tuple[str, list[str]]:
    """[SHIP] STATION. A lone word is one of our stations, even if it could start a ship's name."""
    ship, word, after = play[play.fight.us], words.peek(), words.peek(1)
    ours = ["all", *(station.id for station in ship.stations)]
    words.offer(ours)
    lone = after is None or after.keyword.rstrip("=0123456789") in ("dc", "rounds")
    if not (word and lone and matching(slug(our_word(ship, word.text, ours)), ours)):
        ship = play[maybe_who(play, words, lambda unit: unit.is_ship) or ship.id]
    stations = [station.id for station in ship.stations]
    if words.keyword("all"):
        return ship.id, stations
    return ship.id, [read_station(words, ship, stations, f"station on {ship.name}")]


def read_station(words: Words, ship: DeckCombatant, stations: Collection[str], what: str) -> str:
    """One of these stations, by its id or by another of its names, such as its weapon's."""
    words.offer(stations)
    word = words.peek()
    if word and (other := our_word(ship, word.text, stations)) != word.text:
        words.take(what)
        return other
    return words.one_of(what, stations)


def board(play: AnyDeckPlay, words: Words) -> str:
    """[WHO] SHIP [PLACE]. Put a creature on that deck, and return its id."""
    boarder = maybe_who(play, words, lambda unit: unit.is_creature) or mover(play).id
    ship = play[who(play, words, "ship with a deck", lambda unit: unit.sheet.deck)]
    if not play[boarder].is_creature:
        raise Refusal(f"{play[boarder].name} is not a creature")
    words.offer(places(ship))
    near = find_place(ship, words.take("the place").text) if words else None
    square = free_square(play.fight, ship, near, boarder)
    play.change(boarder, aboard=ship.id, square=square)
    where = f"{play.called(ship.id)} at {square_name(square)}"
    play.log(f"{play.called(boarder)} boards {where}", "accent")
    return boarder


def set_place(
    play: AnyDeckPlay, words: Words, unit: DeckCombatant, find: Finder = find_place
) -> None:
    require(unit.square, unit, "place on a deck")
    ship = play.fight.vessel(unit)
    words.offer(places(ship))
    square = find(ship, words.take("the place").text)
    square = free_square(play.fight, ship, square, unit.id) if unit.is_creature else square
    play.change(unit.id, square=square)
    play.lit.append(LitSquare(square))
    say(play, unit, f"at {square_name(square)}")


def set_sp(play: ShieldedPlay, words: Words, unit: ShieldedCombatant) -> None:
    require(unit.is_ship, unit, "shields")
    play.change(unit.id, sp=read_pool(words, unit, "sp"))
    say(play, unit, f"SP {play[unit.id].sp}", private=True)
