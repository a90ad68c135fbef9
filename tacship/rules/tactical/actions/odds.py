"""The exact chances of an attempt, and its mean damage."""

from collections import Counter
from dataclasses import replace
from functools import partial

from tacship.core.dice.expressions import read_dice, spread
from tacship.core.state.statistics import Stat, shown, signed, title
from tacship.kits.sf2e.action_costs import action_glyphs
from tacship.kits.sf2e.checks import FLAT, STRIKE, Degree, chances
from tacship.kits.sf2e.damage import share_of
from tacship.kits.sf2e.defences import after_defences, is_immune_to_damage
from tacship.kits.sf2e.flat_checks import chance_of_flat_check
from tacship.rules.tactical.actions import damage, modifiers, user_conditions
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.classes import extra_damage, soldier
from tacship.rules.tactical.actions.cover import grid_modifiers, target_ac, with_parts
from tacship.rules.tactical.actions.multipliers import multiplier
from tacship.rules.tactical.mechanics.position import flat_check
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.state.fight import TacticalFight, Unit

SHORT_SAVES = {"fortitude": "Fort", "reflex": "Ref", "will": "Will"}


def roll_of(fight: TacticalFight, attempt: Attempt, target: Unit) -> tuple[Stat, Stat] | None:
    """Return the modifier and the DC of the roll that decides it, or None if there is no roll."""
    action = attempt.action
    if action.attack is not None:
        modifier = modifiers.attack_modifier(fight, attempt, target)
        return modifier, target_ac(fight, attempt, target)
    if action.save and action.saved_by != "target" and target.in_space:
        return Stat(None), modifiers.save_dc(fight, attempt)
    if action.save:
        return modifiers.save_modifier(fight, attempt, target), modifiers.save_dc(fight, attempt)
    if action.check:
        return modifiers.skill_modifier(fight, attempt), modifiers.check_dc(fight, attempt, target)
    return None


def targeting_check(fight: TacticalFight, attempt: Attempt, target: Unit) -> tuple[str, int] | None:
    """Return the cause and DC of a flat check to target it. Areas and defences never need one."""
    if attempt.action.aim != "foe" or attempt.action.area or attempt.shot:
        return None
    return flat_check(fight, fight[attempt.actor], target)


def odds(fight: TacticalFight, attempt: Attempt, target: Unit) -> str:
    """Return the chances and mean damage after any flat check, as "60% hit 10% crit ~12"."""
    contest = roll_of(fight, attempt, target)
    worded = _odds(fight, attempt, target, contest, flat_passed=True)
    # A condition on either side is worth spelling out, as cover and flanking are.
    stats = contest or ()
    shown_parts = [
        each.explained() if _is_conditioned(each) else with_parts(each) for each in stats
    ]
    if contest and attempt.action.save and contest[1].modifiers and contest[1].base is not None:
        # It differs from the DC on the sheet.
        shown_parts[1] = f"DC {contest[1].parts()}"
    parts = " vs ".join(filter(None, shown_parts))
    return f"{worded} ({parts})".lstrip() if parts else worded


def _is_conditioned(stat: Stat) -> bool:
    return any(modifier.label in Unit.CONDITIONS for modifier in stat.modifiers)


def describe(fight: TacticalFight, attempt: Attempt, target: Unit) -> str:
    """Return the action's text in the numbered list: its odds, its gain or else its summary."""
    action = attempt.action
    if action.trigger:
        return action.summary or f"trigger: {action.trigger.replace('-', ' ')}"
    if "survival" in action.traits and action.key != "heroic-recovery":
        dc = 10 + target.dying_value
        return f"flat DC {dc} {sum((chances(FLAT, Stat(dc)) or ())[2:]):.0%} pass"
    contest = roll_of(fight, attempt, target)
    worded = _odds(fight, attempt, target, contest, flat_passed=False)
    if contest and action.save:
        save = SHORT_SAVES.get(action.save) or title(action.save)
        worded = f"{save} DC {shown(contest[1].total)} {worded}"
    elif contest:
        causes = "".join(f" {each.label}" for each in grid_modifiers(contest[1]))
        worded = f"{signed(contest[0].total)} vs {shown(contest[1].total)}{causes} {worded}"
    others = (u for u in fight.present() if u.side == target.side and u is not target and u.is_ship)
    if worded and action.aim == "foe" and (not target.in_space or any(others)):
        worded += f" on {target.name}"
    worded = worded or _gain(fight, attempt) or action.summary
    risks = user_conditions.risks(fight, attempt)
    if not risks:
        return worded
    # What is most worth reading goes where a narrow row keeps it.
    return f"{risks}, {worded}" if contest else f"{worded} ({risks})"


def _odds(
    fight: TacticalFight,
    attempt: Attempt,
    target: Unit,
    contest: tuple[Stat, Stat] | None,
    flat_passed: bool,
) -> str:
    action = attempt.action
    if action.aim == "foe" and action.saved_by == "target" and modifiers.is_immune(attempt, target):
        return "immune"
    rolled = chances(*contest) if contest else (0.0, 0.0, 1.0, 0.0)
    if rolled and not flat_passed:
        rolled = user_conditions.despite_flat_checks(fight, attempt, contest, rolled)
    if rolled is None:
        return ""
    flat = None if flat_passed else targeting_check(fight, attempt, target)
    lands = chance_of_flat_check(flat[1]) if flat else 1.0
    by_degree = [0.0] * 4
    for degree in Degree:
        final = modifiers.incapacitation(fight, attempt, target, degree)
        final = soldier.after_primary_hit(attempt, target, final)
        by_degree[final] += rolled[degree] * lands
    words = []
    if contest:
        good, best = (by_degree[1], by_degree[0]) if action.save else by_degree[2:]
        success = "pass" if action.attack is None else "hit"
        words.append(f"{good + best:.0%} {'fail' if action.save else success} {best:.0%} crit")
    times = multiplier(fight, attempt)
    if action.damage and times is not None and not extra_damage.unknown_attributes(fight, attempt):
        shares = action.save_shares if action.save else STRIKE
        if action.attack is not None and "critical-hits" in target.immunities:
            shares = (0, 0, 1, 1)
        pairs = zip(by_degree, shares, strict=True)
        mean = sum(c * _mean(fight, attempt, target, times, s) for c, s in pairs if c and s)
        words.append(f"~{mean:.1f}")
    return " ".join(words)


def _mean(fight: TacticalFight, attempt: Attempt, target: Unit, times: int, share: float) -> float:
    """The mean damage at one degree, after the target's defences."""
    sheet = target.sheet
    traits, revised = attempt.damage_traits, fight.table.defences == "pathfinder"
    earlier: Counter[str] = Counter()
    is_warded = any(effect.name.startswith("resists ") for effect in target.effects)
    defended = sheet.weaknesses or sheet.resistances or is_warded
    totals = {0.0: 1.0}
    for part in damage.damage_parts(fight, attempt, target, times):
        if part.persistent or is_immune_to_damage(target, part.type, traits):
            continue
        least = 1 if part.dice.groups else 0
        dealt: list[tuple[float, float]] = [
            (share_of(max(total, least), share), chance) for total, chance in spread(part.dice)
        ]
        if defended:
            # Some defences count once for a whole blow, so each part adds to those before it.
            taken = partial(after_defences, target, traits=traits, revised=revised)
            already = taken(earlier)
            usual = round(sum(total * chance for total, chance in dealt))
            dealt = [(taken(earlier + Counter({part.type: int(n)})) - already, c) for n, c in dealt]
            earlier[part.type] += usual
        # Only Hardness, which meets the sum of the parts, needs more than each part's mean.
        if not target.hardness or len(dealt) * len(totals) > 20_000:
            dealt = [(sum(total * chance for total, chance in dealt), 1.0)]
        sums: dict[float, float] = {}
        for so_far, likelihood in totals.items():
            for total, chance in dealt:
                sums[so_far + total] = sums.get(so_far + total, 0) + likelihood * chance
        totals = sums
    return sum(max(total - target.hardness, 0) * chance for total, chance in totals.items())


def _gain(fight: TacticalFight, attempt: Attempt) -> str:
    """Return what an action with no roll gives, such as "+5 SP", or "" to use its summary."""
    times, source = multiplier(fight, attempt), attempt.source(fight)
    if times is None or not attempt.action.effect:
        return ""
    outcome = attempt.action.effect[0]
    if outcome.rule == "fortify" and source.sheet.fortify:
        return f"+{source.sheet.fortify} SP"
    if outcome.rule == "boost":
        return f"up to {shown(speed(fight, source))}, heading {source.heading}"
    if outcome.flip and attempt.action.aim == "self":
        return f"to heading {'down' if source.heading == 'up' else 'up'}"
    if amount := outcome.shields or outcome.heal:
        dice = read_dice(amount).times(times)
        pool = "SP" if outcome.shields else source.pool_name
        return f"+{dice} {pool}" + (f" ~{dice.mean:.1f}" if dice.groups else "")
    gain = ", ".join(f"{n * times:+} {title(name)}" for name, n in outcome.bonus.items())
    if gain and (most := attempt.action.max_cost):
        longer = multiplier(fight, replace(attempt, numbers={"actions": most})) or times
        if longer > times:
            gain += f", or {max(outcome.bonus.values()) * longer:+} for {action_glyphs(most)}"
    if attempt.action.times == "evasion" and times > max(attempt.cost, 1):
        gain += " (with Fly the Ship)"
    return gain
