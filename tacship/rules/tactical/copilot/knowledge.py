"""What a combatant's side knows of a fight."""

from tacship.core.caching import by_identity
from tacship.core.state.fight import PARTY
from tacship.kits.knowledge import as_side_knows
from tacship.rules.tactical.mechanics.position import known_to_party
from tacship.rules.tactical.mechanics.statistics import sensor_range
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet, Station

#: The traits that say what sort of thing it is, which anyone can tell.
_EVIDENT_TRAITS = ("living", "analog", "magical", "tech", "autonomous")
_OUTWARD_KEYS = ("size", "cover", "conceals", "gravity", "air", "places", "deck")
_DOOR_KEYS = ("open_doors", "closed_doors", "locked_doors")


@by_identity
def outward_sheet(sheet: Sheet) -> Sheet:
    stations = tuple(
        Station(kind=each.kind, name=each.name, square=each.square) for each in sheet.stations or ()
    )
    return Sheet(name="foe").but(
        **{key: getattr(sheet, key) for key in _OUTWARD_KEYS + _DOOR_KEYS},
        traits=tuple(trait for trait in sheet.traits if trait in _EVIDENT_TRAITS),
        stations=stations,
    )


@by_identity
def without_numbers(foe: Unit) -> Unit:
    """A foe with none of its numbers or abilities."""
    sheet = outward_sheet(foe.sheet)
    hp = 0 if foe.hp == 0 else None
    return foe.but(sheet=sheet, hp=hp, taken=0, sp=0, uses={}, remaining={}, drones=())


def _is_known(fight: TacticalFight, ship: Unit, sensors: int | None, side: str, foe: Unit) -> bool:
    if foe.id == ship.id:
        return True
    if foe.hidden or foe.out:
        return False
    if foe.zone is None:
        return foe.aboard == ship.id and (side != PARTY or known_to_party(fight, foe))
    if sensors is not None and abs(foe.zone - (ship.zone or 0)) > sensors:
        return False
    return side != PARTY or sensors is not None or known_to_party(fight, foe)


def as_known(fight: TacticalFight, who: str) -> TacticalFight:
    """Return the fight as one combatant knows it. A foe that it cannot see is as good as gone."""
    unit = fight[who]
    ship = fight.vessel(unit)
    sensors = _sensors(fight, unit, ship)

    def outward(foe: Unit) -> Unit:
        if _is_known(fight, ship, sensors, unit.side, foe):
            return without_numbers(foe)
        return without_numbers(foe).but(hidden=True, out="fled")

    return as_side_knows(fight, unit.side, outward)


def _sensors(fight: TacticalFight, unit: Unit, ship: Unit) -> int | None:
    """A boarder cannot read the sensors of the ship that it is on, so it sees nothing in space."""
    return sensor_range(fight, ship) if ship.side == unit.side else -1


def in_view(fight: TacticalFight, unit: Unit) -> list[Unit]:
    """Return those whom a combatant knows of, on its own deck and in space."""
    ship, side = fight.vessel(unit), unit.side
    sensors, sees_space = _sensors(fight, unit, ship), ship.side == side
    units = []
    for other in fight.combatants.values():
        if other is not ship:
            is_near = sees_space if other.zone is not None else other.aboard == unit.aboard
            if other.out or not is_near:
                continue
            if other.side != side and not _is_known(fight, ship, sensors, side, other):
                continue
        units.append(other)
    return units
