"""Battle stations: grades, upgrades, who helms them and whether they work."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import lru_cache

from tacship.core.caching import by_identity, latest
from tacship.core.state.effects import Effect
from tacship.kits.grid.geometry import Square
from tacship.rules.tactical.content import FRAMES, STATIONS, UPGRADES
from tacship.rules.tactical.state.fight import MALFUNCTIONING, TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet, Station

REPAIR_DC = 15


def grade(sheet: Sheet, station: Station) -> int | None:
    """Return a station's grade as an index into GRADES, or None if the ship has no level."""
    return _grade(station.kind, sheet.level)


@lru_cache(maxsize=256)
def _grade(kind: str, level: int | None) -> int | None:
    if level is None or kind not in STATIONS:
        return None
    return max(bisect_right(STATIONS[kind].grades, level) - 1, 0)


def grade_benefit(sheet: Sheet, station: Station, name: str) -> int:
    """Return what a station's grade adds to the named number, such as "ac" or "dice"."""
    return _benefit(station.kind, sheet.level, name)


@lru_cache(maxsize=1024)
def _benefit(kind: str, level: int | None, name: str) -> int:
    reached = _grade(kind, level)
    if reached is None or name not in STATIONS[kind].by_grade:
        return 0
    return STATIONS[kind].by_grade[name][reached]


def upgrades(sheet: Sheet, station: Station) -> tuple[str, ...]:
    """Return a station's upgrades. The frame's built-in one is in the first station of its kind."""
    if sheet.frame is None:
        return station.upgrades
    built_in = FRAMES[sheet.frame].upgrade
    first = next((s for s in sheet.stations or () if s.kind == UPGRADES[built_in].station), None)
    fitted = first is not None and first.id == station.id and built_in not in station.upgrades
    return (built_in, *station.upgrades) if fitted else station.upgrades


def has_upgrade(ship: Unit, upgrade: str) -> bool:
    return any(upgrade in upgrades(ship.sheet, station) for station in ship.stations)


def malfunction(ship: Unit, station: str) -> Effect | None:
    """Return the malfunction on a station, preferring a lasting one to a timed one."""
    found = [e for e in ship.effects if e.name == MALFUNCTIONING and e.part == station]
    return min(found, key=lambda effect: effect.ends is not None, default=None)


def broken(ship: Unit) -> list[str]:
    return ship.down_stations


def helmers(fight: TacticalFight, ship: Unit) -> dict[str, Unit]:
    """Return who helms each station: a friend in its square, with a free hand and able to act."""
    return _helmers(fight.combatants, ship) if ship.kind == "ship" else {}


@by_identity
def _station_ids(sheet: Sheet) -> dict[Square | None, str]:
    return {station.square: station.id for station in sheet.stations or ()}


@latest
def _helmers(combatants: Mapping[str, Unit], ship: Unit) -> dict[str, Unit]:
    squares = _station_ids(ship.sheet)
    found: dict[str, Unit] = {}
    for unit in combatants.values():
        if unit.square not in squares or unit.aboard != ship.id or not _can_helm(unit, ship):
            continue
        station = squares[unit.square]
        if station not in found or unit.arrival < found[station].arrival:
            found[station] = unit
    return found


def _can_helm(unit: Unit, ship: Unit) -> bool:
    friendly = unit.is_creature and unit.side == ship.side
    return friendly and unit.sheet.hands > 0 and not unit.why_helpless


def station_under(fight: TacticalFight, unit: Unit) -> Station | None:
    """Return the station in whose square a creature stands, whether or not it helms it."""
    return fight.vessel(unit).station_at(unit.square)


def helmed_by(fight: TacticalFight, unit: Unit) -> Station | None:
    station = station_under(fight, unit)
    helmer = helmers(fight, fight.vessel(unit)).get(station.id) if station else None
    return station if helmer is not None and helmer.id == unit.id else None
