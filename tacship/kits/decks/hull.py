"""A deck's hull and rooms, and reading where on it a breach or a fire is."""

from collections.abc import Collection
from functools import lru_cache

from tacship.core.commands.play import Play
from tacship.core.commands.targets import maybe_who
from tacship.core.commands.words import Words
from tacship.core.errors import NotNow
from tacship.kits.decks.plan import DOOR, WALL, Deck, deck_of, read_square, square_name
from tacship.kits.decks.positions import DeckCombatant, DeckFight, U, find_place
from tacship.kits.grid.geometry import Square


def is_wall(deck: Deck, square: Square) -> bool:
    x, y = square
    return 0 <= y < len(deck.rows) and x >= 0 and deck.rows[y][x : x + 1] == WALL


def is_outside(deck: Deck, square: Square) -> bool:
    return square not in deck.floor and not is_wall(deck, square)


@lru_cache(maxsize=256)
def room_of(plan: str, square: Square, *, past_open_doors: bool = False) -> frozenset[Square]:
    """The squares that share air with this one. Walls and doors hold it back."""
    deck = deck_of(plan)
    ajar = {at for at, state in deck.doors.items() if state == "open"} if past_open_doors else ()
    room, edge = {square}, [square]
    while edge:
        x, y = edge.pop()
        for step in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if (deck.floor.get(step, DOOR) != DOOR or step in ajar) and step not in room:
                room.add(step)
                edge.append(step)
    return frozenset(room)


def read_ship(play: Play[DeckFight, U], words: Words) -> U:
    """Read the ship's name, if one comes before the places. The default is ours."""
    word = words.peek()
    named = word is not None and words.peek(1) is not None and not read_square(word.text)
    return play[(named and maybe_who(play, words, lambda unit: unit.is_ship)) or play.fight.us]


def read_squares(
    words: Words, ship: DeckCombatant, among: Collection[Square], what: str
) -> list[Square]:
    words.offer(square_name(square).lower() for square in among)
    if not among:
        raise NotNow(f"{ship.name} has no {what}")
    if words.keyword("all"):
        return list(among)
    squares = [find_place(ship, word.text) for word in [words.take("the place"), *words.rest()]]
    for square in squares:
        if square not in among:
            raise NotNow(f"There is no {what} at {square_name(square)}")
    return list(dict.fromkeys(squares))
