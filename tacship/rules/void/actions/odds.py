"""An attempt's odds and a weapon's terms, in a few words."""

from tacship.core.state.statistics import shown, signed
from tacship.kits.d20.rolls import ADV
from tacship.rules.void.actions.attempt import Attempt
from tacship.rules.void.actions.perform import action_check, is_directed
from tacship.rules.void.actions.weapons import attack_roll
from tacship.rules.void.content.actions import Weapon
from tacship.rules.void.mechanics.checks import VoidCheck, automatic_failure, saving_throw
from tacship.rules.void.mechanics.conditions import ship_speed
from tacship.rules.void.state.fight import VoidFight


def weapon_terms(weapon: Weapon) -> str:
    numbers = {"recharge": weapon.recharge, "load": weapon.load, "targeting DC": weapon.targeting}
    terms = [weapon.damage, "/".join(map(str, weapon.range)) + (" ft" if weapon.range else "")]
    terms += [f"{name} {number}" for name, number in numbers.items() if number]
    terms.append("focusing" if weapon.focusing else "")
    terms.append(f"swarm {weapon.swarm}" if weapon.swarm > 1 else "")
    return ", ".join(filter(None, terms))


def describe_odds(fight: VoidFight, attempt: Attempt) -> str:
    """An attempt's numbers and odds, or how far it flies, or else its summary."""
    if is_directed(fight, attempt):
        attempt.roll_modes.append((ADV, "directed"))
    action, weapon = attempt.action, attempt.weapon
    if action.check:
        check = action_check(fight, attempt, action.check)
        return f"{check.terms()} vs {check.dc.total}{_odds(check)}{_reasons(check)}"
    if weapon and attempt.target:
        if weapon.focusing:
            return weapon_terms(weapon)
        target = fight[attempt.target]
        if weapon.targeting:
            save = saving_throw(fight, target, "dex", weapon.targeting, fight[attempt.source])
            if condition := automatic_failure(fight, target, "dex"):
                return f"Dex DC {weapon.targeting} 100% fail on {target.name}: {condition}"
            return f"Dex DC {weapon.targeting}{_odds(save)} on {target.name}{_reasons(save)}"
        attack = attack_roll(fight, attempt, weapon, target)
        numbers = f"{signed(attack.modifier.total)} vs {shown(attack.dc.total)}{_odds(attack)}"
        return f"{numbers} on {target.name}{_reasons(attack)}"
    speed = ship_speed(fight, fight[attempt.ship])
    if action.fly and speed is not None:
        extra = "to crash" if action.rams else action.apply
        return f"{speed * action.fly // 100:,} ft next phase" + (f", {extra}" if extra else "")
    return action.summary


def _odds(check: VoidCheck) -> str:
    return f" {check.odds()}".rstrip()


def _reasons(check: VoidCheck) -> str:
    reasons = check.reasons()
    return f", {reasons}" if reasons else ""
