"""A combatant's numbered actions, each with its odds or with what stands in its way."""

from collections.abc import Iterator
from functools import partial

from tacship.core.state.statistics import Stat, shown, signed
from tacship.core.views.models import ActionRow
from tacship.rules.void.actions.attempt import UPKEEP, Attempt, granted, likely_targets
from tacship.rules.void.actions.perform import (
    action_check,
    barrier,
    default_target,
    difficulty,
    is_directed,
    obstacle,
)
from tacship.rules.void.actions.weapons import leans_on, to_hit
from tacship.rules.void.mechanics import flight
from tacship.rules.void.mechanics.action_costs import unaffordable
from tacship.rules.void.mechanics.checks import (
    ADV,
    armor_class,
    automatic_failure,
    chance,
    lean_of,
    save_leans,
    saving_throw,
)
from tacship.rules.void.mechanics.conditions import (
    BREACH,
    DISABLED,
    FIRE,
    conditions,
    feet_apart,
    ship_speed,
)
from tacship.rules.void.mechanics.movement import push_reach
from tacship.rules.void.state.fight import Unit, VoidFight
from tacship.rules.void.views.wording import weapon_terms

COST_GLYPHS = {"action": "A", "bonus": "B", "reaction": "R", "free": "·"}


def listed_actions(fight: VoidFight, unit: Unit) -> tuple[ActionRow, ...]:
    if unit.out or unit.looks:
        return ()
    prefix = "" if fight.active is unit else f"{unit.id}: "
    if unit.is_ship and fight.in_phase:
        return tuple(_courses(fight, unit, prefix))
    # Upkeep that is out of reach goes last, so that a small screen shows what can be done.
    listed: list[ActionRow] = []
    upkeep: list[ActionRow] = []
    for each in granted(fight, unit):
        if _matters(fight, each):
            far = each.action.rule in UPKEEP and obstacle(fight, each)
            (upkeep if far else listed).append(_listed(fight, each, prefix))
    if "weightless" in conditions(fight, unit) and unit.is_creature:
        reason = unaffordable(fight, unit, "bonus")
        detail = reason or f"up to {shown(push_reach(unit))} ft; arrows aim it"
        listed.append(ActionRow("B", "Push Off", detail, f"{prefix}push ", not reason))
    return (*listed, *upkeep)


def _courses(fight: VoidFight, ship: Unit, prefix: str) -> Iterator[ActionRow]:
    reason = flight.grounded(fight, ship)
    yield ActionRow("·", "Fly", reason or "arrows pick the square", f"{prefix}move ", not reason)
    for foe in fight.present():
        if foe.is_ship and foe.side != ship.side and not foe.hidden and not reason:
            name = f"{'Ram' if flight.means_to_ram(ship) else 'Close on'} {foe.name}"
            away = f"{feet_apart(fight, ship, foe):,} ft away"
            yield ActionRow("·", name, away, f"{prefix}move {foe.id} ")


def _matters(fight: VoidFight, attempt: Attempt) -> bool:
    """Leave off what there is no call for. It can all still be typed."""
    ship, actor = fight[attempt.ship], fight[attempt.actor]
    if attempt.action.rule in ("attack", "stabilize"):
        return bool(likely_targets(fight, attempt))
    calls = {
        "reactivate": any(effect.name == DISABLED for effect in ship.effects),
        "extinguish": any(effect.name == FIRE for effect in ship.effects),
        "patch": any(effect.name == BREACH for effect in ship.effects),
        "repair": ship.hp != ship.sheet.hp or ship.taken > 0,
        "load": attempt.station is not None and attempt.station.id in ship.wanting,
        "stand": actor.has("prone"),
        "dash": "weightless" not in conditions(fight, actor),
    }
    return calls.get(attempt.action.rule or "", True)


def _listed(fight: VoidFight, attempt: Attempt, prefix: str) -> ActionRow:
    action = attempt.action
    if action.target != "self":
        away = partial(feet_apart, fight, fight[attempt.source])
        nearest = min(likely_targets(fight, attempt), key=away, default=None)
        attempt.target = default_target(fight, attempt) or (nearest.id if nearest else None)
    reason = barrier(fight, attempt)
    attempt.leans += [ADV] * is_directed(fight, attempt)
    detail, line = reason or _outlook(fight, attempt), f"{prefix}use {attempt.key} "
    return ActionRow(COST_GLYPHS[action.cost], attempt.name, detail, line, not reason)


def _outlook(fight: VoidFight, attempt: Attempt) -> str:
    action, weapon, source = attempt.action, attempt.weapon, fight[attempt.source]
    if action.check:
        stat, leans = action_check(fight, attempt, action.check)
        dc = difficulty(attempt)
        odds = chance(stat, dc, lean_of(leans))
        return f"{stat.label} {signed(stat.total)} vs {dc.total}" + _percent(odds, "success")
    if weapon and attempt.target:
        if weapon.focusing:
            return weapon_terms(weapon)
        target = fight[attempt.target]
        if weapon.targeting:
            stat = saving_throw(fight, target, "dex", source)
            leans = save_leans(fight, target, "dex")
            saved = chance(stat, Stat(weapon.targeting), lean_of(leans))
            if automatic_failure(fight, target, "dex"):
                saved = 0
            fails = _percent(None if saved is None else 1 - saved, "fail")
            return f"Dex DC {weapon.targeting}{fails} on {target.name}"
        bonus, ac = to_hit(fight, attempt, weapon, target), armor_class(fight, target, source)
        lean = lean_of(leans_on(fight, attempt, target))
        hits = _percent(chance(bonus, ac, lean, attack=True), "hit") + f" {lean}" * bool(lean)
        return f"{signed(bonus.total)} vs {shown(ac.total)}{hits} on {target.name}"
    speed = ship_speed(fight, fight[attempt.ship])
    if action.fly and speed is not None:
        extra = ", to crash" if action.rams else f", {action.apply}" * bool(action.apply)
        return f"{speed * action.fly // 100:,} ft next phase{extra}"
    return action.summary


def _percent(odds: float | None, what: str) -> str:
    return "" if odds is None else f" {odds:.0%} {what}"
