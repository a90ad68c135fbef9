"""`ignite`, `douse`, `breach` and `seal`."""

from collections.abc import Callable, Collection

from tacship.core.commands.targets import maybe_who
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.kits.decks.plan import read_square, square_name
from tacship.kits.decks.positions import find_place, places
from tacship.kits.grid.geometry import Square
from tacship.rules.void.mechanics import fires_and_breaches
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit


def _read_ship(play: VoidPlay, words: Words) -> Unit:
    """Read the ship's name, if one comes before the places. The default is ours."""
    word = words.peek()
    named = word is not None and words.peek(1) is not None and not read_square(word.text)
    return play[(named and maybe_who(play, words, lambda unit: unit.is_ship)) or play.fight.us]


def _start(play: VoidPlay, words: Words, begin: Callable[[VoidPlay, str, Square], None]) -> None:
    ship = _read_ship(play, words)
    words.offer(places(ship))
    for word in [words.take("the place"), *words.rest()]:
        begin(play, ship.id, find_place(ship, word.text))


def _read_squares(words: Words, ship: Unit, among: Collection[Square], what: str) -> list[Square]:
    words.offer(square_name(square).lower() for square in among)
    if not among:
        raise Refusal(f"{ship.name} has no {what}")
    if words.keyword("all"):
        return list(among)
    squares = [find_place(ship, word.text) for word in [words.take("the place"), *words.rest()]]
    for square in squares:
        if square not in among:
            raise Refusal(f"There is no {what} at {square_name(square)}")
    return list(dict.fromkeys(squares))


def ignite(play: VoidPlay, words: Words) -> None:
    _start(play, words, fires_and_breaches.ignite)


def breach(play: VoidPlay, words: Words) -> None:
    _start(play, words, fires_and_breaches.breach)


def douse(play: VoidPlay, words: Words) -> None:
    ship = _read_ship(play, words)
    for square in _read_squares(words, ship, ship.fires, "fire"):
        fires_and_breaches.douse(play, ship.id, square)


def seal(play: VoidPlay, words: Words) -> None:
    ship = _read_ship(play, words)
    holes = ship.breaches
    every = (word := words.peek()) is not None and word.keyword == "all"
    for square in _read_squares(words, ship, holes, "breach"):
        fires_and_breaches.seal(play, ship.id, square, holes[square] if every else 1)
