"""One use of an action: whether it may be taken, whom it can be aimed at, and its numbers."""

from typing import NamedTuple

from tacship.core.commands.ticks import read_tick
from tacship.core.names import slug
from tacship.core.state.effects import Effect, Modifier
from tacship.core.state.statistics import Stat, plain
from tacship.kits.d20.checks import as_dc
from tacship.kits.sf2e.action_costs import short_of_actions
from tacship.kits.sf2e.attacks import multiple_attack_penalty
from tacship.kits.sf2e.conditions import helpless, modifiers
from tacship.kits.sf2e.content import read_damage
from tacship.kits.sf2e.elite_weak import extra_damage, with_extra
from tacship.kits.sf2e.levels import numbers_for
from tacship.kits.sf2e.statistics import armor_class
from tacship.rules.cinematic.content import AID, COMMON_ACTIONS, SHIPS_AI
from tacship.rules.cinematic.content.actions import Action, Outcome
from tacship.rules.cinematic.mechanics.seats import best_role, why_no_seat
from tacship.rules.cinematic.mechanics.statistics import check_modifier
from tacship.rules.cinematic.state.fight import CinematicFight, Complication, Unit

#: With this many PCs, the ship's AI takes no seat.
_FULL_CREW = 4


class Attempt(NamedTuple):
    actor: str
    action: Action
    target: str | None = None
    #: Empty for the one likeliest to succeed.
    skill: str = ""


def actions_of(fight: CinematicFight, unit: Unit) -> dict[str, Action]:
    """A threat has its own actions, and the crew and the AI have the ship's."""
    actions = fight.vessel(unit).sheet.own_actions
    if not unit.is_creature:
        return actions
    common = (AID,) if fight.ship.sheet.ai is None else (AID, SHIPS_AI)
    return actions | {key: COMMON_ACTIONS[key] for key in common}


def is_cleared_by(outcome: Outcome, effect: Effect) -> bool:
    if outcome.clear == "complication":
        return isinstance(effect.payload, Complication)
    return slug(effect.name) == outcome.clear


def has_nothing_to_clear(fight: CinematicFight, action: Action) -> bool:
    """Say whether its success only clears what the party's ship does not have."""
    if not action.only_clears:
        return False
    return not any(is_cleared_by(o, e) for o in action.success for e in fight.ship.effects)


def why_pointless(fight: CinematicFight, action: Action) -> str | None:
    """Why its success could do nothing yet, as for an escape that a later event opens."""
    if has_nothing_to_clear(fight, action):
        return "there is nothing to clear"
    if action.success_is_only("skip"):
        threats = (unit for each in action.success for unit in fight.threats_called(each.skip))
        return (
            None if any(not unit.hidden for unit in threats) else "that threat is not in the scene"
        )
    if action.success_is_only("tick"):
        clocks = (read_tick(tick, fight.clocks)[0] for each in action.success for tick in each.tick)
        return None if any(clocks) else "its clock has not started"
    return None


def useful_actions(fight: CinematicFight) -> list[Action]:
    """The ship's actions that could do something as the scene stands."""
    actions = fight.ship.sheet.own_actions.values()
    return [action for action in actions if not why_pointless(fight, action)]


def why_not(fight: CinematicFight, attempt: Attempt, *, on_turn: bool = False) -> str | None:
    """Why it cannot be taken on any target. `on_turn` supposes that it is the user's turn."""
    actor, action, ship = fight[attempt.actor], attempt.action, fight.ship
    if state := helpless(fight, actor):
        return f"{actor.name} is {state}"
    if actor.is_threat:
        return None
    state = helpless(fight, ship) if action.role else None
    if state and not (state == "disabled" and any(each.heal for each in action.outcomes)):
        return f"{ship.name} is {state}"
    if actor is ship and (ship.sheet.ai is None or len(fight.crew()) >= _FULL_CREW):
        return "only a ship's AI takes a seat, and only with fewer than four PCs"
    if (actor is ship or action.key == SHIPS_AI) and fight.ai_used and fight.table.actions:
        return "the ship's AI has acted this round"
    if reason := why_pointless(fight, action):
        return reason
    if action.role and (reason := why_no_seat(fight, actor, role_for(fight, attempt))):
        return reason
    if on_turn and actor.id != fight.order.active:
        return None
    return short_of_actions(fight, actor, action.cost, action.key)


def role_for(fight: CinematicFight, attempt: Attempt) -> str:
    return best_role(fight, fight[attempt.actor], attempt.action.role, skill_for(fight, attempt))


def candidates(fight: CinematicFight, actor: Unit, action: Action) -> list[Unit]:
    """Those whom it can be aimed at. A hazard is among them only if it has the defence rolled."""
    if action.aim == "friend":
        return [unit for unit in fight.ships_of(actor.side) if unit.out in (None, "disabled")]
    if action.aim == "ally":
        return [unit for unit in fight.crew() if unit.id != actor.id or action.key == SHIPS_AI]
    defence = action.against or action.save or "ac"
    foes = fight.foes_of(actor) if action.aim == "foe" else []
    return [f for f in foes if f.is_ship or _has_defence(f, defence)]


def _has_defence(hazard: Unit, defence: str) -> bool:
    return hazard.sheet.on_file(defence) is not None or defence in hazard.defences


def skill_for(fight: CinematicFight, attempt: Attempt) -> str:
    """The skill that was named, or else the one on file that is likeliest to succeed."""

    def rank(skill: str) -> tuple[bool, int]:
        with_it = attempt._replace(skill=skill)
        modifier = modifier_for(fight, with_it).total
        return modifier is not None, (modifier or 0) - (dc_for(fight, with_it).total or 0)

    skills = attempt.action.skills
    return attempt.skill or (skills[0] if len(skills) == 1 else max(skills, key=rank, default=""))


def modifier_for(fight: CinematicFight, attempt: Attempt) -> Stat:
    """What its user rolls: an attack, or the skill's check."""
    actor, action = fight[attempt.actor], attempt.action
    target = fight.combatants.get(attempt.target or "")
    if action.is_attack:
        field = "attack" if actor.is_threat else "gunnery"
        stat = check_modifier(fight, actor, field, target, "attack", "ranged")
        stat = stat.plus([Modifier(multiple_attack_penalty(actor.attacks, action.traits), "MAP")])
    else:
        stat = check_modifier(fight, actor, skill_for(fight, attempt), target)
    if action.attack is not None:
        return stat._replace(base=action.attack)
    return stat._replace(base=actor.sheet.ai, field="ai") if actor.kind == "ship" else stat


def dc_for(fight: CinematicFight, attempt: Attempt) -> Stat:
    """The number to meet: the target's AC or other defence, or else the action's own DC."""
    actor, action = fight[attempt.actor], attempt.action
    target, source = fight.combatants.get(attempt.target or ""), fight.vessel(actor)
    if target and (action.is_attack or action.against == "ac"):
        return armor_class(fight, target, actor)
    if target and action.against:
        return as_dc(check_modifier(fight, target, action.against, actor))
    typed = action.dcs.get(skill_for(fight, attempt), action.dc)
    dc = plain(source, "dc") if typed is None else Stat(typed, label="DC", owner=source.id)
    return dc.plus(modifiers(fight, source, ("dcs",), target)) if action.save else dc


def adjusted(fight: CinematicFight, attempt: Attempt, damage: str) -> str:
    """Return damage with what being elite or weak adds to it."""
    extra = extra_damage(fight[attempt.actor].sheet.adjustment, limited=False)
    return " plus ".join(map(str, with_extra(read_damage(damage), extra))) if extra else damage


def damage_of(fight: CinematicFight, attempt: Attempt) -> str | None:
    """A Strike or a save with no damage and no outcomes deals what suits its level, if known."""
    action, level = attempt.action, fight.vessel(fight[attempt.actor]).sheet.level
    if action.damage or action.outcomes or not (action.is_attack or action.save):
        return action.damage and adjusted(fight, attempt, action.damage)
    return "" if level is None else adjusted(fight, attempt, numbers_for(level).damage)
