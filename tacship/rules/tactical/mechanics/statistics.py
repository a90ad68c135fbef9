"""Check modifiers, DCs, AC, Speed and sensor range, computed with their bonuses and penalties."""

from collections.abc import Iterable

from tacship.core.caching import by_identity, keyed_by
from tacship.core.state.effects import Modifier, stack
from tacship.core.state.statistics import Stat, highest, plain
from tacship.kits.d20.checks import as_dc
from tacship.kits.sf2e import statistics as sf2e
from tacship.kits.sf2e.conditions import modifiers
from tacship.kits.sf2e.content import SAVES
from tacship.rules.tactical.content import FRAME_COLUMNS, FRAMES
from tacship.rules.tactical.mechanics.stations import grade_benefit, helmers
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet

#: The statistics that have a field of their own on a sheet. Any other is a skill.
SHEET_STATISTICS = frozenset(
    {*FRAME_COLUMNS, "perception", "stealth", "attack", "gunnery", "level", "fortify"}
    | {"sensor-range", "class-dc", "spell-attack", "spell-dc", "counteract-dc", "counteract-rank"}
)


def level_of(fight: TacticalFight, unit: Unit) -> int | None:
    """A crew member's level is the ship's unless they have their own."""
    return (fight.vessel(unit) if unit.sheet.level is None else unit).sheet.adjusted_level


def known_level(fight: TacticalFight, unit: Unit) -> int | None:
    """As `level_of`, but no boarder is taken to have the level of the ship that it is on."""
    return level_of(fight, unit) if unit.kind == "crew" else unit.sheet.adjusted_level


def _helmed_bonuses(fight: TacticalFight, ship: Unit, field: str) -> list[Modifier]:
    if ship.kind != "ship":
        return []
    helmed = helmers(fight, ship)
    bonuses = (
        (grade_benefit(ship.sheet, s, field), s.kind) for s in ship.stations if s.id in helmed
    )
    return [Modifier(amount, kind, "item") for amount, kind in bonuses if amount]


def check_modifier(
    fight: TacticalFight, unit: Unit, field: str, other: Unit | None = None, *also: str
) -> Stat:
    """Return the modifier of a check. A ship's helmed stations add to its saves."""
    stat = sf2e.check_modifier(fight, unit, field, other, *also)
    return stat.plus(_helmed_bonuses(fight, unit, field)) if field in SAVES else stat


def best_of(fight: TacticalFight, unit: Unit, fields: Iterable[str]) -> Stat:
    return highest(check_modifier(fight, unit, field) for field in fields)


def own_dc(fight: TacticalFight, unit: Unit, field: str) -> Stat:
    """Return the DC of a save against something that this combatant does."""
    if field.endswith("-dc"):
        return sf2e.ability_dc(fight, unit, field)
    return as_dc(check_modifier(fight, unit, field))


def armor_class(fight: TacticalFight, unit: Unit, attacker: Unit | None = None) -> Stat:
    """Return the AC from effects and stations. `armor_class_against` adds cover."""
    stat = sf2e.armor_class(fight, unit, attacker, _helmed_bonuses(fight, unit, "ac"))
    helmed = helmers(fight, unit)
    for station in unit.stations:
        if station.kind == "pilot" and station.id in helmed:
            piloting = own_dc(fight, helmed[station.id], "piloting").total
            if piloting is not None and (stat.base is None or piloting > stat.base):
                stat = stat._replace(base=piloting, source="piloting")
    return stat


def speed(fight: TacticalFight, unit: Unit) -> int | None:
    """Return the Speed: in zones in space, where it may be unknown, and in feet on a deck."""
    if not unit.in_space:
        return sf2e.land_speed(fight, unit)
    zones = plain(unit, "speed").plus(modifiers(fight, unit, ("speed",))).total
    return None if zones is None else max(zones, 0)


@by_identity
def _base_sensor_range(sheet: Sheet) -> int | None:
    if sheet.sensor_range is not None or not sheet.frame:
        return sheet.sensor_range
    scanners = (grade_benefit(sheet, station, "sensor-range") for station in sheet.stations or ())
    return FRAMES[sheet.frame].sensor_range + max(scanners, default=0)


@keyed_by(lambda _, ship: (id(ship.effects), id(ship.sheet), ship.kind, ship.hp == 0))
def sensor_range(fight: TacticalFight, ship: Unit) -> int | None:
    reach = _base_sensor_range(ship.sheet)
    if reach is None or not ship.effects:
        return reach
    changes = stack(modifiers(fight, ship, ("sensor-range",)))
    return max(reach + sum(each.amount for each in changes), 0)
