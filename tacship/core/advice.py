"""What a rule set tells the co-pilot: simple tactics for either side, and how a fight stands."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, NamedTuple

from tacship.core.state.fight import PARTY, Combatant, Fight
from tacship.kits.decks.plan import FEET, Walk, square_name
from tacship.kits.decks.positions import DeckCombatant, DeckFight
from tacship.kits.grid.geometry import Square


class FightStatus(NamedTuple):
    """How a fight stands for the party."""

    won: bool
    lost: bool
    #: The party's ship is in the state that `Advice.peril` names.
    imperilled: bool


class Advice(NamedTuple):
    """The callables take the rule set's own kind of Fight."""

    #: Lines for whoever acts now, the best first. The first that the rules accept is played, and
    #: then it is asked again. Each must spend something, so that every turn runs out of them.
    moves: Callable[[Any], Iterable[str]]
    #: Why it is not an enemy's moment, in a fight that is under way. None if it is one.
    no_enemy_up: Callable[[Any], str | None]
    standing: Callable[[Any], FightStatus]
    #: Those whom the party has to overcome.
    opponents: Callable[[Any], Iterable[Combatant]]
    #: What a forecast needs that is not on file, and that the rules would not stop to ask for.
    gaps: Callable[[Any], Iterable[str]]
    #: Each ability that `moves` never uses: its owner's name, and its own.
    left_out: Callable[[Any], Iterable[tuple[str, str]]]
    #: The rules' words for the brink of destruction, such as "Compromised", and for what follows.
    peril: str
    doom: str
    #: What `moves` does, in a few sentences for the GM.
    tactics: str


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
