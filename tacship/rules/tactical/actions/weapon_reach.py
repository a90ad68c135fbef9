"""The zones that a starship weapon can reach, for the sensor map."""

from typing import NamedTuple

from tacship.rules.tactical.actions import legality, targeting
from tacship.rules.tactical.actions.adjustments import adjust
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.available import own_actions
from tacship.rules.tactical.actions.modifiers import range_penalties
from tacship.rules.tactical.actions.requirements import weapon_of
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.state.fight import TacticalFight, Unit


class WeaponReach(NamedTuple):
    """A preview lights one too, when its line names a weapon."""

    name: str
    #: The zone that it fires from.
    origin: int
    zones: range
    #: What its penalties for range come from. Only an attack roll has any.
    increment: int | None = None
    volley: str | None = None
    map_kind: str = "zones"

    def penalty(self, zone: int) -> int:
        away = abs(zone - self.origin)
        return sum(each.amount for each in range_penalties(self.increment, self.volley, away))


def _is_weapon(action: Action) -> bool:
    """A botched repair does damage too, but only to its own ship."""
    return targeting.hurts(action) and (action.aim != "self" or bool(action.area))


def weapon_reach(fight: TacticalFight, attempt: Attempt) -> WeaponReach | None:
    """Return the reach of an adjusted attempt, or None unless it is a weapon with a known range."""
    action, ship = attempt.action, attempt.source(fight)
    if ship.zone is None or attempt.is_reaction or action.aim == "ally":
        return None
    if not _is_weapon(action) or (most := targeting.farthest(fight, attempt, True)) is None:
        return None
    low, high = ship.zone - most, ship.zone + most
    if targeting.is_fixed_forward(fight, attempt):
        low, high = (ship.zone, high) if ship.forward > 0 else (low, ship.zone)
    mounted = weapon_of(attempt) if action.times == "weapon-dice" else None
    reach = WeaponReach((mounted or action).name, ship.zone, range(low, high + 1))
    if action.attack is None:
        return reach
    return reach._replace(increment=action.increment, volley=action.trait("volley"))


def main_weapon_reach(fight: TacticalFight, unit: Unit) -> WeaponReach | None:
    """Return the reach of a unit's first weapon. Of a foe, the players know none."""
    if unit.out or unit.looks:
        return None
    for attempt in own_actions(fight, unit):
        action = attempt.action
        is_weapon = _is_weapon(action) or action.fires_area
        if is_weapon and action.cost != "passive" and legality.is_listed(fight, attempt):
            adjust(fight, attempt)
            if reach := weapon_reach(fight, attempt):
                return reach
    return None
