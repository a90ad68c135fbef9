"""Broken stations as measures of harm, so that a screen can highlight one that has just broken."""

from collections.abc import Sequence

from tacship.core.views.models import Harm
from tacship.kits.decks.positions import DeckCombatant
from tacship.kits.decks.views import stations_down


def station_harm(ship: DeckCombatant, down: Sequence[str]) -> Harm:
    """Name each broken station in every way that a card shows it: by its light, or in a note."""
    if not down:
        return ()
    names = stations_down(down, len(ship.stations))
    for station in ship.stations:
        if station.id in down:
            names += (f"✕{station.mark}", f"✕ {station.id}")
    return tuple((name, 1) for name in names)
