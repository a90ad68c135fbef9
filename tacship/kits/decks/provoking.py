"""Who is provoked by what a creature does on a deck. Each rule set says what is within reach."""

from collections.abc import Callable
from typing import cast

from tacship.kits.decks.positions import DeckFight, U
from tacship.kits.grid.geometry import Square

#: Says whether the first has the second within reach, where each of them stands.
Reaches = Callable[[U, U], object]


def foes_in_reach(fight: DeckFight, unit: U, reaches: Reaches[U]) -> list[U]:
    """Return the foes on its deck that have it within their reach."""
    aboard = cast(list[U], fight.aboard(fight.vessel(unit))) if unit.square else []
    return [foe for foe in aboard if foe.side != unit.side and reaches(foe, unit)]


def provoked_by_step(
    fight: DeckFight, mover: U, to: Square, reaches: Reaches[U], *, only_on_leaving: bool = False
) -> list[U]:
    """Return the foes that have the mover in reach as it leaves its square for the one at `to`.

    With `only_on_leaving`, moving about within a foe's reach does not provoke it.
    """
    foes = foes_in_reach(fight, mover, reaches)
    if not only_on_leaving:
        return foes
    after = mover.but(square=to)
    return [foe for foe in foes if not reaches(foe, after)]
