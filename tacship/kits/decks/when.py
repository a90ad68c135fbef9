"""What a goal or an event can wait for on a deck: someone at a place, or a station broken."""

from collections.abc import Iterator
from contextlib import suppress

from tacship.core.errors import Refusal
from tacship.core.state.subjects import subject_of
from tacship.core.state.when import Moment, Reading, WhenTest, one_called
from tacship.core.views.goal_marks import Mark
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.positions import (
    DeckCombatant,
    DeckFight,
    find_place,
    places,
    resolve_station_name,
)


def _ships_called(fight: DeckFight, name: str) -> list[DeckCombatant]:
    return [fight[unit.id] for unit in subject_of(fight, name).units if fight[unit.id].sheet.deck]


def _is_at(moment: Moment[DeckFight], unit: DeckCombatant, place: str, ship: str = "") -> bool:
    """For the party's ship, it is enough that one of the party stands there."""
    fight = moment.fight
    if unit.id == fight.us:
        return any(_is_at(moment, fight[each.id], place, ship) for each in fight.party_creatures())
    if unit.out or unit.square is None:
        return False
    if ship and unit.aboard not in [each.id for each in _ships_called(fight, ship)]:
        return False
    with suppress(Refusal):
        return find_place(fight.vessel(unit), place) in fight.space(unit).squares()
    return False


def _check_place(fight: DeckFight, unit: DeckCombatant, place: str, ship: str = "") -> None:
    if unit.square is None and unit.id != fight.us:
        raise Refusal(f"{unit.name} does not stand on a deck")
    decked = [each for each in fight.combatants.values() if each.sheet.deck]
    refusals = []
    for each in _ships_called(fight, ship) if ship else decked:
        try:
            find_place(each, place)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return
    raise refusals[0] if refusals else Refusal(f"No ship with a deck is called '{ship:.80}'")


def _stations_called(ship: DeckCombatant, name: str) -> list[str]:
    ids = [station.id for station in ship.stations]
    if not ids:
        raise Refusal(f"{ship.name} has no stations")
    if name == "all":
        return ids
    return [one_called(resolve_station_name(ship, name, ids), f"station on {ship.name}", ids)]


def _is_broken(_: Moment[DeckFight], ship: DeckCombatant, station: str) -> bool:
    down = ship.down_stations
    with suppress(Refusal):
        return bool(down) and set(_stations_called(ship, station)).issubset(down)
    return False


def _places(fight: DeckFight) -> list[str]:
    return [name for each in fight.combatants.values() for name in places(each)]


def _stations(fight: DeckFight) -> list[str]:
    ids = (station.id for each in fight.combatants.values() for station in each.stations)
    return [*ids, "all"]


def place_marks(fight: DeckFight, reading: Reading) -> Iterator[Mark]:
    """Yield the square on each deck that one of the `PLACE_TESTS` could be met on."""
    *named, place = map(str, reading.values)
    decked = [each for each in fight.combatants.values() if each.sheet.deck]
    for ship in _ships_called(fight, named[0]) if named else decked:
        with suppress(Refusal):
            yield ship.id, square_name(find_place(ship, place))


PLACE_TESTS = (
    WhenTest(
        "WHO at PLACE", _is_at, _check_place, wording="{} is at {}", names=_places, is_journey=True
    ),
    WhenTest(
        "WHO at SHIP PLACE",
        lambda moment, unit, ship, place: _is_at(moment, unit, place, ship),
        lambda fight, unit, ship, place: _check_place(fight, unit, place, ship),
        wording="{0} is at {2} on {1}",
        names=_places,
        is_journey=True,
    ),
)
DECK_TESTS = (
    *PLACE_TESTS,
    WhenTest(
        "SHIP STATION broken",
        _is_broken,
        lambda _, ship, name: _stations_called(ship, name),
        wording="{1} is broken on {0}",
        names=_stations,
    ),
)
