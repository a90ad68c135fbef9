"""Changes to a ship with a deck: a new stat block, lasting faults, and moves in the builder."""

from tacship.core.errors import Refusal
from tacship.core.library import Document
from tacship.core.state.carry_over import Lasting
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.positions import (
    AnyDeckPlay,
    DeckCombatant,
    DeckFight,
    crowded_squares,
    free_square,
    place_at,
)
from tacship.kits.decks.stations import DeckStatBlock
from tacship.kits.grid.geometry import Square
from tacship.kits.shields import replace_sheet_with_shields


def replace_sheet_with_deck(play: AnyDeckPlay, who: str, sheet: DeckStatBlock) -> None:
    """Give a combatant a new stat block, keeping its damage and refitting its deck."""
    unit: DeckCombatant = play[who]
    replace_sheet_with_shields(play, who, sheet)
    if unit.is_ship and (sheet.deck, sheet.stations) != (unit.sheet.deck, unit.sheet.stations):
        gone = {s.id for s in unit.stations} - {s.id for s in play[who].stations}
        play.detach(who, lambda effect: effect.part in gone)
        _move_to_new_deck(play, unit)


def _move_to_new_deck(play: AnyDeckPlay, before: DeckCombatant) -> None:
    """After a deck is redrawn, keep everyone at their station and move anyone out of a wall."""
    ship = play[before.id]
    squares = {station.id: station.square for station in ship.stations}
    moved = {station.square: squares.get(station.id) for station in before.stations}
    for unit in (each for each in play.everyone() if each.aboard == ship.id and each.square):
        if ship.sheet.deck is None:
            raise Refusal(f"{ship.name} needs its deck while {unit.name} is aboard")
        if square := moved.get(unit.square):
            play.change(unit.id, square=square)
        elif unit.square not in ship.deck.floor:
            play.change(unit.id, square=free_square(play.fight, ship, None, unit))


def lasting_faults(ship: DeckCombatant, name: str) -> Lasting:
    """Return the stations under the effect `name` with no duration, for `carry` to keep."""
    down = (effect.part for effect in ship.effects if effect.name == name and not effect.ends)
    return Lasting("broken", frozenset(filter(None, down)))


def step_on_deck(fight: DeckFight, unit: DeckCombatant, dx: int, dy: int) -> Document:
    """Return the `at` key that moves it to the next free square in a direction, past any wall."""
    ship, (x, y) = fight.vessel(unit), unit.square or (0, 0)
    plan = ship.deck
    taken = crowded_squares(fight, ship, unit)
    ahead = ((x + dx * n, y + dy * n) for n in range(1, max(plan.width, len(plan.rows))))
    square = next((at for at in ahead if at in plan.floor and at not in taken), (x, y))
    return _at(ship, square)


def place_on_deck(fight: DeckFight, unit: DeckCombatant, map_kind: str, square: Square) -> Document:
    """Return the `at` key that puts it on a square of the deck that it is on."""
    ship = fight.vessel(unit)
    if map_kind != "deck" or unit.square is None:
        raise Refusal(f"{unit.name} does not go on that map")
    if square not in ship.deck.floor:
        raise Refusal(f"There is no floor at {square_name(square)}")
    if other := crowded_squares(fight, ship, unit).get(square):
        raise Refusal(f"{other.name} is at {square_name(square)}")
    return _at(ship, square)


def _at(ship: DeckCombatant, square: Square) -> Document:
    return {"at": place_at(ship, square) or square_name(square)}
