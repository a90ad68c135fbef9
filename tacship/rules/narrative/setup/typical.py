"""The numbers that a forecast assumes for a party that lacks them. They are our own estimates."""

from collections import Counter

from tacship.core.editing import TypicalNumbers
from tacship.core.library import Document
from tacship.rules.narrative.actions.legality import actions_aboard
from tacship.rules.narrative.mechanics.statistics import tier_of
from tacship.rules.narrative.state.fight import NarrativeFight, Unit

#: A sheet with fewer skills than this was never filled in.
_FEWEST_SKILLS = 2
#: How far each of a PC's four skills is behind their best.
_BEHIND_BEST = (0, 1, 2, 3)
#: The roles that go in turn to PCs who have none.
_USUAL_ROLES = ("gunner", "pilot", "engineer", "captain", "science-officer")


def typical_numbers(fight: NarrativeFight) -> TypicalNumbers:
    tier = tier_of(fight, fight[fight.us])
    if tier is None:
        return TypicalNumbers()
    level = max(tier, 1)
    unskilled = (pc for pc in fight.crew() if len(pc.sheet.skills) < _FEWEST_SKILLS)
    held = {pc.role for pc in fight.crew()}
    free = (role for role in _USUAL_ROLES if role not in held)
    keys = {pc.id: _for_pc(fight, pc, pc.role or next(free, "gunner"), level) for pc in unskilled}
    return TypicalNumbers(level, keys)


def _for_pc(fight: NarrativeFight, pc: Unit, role: str, party_level: int) -> Document:
    """A PC has the skills that their role asks for most, and keeps pace with the DCs."""
    actions = actions_aboard(fight.vessel(pc)).values()
    asked = Counter(skill for action in actions if action.role == role for skill in action.skills)
    best = 6 + (pc.sheet.level or party_level) * 3 // 2
    ranked = zip(asked.most_common(), _BEHIND_BEST, strict=False)
    skills = {skill: best - behind for (skill, _), behind in ranked}
    return {"role": pc.sheet.role or role, "skills": skills | pc.sheet.skills} if skills else {}
