"""The AC that an attack meets, with cover and flanking, and how those are named."""

from tacship.core.secrets import redact
from tacship.core.state.effects import Modifier
from tacship.core.state.statistics import Stat, shown
from tacship.kits.sf2e.conditions import conditions
from tacship.rules.tactical.actions.attempt import Attempt, is_melee
from tacship.rules.tactical.actions.classes.extra_damage import aim_cover
from tacship.rules.tactical.actions.classes.tinkering import from_device, overclock_cover
from tacship.rules.tactical.mechanics.grid import is_flanked
from tacship.rules.tactical.mechanics.hiding import TAKING_COVER
from tacship.rules.tactical.mechanics.holds import FEINTED
from tacship.rules.tactical.mechanics.position import armor_class_against
from tacship.rules.tactical.state.fight import TacticalFight, Unit

FLANKED = "flanked"


def flanks(fight: TacticalFight, attempt: Attempt, target: Unit) -> bool:
    """Say whether the target is flanked for this attack, by the GM's word or else by the grid."""
    if ruling := attempt.words.get("flanking"):
        return ruling == FLANKED
    return is_melee(attempt) and is_flanked(fight, target, fight[attempt.actor])


def target_ac(fight: TacticalFight, attempt: Attempt, target: Unit) -> Stat:
    fight = from_device(fight, attempt)
    ruling, ignored = attempt.words.get("cover"), overclock_cover(fight, attempt)
    ignored += aim_cover(fight, attempt, target)
    ac = armor_class_against(fight, target, fight[attempt.actor], ruling, ignored)
    if target.effects:
        ac = ac.plus(_by_kind_of_attack(attempt, target))
    if "off-guard" in attempt.words:
        ac = ac.plus([Modifier(-2, "off-guard", "circumstance")])
    if flanks(fight, attempt, target):
        return ac.plus([Modifier(-2, FLANKED, "circumstance")])
    return ac


def _by_kind_of_attack(attempt: Attempt, target: Unit) -> list[Modifier]:
    """A Feint counts only in melee, and the cover of lying prone only against ranged attacks."""
    if is_melee(attempt):
        feinted = any(each.name == FEINTED and each.vs == attempt.actor for each in target.effects)
        return [Modifier(-2, FEINTED, "circumstance")] if feinted else []
    if target.has(TAKING_COVER) and target.has("prone") and "cover" not in attempt.words:
        return [Modifier(4, "greater cover", "circumstance")]
    return []


def is_off_guard(fight: TacticalFight, target: Unit, ac: Stat) -> bool:
    """Say whether the target is off-guard to everyone, or to the attack that meets this AC."""
    if "off-guard" in conditions(fight, target):
        return True
    return any(m.label in (FLANKED, FEINTED) or "off-guard" in m.label for m in ac.modifiers)


def grid_modifiers(stat: Stat) -> list[Modifier]:
    """Those of its modifiers that come from where creatures stand, or from the GM's word on it."""
    return [m for m in stat.modifiers if m.label == FLANKED or m.label.endswith(" cover")]


def with_parts(stat: Stat) -> str:
    """Such as "AC 17 = 19 -2 flanked", or "" if cover and flanking play no part in it."""
    return f"{stat.label} {shown(stat.total)} = {stat.parts()}" if grid_modifiers(stat) else ""


def log_note(stat: Stat) -> str:
    """Such as " (-2 flanked)". It is for the GM, since it may tell of someone unseen."""
    named = " ".join(map(str, grid_modifiers(stat)))
    return redact(f" ({named})") if named else ""
