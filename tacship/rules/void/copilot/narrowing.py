"""Which parts of a fight bear on the turn of a ship, a crew, or a creature that will not walk."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from tacship.core.caching import by_identity
from tacship.core.state.effects import Effect
from tacship.kits.grid.geometry import Square, squares_between
from tacship.kits.narrowing import Narrowed, with_only
from tacship.rules.void.actions.attempt import Attempt, repertoire
from tacship.rules.void.copilot.knowledge import outward_fate, outward_sheet
from tacship.rules.void.state.effects import BOOSTED, BREACH, COURSE, DISABLED, FIRE, VENTING
from tacship.rules.void.state.fight import PHASE, Unit, VoidFight

#: Stands in for a square of a deck, where all that matters is that there is one.
_SOMEWHERE, _SOME_PART = (-1, -1), "A1"
_INSIDE, _OF_FLIGHT = (FIRE, BREACH, VENTING), (COURSE, BOOSTED)
_BY_NAME = attrgetter("name")


class _Reach(NamedTuple):
    """What the actions that someone is granted have to do with."""

    #: The ids of the stations that it works.
    stations: frozenset[str]
    #: Some action of its fires on other ships, or closes on them.
    looks_out: bool


@by_identity
def _reach(attempts: list[Attempt]) -> _Reach:
    worked = [(each.station.id, each.action) for each in attempts if each.station]
    looks_out = any(action.target == "foe" or action.fly or action.boost for _, action in worked)
    return _Reach(frozenset(station for station, _ in worked), looks_out)


def for_flight(fight: VoidFight, ship: Unit) -> Narrowed[VoidFight]:
    units = []
    for other in fight.combatants.values():
        if other is ship:
            units.append(_flying(ship))
        elif other.aboard == ship.id and _is_at_helm(ship, other):
            units.append(_whole(other, ship.side))
        else:
            units.append(_present(other, ship.side, other.position))
    # The helm is assumed only in the first round.
    return Narrowed(fight, ship, units, {}, {}, (min(fight.round, 2), PHASE))


def _is_at_helm(ship: Unit, unit: Unit) -> bool:
    station = ship.station_at(unit.square)
    return station is not None and station.kind == "helm"


def for_turn(fight: VoidFight, unit: Unit) -> Narrowed[VoidFight]:
    """The unit must be of its ship's side."""
    ship, side, reach = fight.vessel(unit), unit.side, _reach(repertoire(fight, unit))
    square = unit.square if unit.is_creature else None
    units = []
    for other in fight.combatants.values():
        if other is ship:
            units.append(_worked(ship, reach.stations, square))
        elif other is unit:
            units.append(_acting(unit))
        elif square and other.aboard == ship.id and (other.effects or other.side != side):
            units.append(_whole(other, side))
        elif reach.looks_out and other.is_ship and other.side != side:
            # Only how far off it is matters, so the two are set in a row.
            units.append(_target(other, side, ship.sheet.span[0] - 1 + ship.block.gap(other.block)))
        else:
            units.append(_present(other, side, None))
    return Narrowed(fight, unit, units, {"actions": fight.actions}, {}, (1, None))


def _part(unit: Unit, side: str, effects: Iterable[Effect[Any]], **fields: object) -> Unit:
    """Of Hit Points it keeps only whether there are none, unless `fields` says more."""
    sheet, out = unit.sheet, unit.out
    if unit.side != side:
        sheet, out = outward_sheet(sheet), outward_fate(unit)
    always = {"kind": unit.kind, "hidden": unit.hidden, "out": out, "hp": int(unit.hp != 0)}
    return with_only(unit, sheet, sorted(effects, key=_BY_NAME), always | fields)


@by_identity
def _present(unit: Unit, side: str, position: Square | None) -> Unit:
    return _part(unit, side, (), position=position, square=unit.square and _SOMEWHERE)


@by_identity
def _whole(creature: Unit, side: str) -> Unit:
    return _part(creature, side, creature.effects, square=creature.square)


def _acting(unit: Unit) -> Unit:
    turn = {"spent": unit.spent, "walked": unit.walked, "dashes": unit.dashes}
    return _part(unit, unit.side, unit.effects, square=unit.square, **turn)


@by_identity
def _target(ship: Unit, side: str, column: int) -> Unit:
    unused = (*_INSIDE, *_OF_FLIGHT) + (() if ship.has_lost("engines") else (DISABLED,))
    effects = [effect for effect in ship.effects if effect.name not in unused]
    return _part(ship, side, effects, position=(column, 0))


def _own(ship: Unit, effects: Iterable[Effect[Any]], **fields: object) -> Unit:
    """Its Hit Points say only how they compare with half."""
    hp, most = ship.hp, ship.max_hp
    if hp and most and 2 * hp != most:
        hp = 1 if 2 * hp < most else most
    own = {"hp": hp, "max_hp_lost": ship.max_hp_lost, "crewed": ship.crewed, "doors": ship.doors}
    return _part(ship, ship.side, effects, **own, **fields)


def _flying(ship: Unit) -> Unit:
    return _own(ship, (e for e in ship.effects if e.name not in _INSIDE), position=ship.position)


def _worked(ship: Unit, stations: frozenset[str], square: Square | None) -> Unit:
    """The ship of whoever works these stations. A creature gives its square."""
    effects = [each for each in ship.effects if each.name not in (*_INSIDE, *_OF_FLIGHT)]
    for name in ship.effect_names.intersection((FIRE, BREACH)):
        effects += _within_reach(ship, name, square)
    return _own(
        ship,
        effects,
        position=(0, 0),
        spent=ship.spent,
        used=tuple(sorted(stations.intersection(ship.used))),
        wanting=dict.fromkeys(sorted(stations.intersection(ship.wanting)), 1),
        sp=ship.sp if ship.sp == ship.sheet.sp else -1,
        flown=ship.flown if any(each.name == BREACH for each in effects) else 0,
    )


def _within_reach(ship: Unit, name: str, square: Square | None) -> list[Effect[Any]]:
    """A creature reaches the fires and breaches beside it, and an untracked crew any of them."""
    found = ship.effects_by_square(name)
    if square is None:
        return [Effect(name=name, part=_SOME_PART)] if found else []
    return [effect for at, effect in found.items() if squares_between(at, square) <= 1]
