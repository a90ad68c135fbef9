"""The adjustments of the basic actions: their reach, their likeliest target and their DC."""

from collections.abc import Callable

from tacship.kits.sf2e.content import level_dc
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.environment import RECOIL
from tacship.rules.tactical.mechanics.first_aid import hp_lost, is_treatable, needs_first_aid
from tacship.rules.tactical.mechanics.grid import allies_on_deck, is_within_reach, strike_reach
from tacship.rules.tactical.mechanics.holds import holder_of, melee_reach
from tacship.rules.tactical.mechanics.statistics import speed
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def _in_reach(fight: TacticalFight, attempt: Attempt) -> Action:
    return attempt.action.but(range=strike_reach(fight[attempt.actor]))


def _weapon_reach(fight: TacticalFight, attempt: Attempt) -> Action:
    return attempt.action.but(range=melee_reach(fight[attempt.actor]))


def _within_speed(fight: TacticalFight, attempt: Attempt) -> Action:
    return attempt.action.but(range=speed(fight, fight[attempt.actor]))


def _escape(fight: TacticalFight, attempt: Attempt) -> Action:
    """Aim at whoever holds it. With a `dc`, it needs no one to escape from."""
    holder = holder_of(fight, fight[attempt.actor])
    if not attempt.targets and "dc" in attempt.numbers:
        return attempt.action.but(target="self")
    if not attempt.targets and holder:
        attempt.targets = [holder.id]
    return attempt.action


def _pick_patient(fight: TacticalFight, attempt: Attempt, need: Callable[[Unit], int]) -> Action:
    """Unless one is named, aim at the ally in reach whose `need` is the greatest."""
    actor, action = fight[attempt.actor], _in_reach(fight, attempt)
    if not attempt.targets:
        allies = allies_on_deck(fight, actor)
        near = [u for u in allies if need(u) and is_within_reach(fight, actor, u, action.range)]
        attempt.targets = [max(near, key=need).id] if near else []
    return action


def _first_aid(fight: TacticalFight, attempt: Attempt) -> Action:
    action = _pick_patient(fight, attempt, lambda unit: needs_first_aid(unit) + unit.dying_value)
    dying = fight[attempt.targets[0]].dying_value if attempt.targets else 0
    return action.but(dc=action.dc + dying)


def _battle_medicine(fight: TacticalFight, attempt: Attempt) -> Action:
    healer = fight[attempt.actor]
    return _pick_patient(fight, attempt, lambda u: hp_lost(u) if is_treatable(u, healer) else 0)


def _recall(fight: TacticalFight, attempt: Attempt) -> Action:
    """Take the DC from the subject's level, and Crafting for tech. A `dc` needs no subject."""
    action = attempt.action
    if not attempt.targets:
        return action.but(target="self") if "dc" in attempt.numbers else action
    subject = fight[attempt.targets[0]]
    if {"tech", "autonomous"}.intersection(subject.sheet.traits) and "skill" not in attempt.words:
        action = action.but(check=("crafting",))
    level = subject.sheet.adjusted_level
    return action if level is None else action.but(dc=level_dc(level))


def _push_off(fight: TacticalFight, attempt: Attempt) -> Action:
    return attempt.action.but(cost="free") if fight[attempt.actor].has(RECOIL) else attempt.action


ADJUSTMENTS: dict[str, Callable[[TacticalFight, Attempt], Action]] = {
    "in-reach": _in_reach,
    "weapon-reach": _weapon_reach,
    "within-speed": _within_speed,
    "escape": _escape,
    "first-aid": _first_aid,
    "battle-medicine": _battle_medicine,
    "recall": _recall,
    "push-off": _push_off,
}
