"""Which of a goal's marks on deck the players may see."""

from collections.abc import Iterator

from tacship.core.state.fight import PARTY
from tacship.core.state.when import Reading
from tacship.core.views.goal_marks import Mark
from tacship.kits.decks.plan import deck_of, read_square
from tacship.kits.decks.positions import DeckFight
from tacship.kits.decks.sight import known_plan
from tacship.kits.decks.when import place_marks


def seen_place_marks(fight: DeckFight, reading: Reading) -> Iterator[Mark]:
    """Yield the marks that are on the party's own decks, or that it has seen."""
    for who, square in place_marks(fight, reading):
        ship = fight[who]
        if ship.side == PARTY or read_square(square) in deck_of(known_plan(fight, ship)).floor:
            yield who, square
