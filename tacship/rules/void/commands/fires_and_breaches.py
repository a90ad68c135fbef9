"""`ignite`, `douse`, `breach` and `seal`."""

from collections.abc import Callable

from tacship.core.commands.words import Words
from tacship.kits.decks.hull import read_ship, read_squares
from tacship.kits.decks.positions import find_place, places
from tacship.kits.grid.geometry import Square
from tacship.rules.void.mechanics import fires_and_breaches
from tacship.rules.void.mechanics.play import VoidPlay


def _start(play: VoidPlay, words: Words, begin: Callable[[VoidPlay, str, Square], None]) -> None:
    ship = read_ship(play, words)
    words.offer(places(ship))
    for word in [words.take("the place"), *words.rest()]:
        begin(play, ship.id, find_place(ship, word.text))


def ignite(play: VoidPlay, words: Words) -> None:
    _start(play, words, fires_and_breaches.ignite)


def breach(play: VoidPlay, words: Words) -> None:
    _start(play, words, fires_and_breaches.breach)


def douse(play: VoidPlay, words: Words) -> None:
    ship = read_ship(play, words)
    for square in read_squares(words, ship, ship.fires, "fire"):
        fires_and_breaches.douse(play, ship.id, square)


def seal(play: VoidPlay, words: Words) -> None:
    ship = read_ship(play, words)
    holes = ship.breaches
    every = (word := words.peek()) is not None and word.keyword == "all"
    for square in read_squares(words, ship, holes, "breach"):
        fires_and_breaches.seal(play, ship.id, square, holes[square] if every else 1)
