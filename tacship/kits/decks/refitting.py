"""Giving a combatant a new stat block, under rules with decks and shields."""

from tacship.core.errors import Refusal
from tacship.kits.decks.positions import (
    AnyDeckPlay,
    DeckCombatant,
    free_square,
)
from tacship.kits.decks.stations import DeckStatBlock
from tacship.kits.shields import resheet_with_shields


def resheet_with_deck(play: AnyDeckPlay, who: str, sheet: DeckStatBlock) -> None:
    """Keep what it has lost from each pool, and bring its deck into line with the new sheet."""
    unit: DeckCombatant = play[who]
    resheet_with_shields(play, who, sheet)
    if unit.is_ship and (sheet.deck, sheet.stations) != (unit.sheet.deck, unit.sheet.stations):
        gone = {s.id for s in unit.stations} - {s.id for s in play[who].stations}
        play.detach(who, lambda effect: effect.part in gone)
        _reseat(play, unit)


def _reseat(play: AnyDeckPlay, before: DeckCombatant) -> None:
    """On a redrawn deck, those at stations follow them and no one is left in a wall."""
    ship = play[before.id]
    squares = {station.id: station.square for station in ship.stations}
    moved = {station.square: squares.get(station.id) for station in before.stations}
    for unit in (each for each in play.everyone() if each.aboard == ship.id and each.square):
        if ship.sheet.deck is None:
            raise Refusal(f"{ship.name} needs its deck while {unit.name} is aboard")
        if square := moved.get(unit.square):
            play.change(unit.id, square=square)
        elif unit.square not in ship.deck.floor:
            play.change(unit.id, square=free_square(play.fight, ship, None, unit.id))
