"""Opening, closing and locking the doors of a deck."""

from collections.abc import Callable

from tacship.core.commands.targets import maybe_who, who
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.secrets import GM_ONLY, redact
from tacship.core.state.fight import PARTY
from tacship.kits.decks.plan import DOOR, DOOR_MARKS, SHUT, DoorState, square_name
from tacship.kits.decks.positions import AnyDeckPlay, DeckCombatant, DeckFight, find_place, places
from tacship.kits.decks.sight import in_view
from tacship.kits.decks.views import LitSquare
from tacship.kits.grid.geometry import Block, Square

_STATES: dict[str, DoorState] = {state: state for state in DOOR_MARKS}
_DEEDS = {"automatic": "resets", "open": "opens", "closed": "closes", "locked": "locks"}


def set_door(
    play: AnyDeckPlay, ship: str, square: Square, state: DoorState, by: str | None = None
) -> None:
    """Change a door, and tell the players as much as they can see of it."""
    before, name = play[ship].deck.doors.get(square), square_name(square)
    seen = in_view(play.fight, play[ship], square)
    play.change(ship, doors=play[ship].doors | {name: state})
    seen = seen or in_view(play.fight, play[ship], square)
    looks, secrecy = state, "" if seen else GM_ONLY
    # On another side's deck, a locked door looks like any closed one.
    if play[ship].side != PARTY and state in SHUT:
        looks, secrecy = "closed", GM_ONLY if before in SHUT else secrecy
    if by:
        text = f"{play.called(by)} {redact(_DEEDS[state], _DEEDS[looks])} the door at {name}"
    else:
        text = f"The door at {name} is {redact(state, looks)}"
    play.log(secrecy + text)


def open_on_the_way(play: AnyDeckPlay, who: str, square: Square) -> None:
    """Open the door on a square that a creature is about to walk into, if it is closed."""
    ship = play.fight.vessel(play[who])
    if ship.deck.doors.get(square) == "closed":
        set_door(play, ship.id, square, "open", who)


def door(play: AnyDeckPlay, words: Words, work: Callable[[str], bool]) -> None:
    """Carry out `door`. `work` has a creature work one, and says whether it manages to."""
    ship = _read_ship(play, words)
    doors = [at for at, mark in ship.deck.floor.items() if mark == DOOR]
    words.offer(place for place, at in places(ship).items() if at in doors)
    words.offer(square_name(at).lower() for at in doors)
    square = find_place(ship, words.take("the door's square").text)
    play.lit.append(LitSquare(square))
    name = square_name(square)
    if square not in doors:
        raise Refusal(f"{ship.name} has no door at {name}")
    state, by = words.name("state", _STATES), None
    words.offer(["by"])
    if words.keyword("by"):
        by = who(play, words, "creature", lambda unit: unit.is_creature)
    if state == ship.deck.doors.get(square, "automatic") and by:
        raise Refusal(f"The door at {name} is {state} already")
    if state in SHUT:
        play.forbid(why_it_cannot_shut(play.fight, ship, square))
    if by:
        play.forbid(_why_not_by(play.fight, ship, square, play[by]))
        play.answers.typed.extend(words.rest())
        if not work(by):
            return
    set_door(play, ship.id, square, state, by)


def _read_ship(play: AnyDeckPlay, words: Words) -> DeckCombatant:
    """Read a ship's name. With none, it is the deck that the active creature is on, or ours."""
    after = words.peek(1)
    has_ship = after and not any(state.startswith(after.keyword) for state in _STATES)
    if has_ship and (named := maybe_who(play, words, lambda unit: unit.sheet.deck)):
        return play[named]
    active = play.fight.active
    return play.fight.vessel(active) if active and active.square else play[play.fight.us]


def why_it_cannot_shut(fight: DeckFight, ship: DeckCombatant, square: Square) -> str | None:
    for unit in fight.aboard(ship):
        if unit.is_creature and square in fight.space(unit).squares():
            return f"{unit.name} is in the doorway"
    return None


def _why_not_by(
    fight: DeckFight, ship: DeckCombatant, square: Square, unit: DeckCombatant
) -> str | None:
    if unit.aboard != ship.id or fight.space(unit).gap(Block.at(square)) > 1:
        return f"{unit.name} is not beside that door"
    if ship.deck.doors.get(square) == "locked" and unit.side != ship.side:
        return "That door is locked"
    return None
