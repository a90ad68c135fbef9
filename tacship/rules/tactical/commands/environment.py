"""`push`, `breach` and `seal`, and setting a ship's gravity and air."""

from tacship.core.commands.targets import mover
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.gm_commands.set_fields import Setter, read_switch, require
from tacship.kits.decks.destinations import goals, named_before, steer_on_deck
from tacship.kits.decks.drifting import LONGEST_PUSH, read_heading
from tacship.kits.decks.hull import read_ship, read_squares
from tacship.kits.decks.plan import FEET
from tacship.kits.decks.positions import find_place, places
from tacship.rules.tactical.actions.available import basic_actions
from tacship.rules.tactical.actions.perform import perform
from tacship.rules.tactical.mechanics import decompression, environment
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import Unit


def push(play: TacticalPlay, words: Words) -> None:
    unit = mover(play, "push east")
    if not unit.is_creature:
        raise Refusal(f"{unit.name} is not a creature")
    (attempt,), start = basic_actions(unit, ["push-off"]), words.index
    read_heading(words, unit, goals(play.fight, unit))
    attempt.words["to"] = "-".join(word.text for word in words.words[start : words.index])
    if feet := words.maybe_number("feet", FEET, LONGEST_PUSH):
        attempt.numbers["feet"] = feet
    play.answers.typed.extend(words.rest())
    perform(play, attempt)


def steer_push(play: TacticalPlay, line: str, dx: int, dy: int) -> str | None:
    """Return the `push` line after an arrow key: aimed one square further."""
    head, _, tail = line.rpartition("push")
    named = named_before(play.fight, head)
    unit = play[named] if named else play.fight.active
    if unit is None or unit.square is None or len(tail.split()) > 1:
        return None
    return f"{head}push {steer_on_deck(play.fight, unit, tail.strip(), dx, dy)}"


def breach(play: TacticalPlay, words: Words) -> None:
    ship = _read_ship_before_place(play, words)
    require(ship.sheet.deck, ship, "deck")
    words.offer(places(ship))
    square = find_place(ship, words.take("the place").text)
    play.answers.typed.extend(words.rest())
    decompression.breach(play, ship.id, square)


def _read_ship_before_place(play: TacticalPlay, words: Words) -> Unit:
    """A place of our own ship's comes first, since only rolls may follow it."""
    ours, word = play[play.fight.us], words.peek()
    return ours if word and word.keyword in places(ours) else read_ship(play, words)


def seal(play: TacticalPlay, words: Words) -> None:
    ship = read_ship(play, words)
    for square in read_squares(words, ship, environment.breaches(ship), "breach"):
        decompression.seal(play, ship.id, square)


def switch(field: str, state: str) -> Setter[TacticalPlay, Unit]:
    """Make the setter of a ship's `gravity` or `air`. `state` is its effect while that is off."""

    def setter(play: TacticalPlay, words: Words, unit: Unit) -> None:
        require(unit.is_ship, unit, f"{field} of its own")
        if not read_switch(words):
            environment.lose(play, unit.id, state)
        elif not play.end_effects(unit.id, lambda effect: effect.name == state):
            play.log(f"{play.called(unit.id)} has {field} already", "dim")

    return setter
