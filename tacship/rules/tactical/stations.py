"""Battle stations: grades, upgrades, who helms them and whether they work."""

from bisect import bisect_right

from tacship.core.effects import Effect
from tacship.rules.tactical.conditions import MALFUNCTIONING, helpless
from tacship.rules.tactical.content import FRAMES, GRADES, STATIONS, UPGRADES
from tacship.rules.tactical.forms.sheet import Sheet, Station
from tacship.rules.tactical.state import Battle, Unit

REPAIR_DC = 15
UPGRADE_SLOTS = (0, 1, 2, 2, 3, 3, 4)


def grade(sheet: Sheet, station: Station) -> int | None:
    """An index into GRADES, or None while the ship's level is unknown."""
    if sheet.level is None or station.kind not in STATIONS:
        return None
    return max(bisect_right(STATIONS[station.kind].grades, sheet.level) - 1, 0)


def grade_name(sheet: Sheet, station: Station) -> str:
    reached = grade(sheet, station)
    return "" if reached is None else GRADES[reached]


def benefit(sheet: Sheet, station: Station, name: str) -> int:
    """What a station's grade gives to one number."""
    reached = grade(sheet, station)
    if reached is None or name not in STATIONS[station.kind].by_grade:
        return 0
    return STATIONS[station.kind].by_grade[name][reached]


def upgrades(sheet: Sheet, station: Station) -> tuple[str, ...]:
    """A station's upgrades. The frame's own is in the first station that fits it."""
    if sheet.frame is None:
        return station.upgrades
    built_in = FRAMES[sheet.frame].upgrade
    first = next((s for s in sheet.stations or () if s.kind == UPGRADES[built_in].station), None)
    fitted = first is not None and first.id == station.id and built_in not in station.upgrades
    return (built_in, *station.upgrades) if fitted else station.upgrades


def has_upgrade(ship: Unit, upgrade: str) -> bool:
    return any(upgrade in upgrades(ship.sheet, station) for station in ship.stations)


def malfunction(ship: Unit, station: str) -> Effect | None:
    """The one that will last longest, of the malfunctions on a station."""
    found = [e for e in ship.effects if e.name == MALFUNCTIONING and e.part == station]
    return min(found, key=lambda effect: effect.ends is not None, default=None)


def broken(ship: Unit) -> list[str]:
    down = {effect.part for effect in ship.effects if effect.name == MALFUNCTIONING}
    return [station.id for station in ship.stations if station.id in down] if down else []


def helmers(fight: Battle, ship: Unit) -> dict[str, Unit]:
    """Who helms each station: in its square, with a hand free and able to act."""
    if ship.kind != "ship":
        return {}
    squares = {station.square: station.id for station in ship.stations}
    found: dict[str, Unit] = {}
    for unit in fight.combatants.values():
        if unit.aboard != ship.id or unit.square not in squares or not _can_helm(fight, unit, ship):
            continue
        station = squares[unit.square]
        if station not in found or unit.arrival < found[station].arrival:
            found[station] = unit
    return found


def _can_helm(fight: Battle, unit: Unit, ship: Unit) -> bool:
    friendly = unit.is_creature and unit.side == ship.side
    return friendly and unit.sheet.hands > 0 and not helpless(fight, unit)


def station_under(fight: Battle, unit: Unit) -> Station | None:
    """The station in whose square a creature stands, whether or not it helms it."""
    if unit.square is None:
        return None
    return next((s for s in fight.vessel(unit).stations if s.square == unit.square), None)


def helmed_by(fight: Battle, unit: Unit) -> Station | None:
    station = station_under(fight, unit)
    helmer = helmers(fight, fight.vessel(unit)).get(station.id) if station else None
    return station if helmer is not None and helmer.id == unit.id else None
