"""The adjustments that an action's `adjust` can name: filling in its weapon, DC or skill."""

from collections.abc import Callable
from dataclasses import replace

from tacship.core.caching import by_identity, keyed_by
from tacship.core.errors import Refusal
from tacship.core.names import listing
from tacship.kits.sf2e.content import Sickness
from tacship.kits.sf2e.sustaining import lapsing, sustainable
from tacship.rules.tactical.actions.adjustments import basic_actions, casters
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.classes.tinkering import modified
from tacship.rules.tactical.actions.gear import adjust_grenade
from tacship.rules.tactical.actions.melee_reactions import melee_strike, with_strike
from tacship.rules.tactical.actions.requirements import (
    auto_fire_length,
    mines,
    ways_to_disable,
    weapon_of,
)
from tacship.rules.tactical.actions.spells.heightening import heightened
from tacship.rules.tactical.actions.targeting import detects
from tacship.rules.tactical.content import STATIONS, Weapon
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.stations import REPAIR_DC, malfunction
from tacship.rules.tactical.mechanics.statistics import best_of
from tacship.rules.tactical.state.fight import TacticalFight
from tacship.rules.tactical.state.sheet import Disabling


def _weapon(fight: TacticalFight, attempt: Attempt) -> Action:
    return _armed(attempt.action, weapon_of(attempt))


@keyed_by(lambda action, weapon: (id(action), id(weapon)))
def _armed(action: Action, weapon: Weapon | None) -> Action:
    if weapon is None:
        return action.but(range="any")
    traits = action.traits + weapon.traits
    return action.but(damage=weapon.damage, times="weapon-dice", range=weapon.range, traits=traits)


def _weapon_area(fight: TacticalFight, attempt: Attempt) -> Action:
    weapon = weapon_of(attempt)
    return _with_area(_weapon(fight, attempt), weapon.area if weapon else None)


def _weapon_cone(fight: TacticalFight, attempt: Attempt) -> Action:
    weapon = weapon_of(attempt)
    area = f"cone {auto_fire_length(weapon)}" if weapon else None
    return _with_area(_weapon(fight, attempt), area)


@by_identity
def _with_area(action: Action, area: str | None) -> Action:
    return action.but(area=area)


def _repair_dc(fight: TacticalFight, attempt: Attempt) -> Action:
    fault = malfunction(attempt.source(fight), attempt.station_id or "")
    return _with_dc(attempt.action, fault.value if fault else REPAIR_DC)


@by_identity
def _with_dc(action: Action, dc: int | None) -> Action:
    return action.but(dc=dc)


def _station_skills(fight: TacticalFight, attempt: Attempt) -> Action:
    skills = STATIONS[attempt.station.kind].skills if attempt.station else ()
    return _with_skills(attempt.action, skills or ("crafting",))


@by_identity
def _with_skills(action: Action, skills: tuple[str, ...]) -> Action:
    return action.but(check=skills)


def _at_port(fight: TacticalFight, attempt: Attempt) -> Action:
    action = attempt.action
    return action.but(dc=action.dc - 5) if attempt.is_at_port else action


def _cloak(fight: TacticalFight, attempt: Attempt) -> Action:
    upgraded = (attempt.source(fight).sheet.level or 0) >= 10
    return attempt.action.but(limit="3/day") if upgraded else attempt.action


def _pulse(fight: TacticalFight, attempt: Attempt) -> Action:
    spend, reach = attempt.numbers.get("spend", 1), attempt.numbers.get("reach", 0)
    return attempt.action.but(damage=f"{spend} electricity", area=f"emanation {reach}")


def _mine(fight: TacticalFight, attempt: Attempt) -> Action:
    """Pick the mine in the target's zone, or else the one with the most detected foes there."""
    actor = fight[attempt.actor]
    ships = (unit for unit in fight.present() if unit.is_ship and unit.side != actor.side)
    foes = [ship.zone for ship in ships if detects(fight, actor, ship)]
    zones = [fight[who].zone for who in attempt.targets] or [m.zone for m in mines(fight, attempt)]
    attempt.numbers.setdefault("zone", max(zones, key=foes.count, default=0) or 0)
    return attempt.action


def _disabling(fight: TacticalFight, attempt: Attempt) -> Action:
    """Use the skill and DC with which the actor has the best chance to disable the hazard."""
    ways = ways_to_disable(fight, attempt, fight[attempt.targets[0]]) if attempt.targets else []
    if not ways:
        return attempt.action.but(check=("crafting",))

    def margin(way: Disabling) -> tuple[bool, int]:
        modifier = best_of(fight, fight[attempt.actor], [way.skill]).total
        return modifier is not None, (modifier or 0) - way.dc

    way = max(ways, key=margin)
    attempt.numbers["avoids"] = way.avoids
    if way.successes:
        attempt.numbers["successes"] = way.successes
    return attempt.action.but(check=(way.skill,), dc=way.dc)


def _sustain(fight: TacticalFight, attempt: Attempt) -> Action:
    """Name what there is to Sustain, for the action list."""
    if names := lapsing(fight, attempt.actor):
        return attempt.action.but(summary=f"{listing(names, 'and')}, or it ends this turn")
    return attempt.action.but(summary=listing(sustainable(fight, attempt.actor)))


def _melee_strike(fight: TacticalFight, attempt: Attempt) -> Action:
    strike = replace(attempt, action=melee_strike(fight, attempt))
    adjust(fight, strike)
    return with_strike(attempt.action, strike.action)


def _overclocked_strike(fight: TacticalFight, attempt: Attempt) -> Action:
    if attempt.station:
        return _weapon(fight, attempt)
    return casters.overclocked_weapon(fight, attempt)


def _sickness_dc(fight: TacticalFight, attempt: Attempt) -> Action:
    payloads = (effect.payload for effect in fight[attempt.actor].effects)
    dcs = [payload.dc for payload in payloads if isinstance(payload, Sickness)]
    return attempt.action.but(dc=max(dcs)) if dcs else attempt.action


ADJUSTMENTS: dict[str, Callable[[TacticalFight, Attempt], Action]] = {
    **basic_actions.ADJUSTMENTS,
    **casters.ADJUSTMENTS,
    "overclocked-strike": _overclocked_strike,
    "weapon": _weapon,
    "weapon-area": _weapon_area,
    "weapon-cone": _weapon_cone,
    "repair-dc": _repair_dc,
    "station-skills": _station_skills,
    "at-port": _at_port,
    "cloak": _cloak,
    "sickness-dc": _sickness_dc,
    "pulse": _pulse,
    "mine": _mine,
    "disabling": _disabling,
    "grenade": adjust_grenade,
    "sustain": _sustain,
    "melee-strike": _melee_strike,
}


def _with_one_roll(action: Action) -> Action:
    """Drop one roll of an action that has both: an area keeps the save, others the attack."""
    if action.attack is None or not action.save:
        return action
    if not action.area:
        return action.but(save=None)
    traits = action.traits if "attack" in action.traits else (*action.traits, "attack")
    return action.but(attack=None, traits=traits)


def adjust(fight: TacticalFight, attempt: Attempt) -> None:
    """Replace `attempt.action` with a copy that has the weapon, skill and DC that apply now."""
    action = attempt.action = _with_one_roll(attempt.action)
    if training := attempt.words.get("training"):
        if training not in action.harder:
            raise Refusal(f"{action.name} takes training {listing(action.harder)}")
        attempt.action = action.but(dc=action.harder[training].dc)
    if action.damage_of:
        strikes = fight[attempt.actor].sheet.strikes
        damage = next((each.damage for each in strikes if each.key == action.damage_of), None)
        attempt.action = attempt.action.but(damage=damage)
    if action.adjust:
        attempt.action = ADJUSTMENTS[action.adjust](fight, attempt)
    if action.rank:
        attempt.action = heightened(fight, attempt)
    if fight[attempt.actor].effects:
        attempt.action = modified(fight, attempt)
    if "dc" in attempt.numbers:
        attempt.action = attempt.action.but(dc=attempt.numbers["dc"], against=None)
