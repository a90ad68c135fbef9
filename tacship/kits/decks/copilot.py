"""What the co-pilots of rule sets with decks have in common."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeVar

from tacship.core.copilot import FightStatus
from tacship.core.state.fight import PARTY
from tacship.kits.decks.positions import DeckCombatant, DeckFight

C = TypeVar("C", bound=DeckCombatant)


def opponents(fight: DeckFight) -> list[DeckCombatant]:
    """Return those the party must beat to win: enemy ships, and enemies aboard its own ships."""
    return list(_opponents(fight))


def _opponents(fight: DeckFight) -> Iterator[DeckCombatant]:
    return (
        unit
        for unit in fight.combatants.values()
        if unit.side != PARTY
        if unit.is_ship or (unit.is_creature and fight.vessel(unit).side == PARTY)
    )


def standing(
    fight: DeckFight,
    is_beaten: Callable[[DeckCombatant], bool],
    ships: Iterable[DeckCombatant],
    crew: Collection[DeckCombatant],
) -> FightStatus:
    """Say who is winning. The party has lost when all of `ships`, or of `crew`, are beaten."""
    lost = all(map(is_beaten, ships)) or (bool(crew) and all(map(is_beaten, crew)))
    won = not lost and all(map(is_beaten, _opponents(fight)))
    return FightStatus(won, lost, nearly_lost=is_beaten(fight.combatants[fight.us]))


def gaps(
    fight: DeckFight,
    units: Iterable[C],
    repels: Callable[[C], bool],
    also_lacks: Callable[[C], Iterable[str]],
) -> Iterator[str]:
    """Name the numbers that a forecast needs and the stat blocks lack.

    It checks ships and opponents and, if there are boarders, the units that `repels` picks.
    """
    enemies = opponents(fight)
    boarded = any(unit.is_creature for unit in enemies)
    for unit in units:
        if unit.is_ship or unit in enemies or (boarded and repels(unit)):
            if unit.hp is None:
                yield f"{unit.name}'s {unit.pool_name}"
            yield from also_lacks(unit)
