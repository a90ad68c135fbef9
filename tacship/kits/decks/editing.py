"""What the builder and a campaign need of a deck."""

from tacship.core.library import Document
from tacship.core.state.carry_over import Lasting
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.positions import (
    DeckCombatant,
    DeckFight,
    place_at,
)


def faults(ship: DeckCombatant, name: str) -> Lasting:
    """The stations with a fault that will not end by itself."""
    down = (effect.part for effect in ship.effects if effect.name == name and not effect.ends)
    return Lasting("broken", frozenset(filter(None, down)))


def step_on_deck(fight: DeckFight, unit: DeckCombatant, dx: int, dy: int) -> Document:
    """The `at` of the next free square in one direction, past any wall."""
    ship, (x, y) = fight.vessel(unit), unit.square or (0, 0)
    plan = ship.deck
    taken = {other.square for other in fight.aboard(ship) if other.is_creature}
    ahead = ((x + dx * n, y + dy * n) for n in range(1, max(plan.width, len(plan.rows))))
    square = next((at for at in ahead if at in plan.floor and at not in taken), (x, y))
    return {"at": place_at(ship, square) or square_name(square)}
