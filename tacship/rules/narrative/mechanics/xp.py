"""An encounter's difficulty, and the XP that it is worth."""

from typing import NamedTuple

from tacship.rules.narrative.content import reference_table
from tacship.rules.narrative.mechanics.statistics import party_level, tier_of
from tacship.rules.narrative.state.fight import NarrativeFight

#: By the enemy's tier less the party's, from -4 to +2.
_DIFFICULTIES = ("trivial", "easy", "average", "challenging", "hard", "epic", "beyond epic")


class Rating(NamedTuple):
    difficulty: str
    #: 0 stands for CR 1/2.
    cr: int
    xp: int

    def __str__(self) -> str:
        return f"{self.difficulty}, CR {self.cr or '1/2'}"


def combined_tier(tiers: list[int], *, enemies: bool) -> int:
    """The tier of one ship that would match several."""
    highest, *others = sorted(tiers, reverse=True)
    if enemies and len(tiers) in (2, 3) and len(set(tiers)) == 1:
        return highest + len(tiers)
    close = sum(tier >= highest - 2 for tier in others)
    return highest + (close or int(bool(others) and sum(others) >= highest))


def rating(fight: NarrativeFight) -> Rating | None:
    """Rate the encounter. Return None if it has no enemy, or if a ship's tier is unknown."""
    theirs: list[int] = []
    ours: list[int] = []
    for ship in (unit for unit in fight.combatants.values() if unit.is_ship):
        if (tier := tier_of(fight, ship)) is None:
            return None
        (theirs if ship.is_foe else ours).append(tier)
    if not theirs or not ours:
        return None
    gap = combined_tier(theirs, enemies=True) - combined_tier(ours, enemies=False)
    awards = reference_table("xp_by_cr")
    cr = max((party_level(fight) or max(ours)) + gap + 2, 0)
    difficulty = _DIFFICULTIES[min(max(gap, -4), 2) + 4]
    return Rating(difficulty, cr, awards[min(cr, len(awards) - 1)])


def share(fight: NarrativeFight) -> int | None:
    """Each PC's part of the XP that was awarded."""
    # One who died in an earlier fight has no share in this one.
    sharing = sum(not unit.sheet.out for unit in fight.crew())
    return None if fight.xp is None else fight.xp // max(sharing, 1)
