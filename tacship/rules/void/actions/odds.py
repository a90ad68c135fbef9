"""An attempt's odds and a weapon's terms, in a few words."""

from tacship.core.state.statistics import Stat, shown, signed
from tacship.kits.d20.checks import PASS_OR_FAIL, WITH_NATURALS, Check
from tacship.kits.d20.rolls import ADV
from tacship.rules.void.actions.attempt import Attempt
from tacship.rules.void.actions.perform import action_check, difficulty, is_directed
from tacship.rules.void.actions.weapons import leans_on, to_hit
from tacship.rules.void.content.actions import Weapon
from tacship.rules.void.mechanics.checks import (
    armor_class,
    automatic_failure,
    save_leans,
    saving_throw,
)
from tacship.rules.void.mechanics.conditions import ship_speed
from tacship.rules.void.state.fight import VoidFight


def weapon_terms(weapon: Weapon) -> str:
    numbers = {"recharge": weapon.recharge, "load": weapon.load, "targeting DC": weapon.targeting}
    terms = [weapon.damage, "/".join(map(str, weapon.range)) + (" ft" if weapon.range else "")]
    terms += [f"{name} {number}" for name, number in numbers.items() if number]
    terms += [
        "focusing" if weapon.focusing else "",
        f"swarm {weapon.swarm}" if weapon.swarm > 1 else "",
    ]
    return ", ".join(filter(None, terms))


def outlook(fight: VoidFight, attempt: Attempt) -> str:
    """Its numbers and odds, or how far it flies, or else its summary."""
    if is_directed(fight, attempt):
        attempt.leans.append(ADV)
    action, weapon, source = attempt.action, attempt.weapon, fight[attempt.source]
    if action.check:
        stat, leans = action_check(fight, attempt, action.check)
        dc = difficulty(attempt)
        odds = Check(stat, dc, PASS_OR_FAIL, leans).chance()
        return f"{stat.label} {signed(stat.total)} vs {dc.total}" + _percent(odds, "success")
    if weapon and attempt.target:
        if weapon.focusing:
            return weapon_terms(weapon)
        target = fight[attempt.target]
        if weapon.targeting:
            stat = saving_throw(fight, target, "dex", source)
            leans = save_leans(fight, target, "dex")
            saved = Check(stat, Stat(weapon.targeting), PASS_OR_FAIL, leans).chance()
            if automatic_failure(fight, target, "dex"):
                saved = 0
            fails = _percent(None if saved is None else 1 - saved, "fail")
            return f"Dex DC {weapon.targeting}{fails} on {target.name}"
        bonus, ac = to_hit(fight, attempt, weapon, target), armor_class(fight, target, source)
        attack = Check(bonus, ac, WITH_NATURALS, leans_on(fight, attempt, target))
        hits = _percent(attack.chance(), "hit") + (f" {attack.lean}" if attack.lean else "")
        return f"{signed(bonus.total)} vs {shown(ac.total)}{hits} on {target.name}"
    speed = ship_speed(fight, fight[attempt.ship])
    if action.fly and speed is not None:
        extra = ", to crash" if action.rams else f", {action.apply}" if action.apply else ""
        return f"{speed * action.fly // 100:,} ft next phase{extra}"
    return action.summary


def _percent(odds: float | None, what: str) -> str:
    return "" if odds is None else f" {odds:.0%} {what}"
