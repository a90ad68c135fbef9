"""Which actions a combatant has."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from tacship.core.caching import by_identity, keyed_by
from tacship.core.names import slug
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.classes import class_actions, class_actions_at
from tacship.rules.tactical.actions.gear import as_wielded, gear_actions
from tacship.rules.tactical.actions.spells import spell_actions
from tacship.rules.tactical.content import (
    BASIC_ACTIONS,
    ENEMY_ACTIONS,
    FOLLOW_UPS,
    GENERAL_ACTIONS,
    REACTIONS,
    STATIONS,
    UPGRADES,
    station_actions,
)
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.stations import station_under, upgrades
from tacship.rules.tactical.state.fight import Kind, TacticalFight, Unit
from tacship.rules.tactical.state.sheet import Sheet, Station

#: The basic actions that ships and hazards have too.
_OF_ALL_WHO_ACT = ("ready", "sustain")
#: Older stat blocks use the second name.
_REACTIVE_STRIKE = ("reactive-strike", "attack-of-opportunity")
_OF_CREATURES = ("stand", "demoralize", "seek")
_OF_CREW = (*_OF_CREATURES, "disable", "escape-pod", "emergency-repairs")


class Repertoire(NamedTuple):
    """A combatant's own actions where it stands, each with the station that grants it."""

    every: list[tuple[Action, Station | None]]
    #: Those that can be chosen, by their options' keys. Of two with one key it has the first.
    by_key: dict[str, tuple[Action, Station | None]]
    #: Those that have a trigger, and those triggers.
    reactions: list[tuple[Action, Station | None]]
    triggers: frozenset[str | None]


def granted(fight: TacticalFight, unit: Unit) -> list[Attempt]:
    """Return the unit's actions where it stands, in listed order."""
    return own_actions(fight, unit) + basic_actions(unit)


def basic_actions(unit: Unit, keys: Iterable[str] = BASIC_ACTIONS) -> list[Attempt]:
    """Return the actions that every creature has, or those of them with these keys."""
    if not unit.is_creature:
        keys = [key for key in keys if key in _OF_ALL_WHO_ACT] if unit.takes_turns else ()
    return [Attempt(unit.id, BASIC_ACTIONS[key], is_basic=True) for key in keys]


def own_actions(fight: TacticalFight, unit: Unit) -> list[Attempt]:
    """Return what `granted` does, without the basic actions."""
    return [Attempt(unit.id, action, where) for action, where in repertoire(fight, unit).every]


def triggered(fight: TacticalFight, unit: Unit, triggers: Collection[str]) -> list[Attempt]:
    """Return the unit's actions that have one of these triggers. No basic action has any."""
    own = repertoire(fight, unit)
    if own.triggers.isdisjoint(triggers):
        return []
    return [
        Attempt(unit.id, each, where) for each, where in own.reactions if each.trigger in triggers
    ]


def what_grants_actions(fight: TacticalFight, unit: Unit) -> Hashable:
    """Return a key that stays the same for as long as its `repertoire` does."""
    ship = fight.vessel(unit)
    effects = unit.effect_values
    return id(unit.sheet), unit.kind, unit.out, unit.square, effects, id(ship.sheet), ship.kind


@keyed_by(what_grants_actions)
def repertoire(fight: TacticalFight, unit: Unit) -> Repertoire:
    station = station_under(fight, unit) if fight.vessel(unit).kind == "ship" else None
    sources = (
        (dying_actions(unit) if unit.dying_value else (), None),
        (_of_station(fight, unit, station) if station else (), station),
        (_of_sheet(unit.sheet, unit.kind, unit.is_creature), None),
        (spell_actions(unit), None),
        (class_actions(fight, unit), None),
    )
    every = [(action, where) for actions, where in sources for action in actions]
    chosen = (each for each in reversed(every) if each[0].cost != "passive")
    by_key = {option_key(*each): each for each in chosen}
    reactions = [(action, where) for action, where in every if action.trigger]
    return Repertoire(every, by_key, reactions, frozenset(each.trigger for each, _ in reactions))


def option_key(action: Action, station: Station | None) -> str:
    return f"{station.id}/{action.key}" if station else action.key


def elsewhere(fight: TacticalFight, unit: Unit) -> list[Attempt]:
    """Return its actions at the other stations, so that a refusal can say where to go."""
    ship = fight.vessel(unit)
    if not unit.is_creature or ship.kind != "ship":
        return []
    others = (station for station in ship.stations if station.square != unit.square)
    return [attempt for station in others for attempt in at_station(fight, unit, station)]


def at_station(fight: TacticalFight, unit: Unit, station: Station) -> list[Attempt]:
    return [Attempt(unit.id, action, station) for action in _of_station(fight, unit, station)]


def _of_station(fight: TacticalFight, unit: Unit, station: Station) -> tuple[Action, ...]:
    fitted = upgrades(fight.vessel(unit).sheet, station)
    upgraded = (action for upgrade in fitted for action in UPGRADES[upgrade].actions)
    # A class's own form of an upgrade's action takes its place.
    added = {action.key: action for action in (*upgraded, *class_actions_at(fight, unit, station))}
    return (
        *station_actions("any"),
        *station_actions(station.kind),
        *added.values(),
        *(action for action in unit.sheet.actions if station.kind in action.station),
    )


def dying_actions(unit: Unit) -> Iterator[Action]:
    """Yield the actions that it has only while it is dying or compromised."""
    yield GENERAL_ACTIONS[slug(unit.dying_track.check)]
    if unit.kind == "crew":
        yield GENERAL_ACTIONS["heroic-recovery"]


@by_identity
def _of_sheet(sheet: Sheet, kind: Kind, is_creature: bool) -> tuple[Action, ...]:
    actions = [GENERAL_ACTIONS["routine"]] if sheet.routine else []
    actions += map(as_wielded, sheet.strikes) if is_creature else sheet.strikes
    if not sheet.strikes and (kind == "npc" or is_creature):
        actions.append(GENERAL_ACTIONS["strike"])
    # A crew member's action that names a station is granted there.
    written = _with_reactive_strike(sheet) if is_creature else sheet.actions
    actions += (action for action in written if not (kind == "crew" and action.station))
    if kind == "npc":
        declared = {action.key for action in sheet.actions}
        actions += (each for each in _standard_enemy_actions(sheet) if each.key not in declared)
    if is_creature:
        actions += _follow_ups(sheet)
        actions += gear_actions(sheet)
        actions += (GENERAL_ACTIONS[key] for key in (_OF_CREW if kind == "crew" else _OF_CREATURES))
    return tuple(actions)


def _follow_ups(sheet: Sheet) -> Iterator[Action]:
    """Yield Grab, Knockdown and Push for the Strikes that allow them, unless it has its own."""
    allowed = (outcome.allows for strike in sheet.strikes for outcome in strike.outcomes)
    for key in dict.fromkeys(filter(None, allowed)):
        if not any(action.key.startswith(key) for action in sheet.actions):
            action = FOLLOW_UPS[key.removeprefix("improved-")]
            yield (
                action
                if key == action.key
                else action.but(name=f"Improved {action.name}", cost="free")
            )


def _with_reactive_strike(sheet: Sheet) -> list[Action]:
    """Return its actions, with Reactive Strike for a trait, or an action that is only the name."""

    def only_names_it(action: Action) -> bool:
        has_rules = action.trigger or action.is_rolled or action.damage or action.outcomes
        return action.key.startswith(_REACTIVE_STRIKE) and not has_rules

    others = [action for action in sheet.actions if not only_names_it(action)]
    if len(others) < len(sheet.actions) or any(name in sheet.traits for name in _REACTIVE_STRIKE):
        others.append(REACTIONS["reactive-strike"])
    return others


def _standard_enemy_actions(sheet: Sheet) -> Iterator[Action]:
    """Yield the standard enemy actions that a stat block's stations and weapons give it."""
    suppliers: dict[str, tuple[str, ...]] = {}
    for station in sheet.stations or ():
        usual = STATIONS[station.kind].enemy_actions if station.kind in STATIONS else ()
        for name in usual if station.actions is None else station.actions:
            suppliers[name] = (*suppliers.get(name, ()), station.id)
    yield from (_at_stations(name, by) for name, by in suppliers.items() if name in ENEMY_ACTIONS)
    if any(strike.trait("boost") for strike in sheet.strikes):
        yield ENEMY_ACTIONS["boost-weapon"]
    yield ENEMY_ACTIONS["repair-self"]
    yield ENEMY_ACTIONS["seek-starships"]


@cache
def _at_stations(name: str, stations: tuple[str, ...]) -> Action:
    return ENEMY_ACTIONS[name].but(station=stations)


def named(fight: TacticalFight, unit: Unit, key: str) -> Attempt | None:
    """Return the unit's action with this key, or None. "strike" falls back on its first Strike."""
    attempts = own_actions(fight, unit)
    found = next((attempt for attempt in attempts if attempt.action.key == key), None)
    if found is None and key == "strike":
        return next((attempt for attempt in attempts if attempt.action.attack is not None), None)
    if found is None and key in BASIC_ACTIONS:
        return next(iter(basic_actions(unit, [key])), None)
    return found
