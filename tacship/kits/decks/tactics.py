"""What the co-pilots of rule sets with decks have in common."""

from collections.abc import Container, Iterator

from tacship.core.state.fight import PARTY, Fight
from tacship.kits.decks.plan import FEET, Walk, square_name
from tacship.kits.decks.positions import DeckCombatant, DeckFight
from tacship.kits.grid.geometry import Square


def no_enemy_active(fight: Fight) -> str | None:
    """For rules in which one combatant acts at a time."""
    active = fight.active
    if active is None:
        return "No one is active"
    return f"It is {active.name}'s turn, not an enemy's" if active.side == PARTY else None


def opponents(fight: DeckFight) -> list[DeckCombatant]:
    """Enemy ships, and enemy creatures aboard the party's. Anything else need only be survived."""
    return [
        unit
        for unit in fight.combatants.values()
        if unit.side != PARTY
        if unit.is_ship or (unit.is_creature and fight.vessel(unit).side == PARTY)
    ]


def walks(way: Walk | None, feet: int, taken: Container[Square]) -> Iterator[str]:
    """Moves along a way, the longest first, since rough ground may put it beyond reach."""
    for square in reversed(way.squares[: feet // FEET] if way else ()):
        if square not in taken:
            yield f"move {square_name(square)}"
