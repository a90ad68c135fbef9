"""Floating across a deck with no gravity. Each rule set says who floats, when and how far."""

from collections.abc import Container, Mapping, Sequence
from itertools import islice

from tacship.core.commands.words import IncompleteLine, Words
from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.core.state.effects import Effect, Payload
from tacship.kits.decks.destinations import Goal, arrival_words
from tacship.kits.decks.hull import is_wall
from tacship.kits.decks.plan import FEET, Deck, read_square
from tacship.kits.decks.positions import AnyDeckPlay, DeckCombatant
from tacship.kits.grid.compass import DIRECTIONS
from tacship.kits.grid.geometry import Block, Square, heading, ray, squares_between

#: The effect on someone who floats on. Its value is how many feet they go each turn.
DRIFTING = "drifting"
#: A drift is traced square by square, so a push of many miles must not stall a key.
LONGEST_PUSH = 1_000


class Drift(Payload):
    PUBLIC = ("toward",)

    toward: Square


def drifting(toward: Square, feet: int) -> Effect:
    return Effect(name=DRIFTING, value=feet, payload=Drift(toward=toward))


def glide(
    deck: Deck,
    start: Square,
    toward: Square,
    distance: int,
    bodies: Container[Square] = (),
    handholds: Container[Square] = (),
) -> tuple[list[Square], Square | None]:
    """Float in a straight line: up to a wall or a body, or onto a handhold.

    Return the squares crossed, and the square of whatever stopped it.
    An outer door stops whoever did not start in it, so that no one leaves a ship by accident.
    """
    squares: list[Square] = []
    here = start
    for step in islice(ray(start, toward), distance):
        squeezed = is_wall(deck, (step[0], here[1])) and is_wall(deck, (here[0], step[1]))
        leaving = squares and here in deck.floor and step not in deck.floor
        if is_wall(deck, step) or step in deck.shut or squeezed or leaving or step in bodies:
            return squares, step
        squares.append(here := step)
        if step in handholds:
            return squares, step
    return squares, None


def whereabouts(ship: DeckCombatant, square: Square) -> str:
    """A square's name or station, or how far off the hull it is if past the plan's edge."""
    gap = Block.at((0, 0), ship.deck.width, len(ship.deck.rows)).gap(Block.at(square))
    return f"{gap * FEET} ft off the hull" if gap else arrival_words(ship, square)


def announce_float(
    play: AnyDeckPlay,
    who: str,
    how: str,
    squares: Sequence[Square],
    stop: Square | None,
    bodies: Mapping[Square, DeckCombatant],
    onward: Effect,
    feet: int,
) -> None:
    """Log a `glide` of so many feet. Unless it is stopped, it leaves the `onward` drift."""
    play.detach(who, lambda effect: effect.name == DRIFTING)
    if stop is None:
        play.attach(who, onward)
    if not squares:
        play.log(f"{play.called(who)} comes to rest")
        return
    ending = "and drifts on" if stop is None else "and stops"
    ending += f" against {play.called(bodies[stop].id)}" if stop and stop in bodies else ""
    where = whereabouts(play.fight.vessel(play[who]), squares[-1])
    course = f"{feet} ft to {where}, {ending}"
    play.log(f"{play.called(who)} {how} {play.arrival(who, course, square=squares[-1])}")


def read_heading(
    words: Words, unit: DeckCombatant, goals: Mapping[str, Goal], short_of: Container[Square] = ()
) -> tuple[Square, int | None]:
    """Read a direction, or a place to aim at. Return the heading, and the feet to any place.

    A goal that is to be stood beside is not reached if it is among `short_of`.
    """
    words.offer(("north", "east", "south", "west", *goals))
    word, start = words.peek(), unit.square or (0, 0)
    if word is None:
        raise IncompleteLine("Give the direction")
    if word.keyword in DIRECTIONS:
        return DIRECTIONS[words.take("the direction").keyword], None
    square = None if slug(word.text) in goals else read_square(word.text)
    goal, beside = (square, False) if square else words.name("place", goals)
    words.index += 1 if square else 0
    if goal == start:
        raise Refusal(f"{unit.name} is there already")
    short = 1 if beside and goal in short_of else 0
    return heading(start, goal), max(squares_between(start, goal) - short, 1) * FEET
