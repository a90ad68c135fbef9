"""What one side can see of the other."""

from tacship.core.caching import by_identity
from tacship.kits.knowledge import as_side_knows
from tacship.rules.void.state.fight import Unit, VoidFight
from tacship.rules.void.state.sheet import Sheet, Station

_OUTWARD_KEYS = ("size", "span", "deck", "places", "open_doors", "closed_doors", "locked_doors")


@by_identity
def outward_sheet(sheet: Sheet) -> Sheet:
    stations = tuple(Station(kind=s.kind, name=s.id, square=s.square) for s in sheet.stations or ())
    kept = {key: getattr(sheet, key) for key in _OUTWARD_KEYS}
    return Sheet(name="foe").but(**kept, stations=stations)


def outward_fate(foe: Unit) -> str | None:
    """One that is undetected is as good as gone."""
    return foe.out or ("fled" if foe.hidden and not foe.crewed else None)


@by_identity
def _outward(foe: Unit) -> Unit:
    return foe.but(sheet=outward_sheet(foe.sheet), sp=0, wanting={}, out=outward_fate(foe))


def as_known(fight: VoidFight, who: str) -> VoidFight:
    return as_side_knows(fight, fight[who].side, _outward)
