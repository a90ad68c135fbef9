"""The fight as the players know it. Their view and their JSON are built from this alone."""

from tacship.core.caching import by_identity
from tacship.core.state.fight import PARTY
from tacship.core.views.players import (
    PublicIds,
    players_copy,
    public_effects,
    public_order,
    without_ticks,
)
from tacship.kits.decks.drifting import DRIFTING
from tacship.kits.decks.plan import read_square
from tacship.kits.decks.sight import (
    OTHER_STATIONS,
    in_view,
    known_plan,
    outward_aboard,
    public_friend_aboard,
    seen_places,
    seen_position,
)
from tacship.rules.void.content import CONDITIONS
from tacship.rules.void.content.actions import Action
from tacship.rules.void.mechanics.conditions import known_to_party, station_under
from tacship.rules.void.state.effects import BREACH, DISABLED, FIRE, VENTING
from tacship.rules.void.state.fight import PHASE, Unit, VoidFight
from tacship.rules.void.state.sheet import Sheet, Station

_ON_A_SQUARE = (FIRE, BREACH, VENTING)


def as_players_know(fight: VoidFight) -> VoidFight:
    copy, ids = players_copy(fight, known_to_party, _public)
    if copy.goals:
        # Imported here to keep launch short, since many fights have no goal.
        from tacship.core.views.goal_marks import with_marks
        from tacship.kits.decks.seen_goals import seen_place_marks
        from tacship.kits.decks.when import PLACE_TESTS

        copy = with_marks(copy, fight, ids, PLACE_TESTS, seen_place_marks)
    return copy.but(
        order=public_order(fight.order, {**ids.of, PHASE: PHASE}),
        ships=public_order(fight.ships, ids.of),
        actions=_crew_actions(fight.actions, _stations_in_use(copy)),
    )


def _stations_in_use(copy: VoidFight) -> frozenset[str]:
    """The kinds and ids of the party's own stations, and of any other that one of them is at."""
    ours = [unit for unit in copy.combatants.values() if unit.side == PARTY]
    fitted = [station for ship in ours for station in ship.stations]
    fitted += filter(None, (station_under(copy, unit) for unit in ours if unit.is_creature))
    return frozenset(name for station in fitted for name in (station.kind, station.id))


@by_identity
def _crew_actions(actions: dict[str, Action], stations: frozenset[str]) -> dict[str, Action]:
    """The actions that the party could take, with no word of any other station."""
    return {
        key: without_ticks(action).but(station=tuple(s for s in action.station if s in stations))
        for key, action in actions.items()
        if not action.station or not stations.isdisjoint(action.station)
    }


def _public(fight: VoidFight, unit: Unit, ids: PublicIds) -> Unit:
    if unit.side == PARTY:
        return public_friend_aboard(unit, ids)
    plan = known_plan(fight, unit)
    return _foe(unit, ids, plan, _squares_in_view(fight, unit) if plan else ())


def _squares_in_view(fight: VoidFight, ship: Unit) -> tuple[str, ...]:
    """The squares with a fire or a breach that the party can now see."""
    squares = (effect.part or "" for effect in ship.effects if effect.name in _ON_A_SQUARE)
    return tuple(square for square in squares if in_view(fight, ship, read_square(square)))


@by_identity
def _foe(unit: Unit, ids: PublicIds, plan: str, squares: tuple[str, ...]) -> Unit:
    """A foe as the players know it. `plan` is as much of its deck as they have seen."""
    from_afar = (*CONDITIONS, DISABLED, DRIFTING)
    evident = (e for e in unit.effects if e.name in from_afar or e.part in squares)
    return Unit(
        **outward_aboard(unit, ids, plan),
        kind=unit.kind,
        idle=unit.idle,
        position=unit.position,
        effects=public_effects(evident, ids),
        sheet=Sheet(name=unit.name).but(
            span=unit.sheet.span, stations=_stations(unit, plan), places=seen_places(unit, plan)
        ),
    )


def _stations(ship: Unit, plan: str) -> tuple[Station, ...]:
    """The stations that the players have seen on a ship's deck, or have seen fail."""
    known, other_kinds = [], set()
    for station in ship.stations:
        position = seen_position(station, plan)
        if position or ship.is_down(station):
            facts = {"kind": station.kind, "name": station.id, "emergency": station.emergency}
            known.append(Station().but(**facts, **position))
        else:
            other_kinds.add(station.kind)
    if not known:
        return ()
    # A ship with one of its two engines down must not seem to have lost them all.
    kinds = {station.kind for station in known}
    others = sorted({kind if kind in kinds else "" for kind in other_kinds})
    return (*known, *(Station(kind=kind, name=OTHER_STATIONS, emergency=True) for kind in others))
