"""What a combatant's side knows of a fight, and the part of that which bears on its turn."""

from collections.abc import Hashable
from typing import Any

from tacship.core.caching import by_identity
from tacship.core.state.effects import Effect
from tacship.core.state.fight import PARTY
from tacship.kits.knowledge import as_side_knows, with_evident_effects
from tacship.rules.tactical.mechanics.position import known_to_party
from tacship.rules.tactical.mechanics.statistics import sensor_range
from tacship.rules.tactical.state.fight import TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet, Station

#: The traits that say what sort of thing it is, which anyone can tell.
_EVIDENT_TRAITS = ("living", "analog", "magical", "tech", "autonomous")
_OUTWARD_KEYS = ("size", "cover", "conceals", "gravity", "air", "places", "deck")
_DOOR_KEYS = ("open_doors", "closed_doors", "locked_doors")


@by_identity
def _outward_sheet(sheet: Sheet) -> Sheet:
    stations = tuple(
        Station(kind=each.kind, name=each.name, square=each.square) for each in sheet.stations or ()
    )
    return Sheet(name="foe").but(
        **{key: getattr(sheet, key) for key in _OUTWARD_KEYS + _DOOR_KEYS},
        traits=tuple(trait for trait in sheet.traits if trait in _EVIDENT_TRAITS),
        stations=stations,
    )


@by_identity
def _outward(foe: Unit) -> Unit:
    """A foe with none of its numbers or abilities."""
    sheet = _outward_sheet(foe.sheet)
    hp = 0 if foe.hp == 0 else None
    return foe.but(sheet=sheet, hp=hp, taken=0, sp=0, uses={}, remaining={}, drones=())


@by_identity
def _scratched(friend: Unit) -> Unit:
    """A friend with no more of its health or its effects than `_key` has."""
    hp = friend.hp
    if hp and not _is_unhurt(friend):
        hp = max((friend.max_hp or 1) - 1, 1)
    sp = 0 if _lacks_shields(friend) else 1
    return friend.but(hp=hp, sp=sp, effects=_telling(friend, is_friend=True))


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
            return _outward(foe)
        return _outward(foe).but(hidden=True, out="fled")

    return as_side_knows(fight, unit.side, outward)


def _sensors(fight: TacticalFight, unit: Unit, ship: Unit) -> int | None:
    """A boarder cannot read the sensors of the ship that it is on, so it sees nothing in space."""
    return sensor_range(fight, ship) if ship.side == unit.side else -1


@by_identity
def _fingerprint(sheet: Sheet) -> str:
    return sheet.model_dump_json(exclude_defaults=True)


def _is_unhurt(unit: Unit) -> bool:
    return unit.is_creature and unit.hp == unit.max_hp


def _lacks_shields(unit: Unit) -> bool:
    """Only where that matters: the bundled actions that ask about shields are all reactions."""
    return not unit.sp and any("shields" in need for a in unit.sheet.actions for need in a.needs)


def _telling(unit: Unit, is_friend: bool) -> tuple[Effect[Any], ...]:
    """Leave out a friend's bonuses to AC, which change nothing that anyone else would do."""
    if not is_friend:
        return unit.effects
    return tuple(effect for effect in unit.effects if effect.bonus.keys() != {"ac"})


@by_identity
def _key(unit: Unit, is_friend: bool, round_now: int) -> Hashable:
    effects = tuple(
        (e.name, e.value, e.source, e.vs, e.part, e.secret, e.secret_of, *e.bonus.items())
        + ((repr(e.payload),) if e.payload else ())
        for e in _telling(unit, is_friend)
    )
    place = unit.zone, unit.heading, unit.aboard, unit.square, tuple(unit.doors.items())
    outward = unit.id, unit.name, unit.kind, unit.side, unit.hp == 0, place, effects
    if not is_friend:
        return *outward, _fingerprint(_outward_sheet(unit.sheet)), unit.scanned, unit.identified
    uses = tuple((key, used) for key, (used, until) in unit.uses.items() if until > round_now)
    drones = tuple((d.kind, d.deployed, d.ready > round_now, d.intercepted) for d in unit.drones)
    state = unit.hidden, unit.out, _is_unhurt(unit), _lacks_shields(unit)
    return *outward, _fingerprint(unit.sheet), state, uses, drones


def in_view(fight: TacticalFight, unit: Unit) -> tuple[list[Unit], Hashable]:
    """Return those who bear on a combatant's turn, and a key for all that `narrowed` keeps."""
    ship, side, now = fight.vessel(unit), unit.side, fight.order.round
    sensors, sees_space = _sensors(fight, unit, ship), ship.side == side
    units, keys = [], []
    for other in fight.combatants.values():
        is_friend = other.side == side
        if other is not ship:
            is_near = sees_space if other.zone is not None else other.aboard == unit.aboard
            if other.out or not is_near:
                continue
            if not is_friend and not _is_known(fight, ship, sensors, side, other):
                continue
        units.append(other)
        keys.append(_key(other, is_friend, now if other.uses or other.drones else 0))
    turn, table = fight.turn, fight.table
    own = unit.id, unit.actions, unit.quickened_for, tuple(unit.remaining.items()), unit.hero_points
    timing = turn.attacks, turn.taken, turn.diagonals, turn.area, now == 1, fight.order.active
    return units, (own, timing, table.grid, fight.us, tuple(fight.clocks), *keys)


def narrowed(fight: TacticalFight, unit: Unit, units: list[Unit]) -> TacticalFight:
    """Return a fight of just these, with nothing of their health but who is hurt or down.

    The chooser knows how much healing would really do.
    """
    kept = {}
    for other in units:
        known = _scratched(other) if other.side == unit.side else _outward(other)
        kept[other.id] = with_evident_effects(fight, unit.side, known) if known.effects else known
    return fight.but(combatants=kept, aimed={})
