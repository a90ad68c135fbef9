"""A combatant's numbered actions, each with its odds or with what stands in its way."""

from dataclasses import replace

from tacship.core.dice.expressions import read_dice
from tacship.core.state.statistics import Stat, shown, title
from tacship.core.views.models import ActionRow
from tacship.rules.tactical.actions import aiming, odds
from tacship.rules.tactical.actions.adjustments import adjust
from tacship.rules.tactical.actions.amounts import factor
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.available import granted
from tacship.rules.tactical.actions.legality import barrier, is_listed
from tacship.rules.tactical.actions.requirements import unmet_by
from tacship.rules.tactical.content import GENERAL_ACTIONS
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.checks import FLAT, chances
from tacship.rules.tactical.mechanics.stations import broken
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.mechanics.zero_hp import in_peril
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def cost_glyphs(action: Action) -> str:
    if not isinstance(action.cost, int) or not action.cost:
        return "R" if action.cost == "reaction" else "·"
    return "◆" * action.cost + "+" * bool(action.max_cost)


def listed_actions(fight: TacticalFight, unit: Unit) -> tuple[ActionRow, ...]:
    if unit.out or unit.looks:
        return ()
    attempts = [
        a for a in granted(fight, unit) if a.action.cost != "passive" and _matters(fight, a)
    ]
    attempts.sort(key=lambda attempt: attempt.action.cost == "reaction")
    prefix = "" if fight.active is unit else f"{unit.id}: "
    return tuple(_listed(fight, attempt, prefix) for attempt in attempts)


def _matters(fight: TacticalFight, attempt: Attempt) -> bool:
    """Leave off what would only crowd the list. It can all still be typed."""
    action, actor = attempt.action, fight[attempt.actor]
    if not is_listed(fight, attempt):
        return False
    ship = fight.vessel(actor)
    if attempt.station and attempt.station.id in broken(ship):
        return "repair" in action.traits or ship.has("jury-rigged", attempt.station.id)
    if actor.is_creature and attempt.station is None:
        wants_foe = action is GENERAL_ACTIONS["strike"] or action in actor.sheet.strikes
        if (wants_foe and actor.kind == "crew") or (action.situational and action.aim != "self"):
            foes = aiming.candidates(fight, attempt)
            return any(not foe.hidden and not unmet_by(fight, attempt, foe) for foe in foes)
    return True


def _listed(fight: TacticalFight, attempt: Attempt, prefix: str) -> ActionRow:
    declared = attempt.action
    line = f"{prefix}use {declared.key} "
    adjust(fight, attempt)
    obstacle = barrier(fight, attempt, on_its_turn=True)
    detail, usable = (obstacle, False) if obstacle else _outlook(fight, attempt, declared)
    return ActionRow(cost_glyphs(declared), declared.name, detail, line, usable)


def _outlook(fight: TacticalFight, attempt: Attempt, declared: Action) -> tuple[str, bool]:
    action, target = attempt.action, attempt.source(fight)
    if action.trigger:
        return action.summary or f"trigger: {action.trigger.replace('-', ' ')}", True
    if "survival" in action.traits and action.key != "heroic-recovery":
        dc = 10 + in_peril(target)
        return f"flat DC {dc} {sum((chances(FLAT, Stat(dc)) or ())[2:]):.0%} pass", True
    if action.aim != "self":
        try:
            target = aiming.default_target(fight, attempt)
        except aiming.NoTarget as undecided:
            if not undecided.legal:
                return "nothing to aim at", False
            target = undecided.legal[0]
        attempt.targets, attempt.action = [target.id], declared
        adjust(fight, attempt)
        if reason := aiming.out_of_reach(fight, attempt, target):
            return reason, False
    worded = odds.summary(fight, attempt, target)
    others = (u for u in fight.present() if u.side == target.side and u is not target and u.is_ship)
    if worded and action.aim == "foe" and (not target.in_space or any(others)):
        worded += f" on {target.name}"
    return worded or _gain(fight, attempt) or action.summary, True


def _gain(fight: TacticalFight, attempt: Attempt) -> str:
    """What an action with no roll comes to, in fewer words than its summary."""
    times, source = factor(fight, attempt), attempt.source(fight)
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
        return f"+{dice} {pool}" + f" ~{dice.mean:.1f}" * bool(dice.groups)
    gain = ", ".join(f"{n * times:+} {title(name)}" for name, n in outcome.bonus.items())
    if gain and (most := attempt.action.max_cost):
        longer = factor(fight, replace(attempt, numbers={"actions": most})) or times
        gain += f"; actions {most}: {max(outcome.bonus.values()) * longer:+}" * (longer > times)
    return gain
