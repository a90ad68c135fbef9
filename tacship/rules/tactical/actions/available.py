"""Which actions a combatant has."""

from collections.abc import Container, Iterator
from functools import cache

from tacship.core.caching import by_identity
from tacship.core.names import slug
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content import (
    ENEMY_ACTIONS,
    GENERAL_ACTIONS,
    STATIONS,
    UPGRADES,
    station_actions,
)
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.stations import station_under, upgrades
from tacship.rules.tactical.state.fight import Kind, TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet, Station

_ANY_CREATURE = ("stand", "demoralize", "seek")
_CREW = ("disable", "escape-pod", "emergency-repairs")


def granted(
    fight: TacticalFight, unit: Unit, triggers: Container[str] | None = None
) -> list[Attempt]:
    """What it has where it stands, as the screen lists them; or only what has one of `triggers`."""
    station = station_under(fight, unit) if fight.vessel(unit).kind == "ship" else None
    sources = (
        (_owed(unit) if unit.effects else (), None),
        (_of_station(fight, unit, station) if station else (), station),
        (_own(unit.sheet, unit.kind, unit.is_creature), None),
    )
    return [
        Attempt(unit.id, action, where)
        for actions, where in sources
        for action in actions
        if triggers is None or action.trigger in triggers
    ]


def elsewhere(fight: TacticalFight, unit: Unit) -> list[Attempt]:
    """What it would have at the other stations, so that a refusal can say where to go."""
    ship = fight.vessel(unit)
    if not unit.is_creature or ship.kind != "ship":
        return []
    others = (station for station in ship.stations if station.square != unit.square)
    return [attempt for station in others for attempt in at_station(fight, unit, station)]


def at_station(fight: TacticalFight, unit: Unit, station: Station) -> list[Attempt]:
    return [Attempt(unit.id, action, station) for action in _of_station(fight, unit, station)]


def _of_station(fight: TacticalFight, unit: Unit, station: Station) -> tuple[Action, ...]:
    fitted = upgrades(fight.vessel(unit).sheet, station)
    return (
        *station_actions("any"),
        *station_actions(station.kind),
        *(action for upgrade in fitted for action in UPGRADES[upgrade].actions),
        *(action for action in unit.sheet.actions if station.kind in action.station),
    )


def _owed(unit: Unit) -> Iterator[Action]:
    if unit.dying_value:
        yield GENERAL_ACTIONS[slug(unit.dying_track.check)]
        if unit.kind == "crew":
            yield GENERAL_ACTIONS["heroic-recovery"]


@by_identity
def _own(sheet: Sheet, kind: Kind, is_creature: bool) -> tuple[Action, ...]:
    return tuple(_read_sheet(sheet, kind, is_creature))


def _read_sheet(sheet: Sheet, kind: Kind, is_creature: bool) -> Iterator[Action]:
    if sheet.routine:
        yield GENERAL_ACTIONS["routine"]
    yield from sheet.strikes
    if not sheet.strikes and (kind == "npc" or is_creature):
        yield GENERAL_ACTIONS["strike"]
    # A crew member's action that names a station is granted there.
    yield from (a for a in sheet.actions if not (kind == "crew" and a.station))
    if kind == "npc":
        declared = {action.key for action in sheet.actions}
        yield from (action for action in _standard(sheet) if action.key not in declared)
    if is_creature:
        if sheet.character_class == "operative":
            yield GENERAL_ACTIONS["aim"]
        names = _ANY_CREATURE + _CREW * (kind == "crew")
        yield from (GENERAL_ACTIONS[name] for name in names)


def _standard(sheet: Sheet) -> Iterator[Action]:
    suppliers: dict[str, tuple[str, ...]] = {}
    for station in sheet.stations or ():
        usual = STATIONS[station.kind].enemy_actions if station.kind in STATIONS else ()
        for name in usual if station.actions is None else station.actions:
            suppliers[name] = (*suppliers.get(name, ()), station.id)
    yield from (_supplied(name, by) for name, by in suppliers.items() if name in ENEMY_ACTIONS)
    if any(strike.trait("boost") for strike in sheet.strikes):
        yield ENEMY_ACTIONS["boost-weapon"]
    yield ENEMY_ACTIONS["repair-self"]
    yield ENEMY_ACTIONS["seek-starships"]


@cache
def _supplied(name: str, stations: tuple[str, ...]) -> Action:
    return ENEMY_ACTIONS[name].but(station=stations)


def named(fight: TacticalFight, unit: Unit, key: str) -> Attempt | None:
    """One of its actions by whole name. "strike" falls back on its first Strike."""
    attempts = granted(fight, unit)
    found = next((attempt for attempt in attempts if attempt.action.key == key), None)
    if found is None and key == "strike":
        return next((attempt for attempt in attempts if attempt.action.attack is not None), None)
    return found
