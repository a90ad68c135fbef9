"""What the co-pilots of rule sets with decks have in common."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator
from typing import TypeVar

from tacship.core.commands.options import Pick
from tacship.core.copilot import FightStatus
from tacship.core.state.fight import PARTY, Fight
from tacship.kits.decks.destinations import WALK, Router
from tacship.kits.decks.plan import FEET, square_name
from tacship.kits.decks.positions import DeckCombatant, DeckFight
from tacship.kits.grid.geometry import Square

C = TypeVar("C", bound=DeckCombatant)


def no_enemy_active(fight: Fight) -> str | None:
    """Return why no enemy turn can be suggested now, or None if one can."""
    active = fight.active
    if active is None:
        return "No one is active"
    return f"It is {active.name}'s turn, not an enemy's" if active.side == PARTY else None


def opponents(fight: DeckFight) -> list[DeckCombatant]:
    """Return those the party must beat to win: enemy ships, and enemies aboard its own ships."""
    return [
        unit
        for unit in fight.combatants.values()
        if unit.side != PARTY
        if unit.is_ship or (unit.is_creature and fight.vessel(unit).side == PARTY)
    ]


def standing(
    fight: DeckFight,
    is_beaten: Callable[[DeckCombatant], bool],
    ships: Iterable[DeckCombatant],
    crew: Collection[DeckCombatant],
) -> FightStatus:
    """Say who is winning. The party has lost when all of `ships`, or of `crew`, are beaten."""
    lost = all(map(is_beaten, ships)) or (bool(crew) and all(map(is_beaten, crew)))
    won = not lost and all(map(is_beaten, opponents(fight)))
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


def walks(
    walker: str, route: Router, suits: Callable[[Square], bool], feet: int, taken: Container[Square]
) -> Iterator[Pick]:
    """Yield walks of up to `feet` toward the nearest free square that `suits` accepts.

    The longest comes first. Shorter ones follow, since rough ground may put it beyond reach.
    """
    way = route(lambda at: at not in taken and suits(at))
    for square in reversed(way.squares[: feet // FEET] if way else ()):
        if square not in taken:
            yield Pick(walker, WALK, choices={"place": square_name(square)})
