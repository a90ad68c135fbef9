"""The fight as JSON data."""

from tacship.core.names import slug
from tacship.core.views.json_report import Facts, combatant_facts, fight_facts
from tacship.rules.narrative.mechanics.effect_wording import condition_value
from tacship.rules.narrative.mechanics.statistics import dc_of, skill_bonus, threshold, tier_of
from tacship.rules.narrative.mechanics.xp import rating, share
from tacship.rules.narrative.state.fight import NarrativeFight, Unit


def report(fight: NarrativeFight) -> Facts:
    rated = rating(fight)
    return fight_facts(fight, _facts) | {
        "difficulty": rated.difficulty if rated else None,
        "cr": (rated.cr or 0.5) if rated else None,
        "xp_each": share(fight),
        "round_limit": fight.round_limit,
        "paused": fight.paused,
    }


def _facts(fight: NarrativeFight, unit: Unit) -> Facts:
    facts = combatant_facts(unit, {e.name: condition_value(e) or True for e in unit.effects})
    facts["next_round"] = list(dict.fromkeys(effect.name for effect in unit.pending))
    if not unit.is_ship:
        del facts["damage"]
        return facts | {
            "aboard": fight.vessel(unit).name,
            "role": unit.role,
            "actions": max(unit.allowed - unit.acted, 0),
            "resolve": unit.resolve,
            "bonus_resolve": unit.bonus_resolve,
            "barred": list(unit.barred),
        }
    if unit.is_foe:
        facts |= {"successes": unit.successes, "tactic": unit.tactic and slug(unit.tactic)}
    if unit.looks:
        return facts
    facts |= {
        "tier": unit.sheet.tier or tier_of(fight, unit),
        "average_dc": dc_of(fight, unit, hard=False).total,
        "hard_dc": dc_of(fight, unit, hard=True).total,
    }
    if unit.is_foe:
        return facts | {"threshold": threshold(unit), "skill_bonus": skill_bonus(fight, unit).total}
    return facts | {"upgrades": list(unit.sheet.upgrades), "spent": list(unit.spent)}
