"""What the players' copy of a fight holds of decks, and of those on them."""

from typing import Any

from tacship.core.caching import by_identity
from tacship.core.views.players import PublicIds, outward, public_friend
from tacship.kits.decks.plan import deck_of, read_square
from tacship.kits.decks.positions import DeckCombatant, U
from tacship.kits.decks.stations import BaseStation

#: Stands for all the stations that they do not know, lest those they do seem to be all there are.
OTHER_STATIONS = "other stations"


@by_identity
def friend_aboard(unit: U, ids: PublicIds) -> U:
    return public_friend(unit, ids, "aboard", "at").but(aboard=ids.of.get(unit.aboard))


def outward_aboard(foe: DeckCombatant, ids: PublicIds, known_plan: str) -> dict[str, Any]:
    """The fields of a foe that anyone can see, given as much of its deck as they have seen."""
    place = {"aboard": ids.of.get(foe.aboard), "square": foe.square, "explored": known_plan}
    return outward(foe, ids) | place


def seen_position(station: BaseStation, known_plan: str) -> dict[str, Any]:
    """A station's mark and square, if the party has seen them."""
    if station.square in deck_of(known_plan).floor:
        return {"mark": station.mark, "square": station.square}
    return {}


def seen_places(ship: DeckCombatant, known_plan: str) -> dict[str, str]:
    floor = deck_of(known_plan).floor
    return {place: at for place, at in ship.sheet.places.items() if read_square(at) in floor}
