"""Which parts of a fight bear on the turn of a ship, a crew, or a creature that will not walk."""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from tacship.core.caching import by_identity
from tacship.core.state.effects import Effect
from tacship.kits.decks.plan import square_name
from tacship.kits.grid.geometry import Square, around
from tacship.kits.narrowing import Narrowed, with_only
from tacship.rules.void.actions.attempt import Attempt, repertoire
from tacship.rules.void.copilot.knowledge import outward_fate, outward_sheet
from tacship.rules.void.state.effects import BOOSTED, BREACH, COURSE, DISABLED, FIRE, VENTING
from tacship.rules.void.state.fight import PHASE, VOID_FEET, Unit, VoidFight
from tacship.rules.void.state.sheet import Sheet

#: Stands in for a square of a deck, where any one would do.
_SOMEWHERE = (-1, -1)
#: The effects of a ship that never bear on its flight, on its crew's turns, and on shots at it.
_NOT_FOR_FLIGHT = frozenset((FIRE, BREACH, VENTING, "evading", "unrepairable"))
_NOT_FOR_CREW = frozenset((FIRE, BREACH, VENTING, COURSE, BOOSTED, "evading"))
_NOT_FOR_FOES = frozenset((FIRE, BREACH, VENTING, COURSE, BOOSTED, "unrepairable"))
#: The kinds of station whose loss is felt away from them.
_VITAL = ("engines", "life-support", "shields")
_BY_NAME = attrgetter("name")
_Effects = Iterable[Effect[Any]]


class _Duties(NamedTuple):
    """What the actions that someone is granted have to do with."""

    stations: frozenset[str]
    #: The bays that it fires, and whether it has any other way to aim at a ship.
    bays: frozenset[str]
    aims: bool
    steers: bool
    reinforces: bool


@by_identity
def _duties(attempts: list[Attempt]) -> _Duties:
    worked = [(each.station.id, each.action) for each in attempts if each.station]
    return _Duties(
        stations=frozenset(station for station, _ in worked),
        bays=frozenset(station for station, action in worked if action.rule == "fire"),
        aims=any(action.target == "foe" and action.rule != "fire" for _, action in worked),
        steers=any(each.action.fly or each.action.boost for each in attempts),
        reinforces=any(each.action.rule == "reinforce" for each in attempts),
    )


def for_flight(fight: VoidFight, ship: Unit) -> Narrowed[VoidFight]:
    helms = [station.square for station in ship.stations if station.kind == "helm"]
    units = []
    for other in _concerned(fight, ship):
        if other is ship:
            effects = _sifted(
                ship, _NOT_FOR_FLIGHT, _stations_of_kinds(ship.sheet, "helm", "engines")
            )
            units.append(_own(ship, effects, {"position": ship.position}))
        elif other.aboard == ship.id and other.square in helms:
            units.append(_whole(other, ship.side))
        else:
            units.append(_present(other, ship.side, other.position))
    # The helm is assumed only in the first round.
    return Narrowed(fight, ship, units, {}, {}, (min(fight.round, 2), PHASE))


def for_turn(fight: VoidFight, unit: Unit) -> Narrowed[VoidFight]:
    ship, side, duties = fight.vessel(unit), unit.side, _duties(repertoire(fight, unit))
    square = unit.square if unit.is_creature else None
    shoots = duties.aims or not duties.bays.issubset(ship.wanting)
    columns = _columns(fight, ship) if ship.side == side and (shoots or duties.steers) else {}
    units = []
    for other in _concerned(fight, ship):
        if other is ship and ship.side != side:
            units.append(_boarded(ship, side))
        elif other is ship:
            units.append(_worked(ship, duties, square))
        elif other is unit:
            units.append(_acting(unit))
        elif other.id in columns:
            show = _target if shoots else _present
            units.append(show(other, side, (columns[other.id], 0)))
        elif square and other.aboard == ship.id and (other.effects or other.side != side):
            units.append(_whole(other, side))
        else:
            units.append(_present(other, side, None))
    return Narrowed(fight, unit, units, {"actions": fight.actions}, {}, (1, None))


def _concerned(fight: VoidFight, ship: Unit) -> Iterable[Unit]:
    """Those aboard other ships matter only if a goal may name them."""
    units = fight.combatants.values()
    return units if fight.goals else [each for each in units if each.aboard in (None, ship.id)]


def _columns(fight: VoidFight, ship: Unit) -> dict[str, int]:
    """Only how far off its foes are matters, so set them in a row, with the ship at its start."""
    gaps = {foe.id: ship.block.gap(foe.block) for foe in fight.hostile_ships(ship)}
    if len(gaps) == 1:
        # With none to be nearer than, all that matters is which ranges it is within.
        gaps = {who: _to_next_range(ship.sheet, gap) for who, gap in gaps.items()}
    return {who: ship.sheet.span[0] - 1 + gap for who, gap in gaps.items()}


@by_identity
def _to_next_range(sheet: Sheet, gap: int) -> int:
    weapons = [station.armament for station in sheet.stations or () if station.armament]
    ranges = [0, 1, *(feet // VOID_FEET for weapon in weapons for feet in weapon.range)]
    return min((each for each in ranges if each >= gap), default=max(ranges) + 1)


def _part(unit: Unit, side: str, effects: _Effects, fields: dict[str, object]) -> Unit:
    """Add what is kept of anyone. Of Hit Points that is only whether there are none."""
    sheet, out = unit.sheet, unit.out
    if unit.side != side:
        sheet, out = outward_sheet(sheet), outward_fate(unit)
    always = {"kind": unit.kind, "hidden": unit.hidden, "out": out, "hp": int(unit.hp != 0)}
    return with_only(unit, sheet, sorted(effects, key=_BY_NAME), always | fields)


@by_identity
def _present(unit: Unit, side: str, position: Square | None) -> Unit:
    return _part(unit, side, (), {"position": position, "square": unit.square and _SOMEWHERE})


@by_identity
def _whole(creature: Unit, side: str) -> Unit:
    return _part(creature, side, creature.effects, {"square": creature.square})


def _acting(unit: Unit) -> Unit:
    turn = {"spent": unit.spent, "walked": unit.walked, "dashes": unit.dashes}
    return _part(unit, unit.side, unit.effects, {"square": unit.square, **turn})


@by_identity
def _boarded(ship: Unit, side: str) -> Unit:
    effects = _sifted(ship, _NOT_FOR_FOES, _stations_of_kinds(ship.sheet, "life-support"))
    return _part(ship, side, effects, {"doors": ship.doors, "explored": ship.explored})


@by_identity
def _target(ship: Unit, side: str, position: Square) -> Unit:
    effects = _sifted(ship, _NOT_FOR_FOES, _stations_of_kinds(ship.sheet, "engines"))
    return _part(ship, side, effects, {"position": position})


@by_identity
def _stations_of_kinds(sheet: Sheet, *kinds: str) -> list[str]:
    return [station.id for station in sheet.stations or () if station.kind in kinds]


def _sifted(ship: Unit, unused: frozenset[str], stations: list[str]) -> list[Effect[Any]]:
    """Return its effects but the `unused`, and but the disabling of any other stations."""
    kept = [effect for effect in ship.effects if effect.name not in unused]
    return [effect for effect in kept if effect.name != DISABLED or effect.part in stations]


def _own(ship: Unit, effects: _Effects, fields: dict[str, object]) -> Unit:
    """Its Hit Points say only how they compare with half."""
    hp, most = ship.hp, ship.max_hp
    if hp and most and 2 * hp != most:
        hp = 1 if 2 * hp < most else most
    own = {"hp": hp, "max_hp_lost": ship.max_hp_lost, "crewed": ship.crewed, "doors": ship.doors}
    return _part(ship, ship.side, effects, own | fields)


def _worked(ship: Unit, duties: _Duties, square: Square | None) -> Unit:
    """Return the ship as it bears on the creature at `square`, or else on its untracked crew."""
    if square:
        stations = [s.id for s in ship.stations if s.square == square or s.kind in _VITAL]
        beside = _names_beside(square)
        harm = {each.name for each in ship.effects if each.part in beside}
    else:
        stations = [station.id for station in ship.stations]
        harm = {each.name for each in ship.effects if each.part}
    mendable = [_effect_at(name, square or (0, 0)) for name in (FIRE, BREACH) if name in harm]
    fields = {
        "position": (0, 0),
        "spent": ship.spent,
        "used": tuple(sorted(duties.stations.intersection(ship.used))),
        "wanting": dict.fromkeys(sorted(duties.stations.intersection(ship.wanting)), 1),
        "sp": ship.sp if duties.reinforces and ship.sp == ship.sheet.sp else -1,
        "flown": ship.flown if BREACH in harm else 0,
    }
    return _own(ship, _sifted(ship, _NOT_FOR_CREW, stations) + mendable, fields)


@lru_cache(maxsize=1024)
def _effect_at(name: str, square: Square) -> Effect[Any]:
    """One fire or breach stands in for all those in reach."""
    return Effect(name=name, part=square_name(square))


@lru_cache(maxsize=1024)
def _names_beside(square: Square) -> frozenset[str]:
    return frozenset(square_name(at) for at in (square, *around(square)) if min(at) >= 0)
