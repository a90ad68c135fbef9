"""One try at an action, and the actions that a combatant is granted."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tacship.core.caching import keyed_by
from tacship.core.names import slug
from tacship.kits.grid.geometry import Square
from tacship.rules.void.content.actions import Action, Weapon
from tacship.rules.void.mechanics.checks import RollMode
from tacship.rules.void.mechanics.conditions import station_under
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit, VoidFight
from tacship.rules.void.state.sheet import Station

#: The special rules of the actions that mend a ship.
REPAIRS = ("reactivate", "extinguish", "patch", "repair")
#: For someone with no weapon on file: any range, with the damage typed in.
ANY_WEAPON = Weapon.model_construct(name="")


@dataclass
class Attempt:
    actor: str
    #: The ship that it is taken aboard.
    ship: str
    action: Action
    station: Station | None = None
    weapon: Weapon | None = None
    target: str | None = None
    #: The fire, breach or station that it is aimed at.
    square: Square | None = None
    #: The time given to a repair. 0 is one action.
    minutes: int = 0
    roll_modes: list[RollMode] = field(default_factory=list)
    #: How far above the DC its check came.
    margin: int = 0

    @property
    def name(self) -> str:
        return f"{self.action.name} {self.weapon.name if self.weapon else ''}".strip()

    @property
    def source(self) -> str:
        """Whose numbers and position count: the ship's at a station, or else the actor's."""
        return self.ship if self.station else self.actor

    @property
    def key(self) -> str:
        return slug(self.name)

    @property
    def option_key(self) -> str:
        return f"{self.station.id}/{self.key}" if self.station else self.key

    def aimed_at(self, target: str | None) -> "Attempt":
        """Return a fresh attempt at this target. The rules fill an attempt in as they go."""
        return Attempt(self.actor, self.ship, self.action, self.station, self.weapon, target)


class SpecialRule(NamedTuple):
    """The code for what an action does that its TOML cannot say."""

    #: Runs unless the action's check fails.
    apply: Callable[[VoidPlay, Attempt], None]
    #: Returns why it cannot be done now, or None. It may fill in the attempt's square.
    why_not: Callable[[VoidFight, Attempt], str | None]
    failed: Callable[[VoidPlay, Attempt], None] | None = None


def stations_of(fight: VoidFight, actor: Unit) -> list[Station]:
    """A creature works the station that it is at. An untracked crew is at all of them."""
    here = station_under(fight, actor)
    if actor.is_creature:
        return [here] if here else []
    ship = fight.vessel(actor)
    if actor.kind == "gunner":
        return [s for s in ship.stations if s is here or not s.armament]
    return list(ship.stations) if ship.crewing != "each" else []


def station_attempts(
    fight: VoidFight, actor: Unit, stations: Sequence[Station]
) -> Iterator[Attempt]:
    """The actions that some stations grant, with those of weapons first."""
    for station in sorted(stations, key=lambda each: each.armament is None):
        for action in fight.actions.values():
            armed = action.rule in ("fire", "load")
            weapon = station.armament if armed else None
            supplied = station.kind in action.station or station.id in action.station
            if supplied and (weapon or not armed):
                yield Attempt(actor.id, fight.vessel(actor).id, action, station, weapon)


def granted(fight: VoidFight, actor: Unit) -> list[Attempt]:
    return [each.aimed_at(None) for each in repertoire(fight, actor)]


def _what_grants_actions(fight: VoidFight, actor: Unit) -> Hashable:
    ship = fight.vessel(actor)
    own = actor.id, id(actor.sheet), actor.kind, actor.square
    return own, ship.id, id(ship.sheet), ship.crewed, id(fight.actions)


@keyed_by(_what_grants_actions)
def granted_by_key(fight: VoidFight, actor: Unit) -> dict[str, Attempt]:
    """Index its attempts by their options' keys. Of two with one key the first is kept."""
    return {each.option_key: each for each in reversed(repertoire(fight, actor))}


@keyed_by(_what_grants_actions)
def repertoire(fight: VoidFight, actor: Unit) -> list[Attempt]:
    """As `granted`, but the attempts are shared. Give the rules only what `aimed_at` returns."""
    ship = fight.vessel(actor)
    attempts = list(station_attempts(fight, actor, stations_of(fight, actor)))
    if actor.kind == "object" or (actor.is_ship and actor.crewing == "each"):
        return attempts
    for action in fight.actions.values():
        if not action.station and (actor.is_creature or action.rule in REPAIRS):
            weapons = actor.sheet.weapons or (ANY_WEAPON,)
            for weapon in weapons if action.rule == "attack" else (None,):
                attempts.append(Attempt(actor.id, ship.id, action, weapon=weapon))
    return attempts


def targets(fight: VoidFight, attempt: Attempt) -> list[Unit]:
    """Whom it could be aimed at. A station aims at other ships, and a creature at its own deck."""
    actor, ship = fight[attempt.actor], fight[attempt.ship]
    if attempt.action.target == "foe" and attempt.station:
        return [unit for unit in fight.in_void() if unit.id != ship.id]
    others = [u for u in fight.aboard(ship) if u.id != actor.id and (u.is_creature or not u.idle)]
    if attempt.action.target == "foe":
        return [unit for unit in others if unit.is_creature]
    return others if actor.is_creature else [actor, *others]


def likely_targets(fight: VoidFight, attempt: Attempt) -> list[Unit]:
    """The targets that the default is chosen from."""
    actor, friendly = fight[attempt.actor], attempt.action.target == "ally"
    if friendly and not actor.is_creature:
        return [actor]
    seen = (u for u in targets(fight, attempt) if (u.side == actor.side) == friendly and not u.out)
    if attempt.action.rule == "stabilize":
        return [unit for unit in seen if unit.has("dying")]
    found = [u for u in seen if u.kind != "object" and (friendly or not u.hidden)]
    return [unit for unit in found if unit.hp != 0] or found
