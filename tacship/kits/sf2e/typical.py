"""A typical PC's numbers. They are our own estimates, made from the creature-building tables."""

from collections.abc import Iterable
from typing import Any

from tacship.core.state.fight import Fight
from tacship.kits.sf2e.content import SAVES
from tacship.kits.sf2e.levels import numbers_for

#: A sheet with fewer skills than this was never filled in. On any other, the rest are untrained.
FEWEST_SKILLS = 2
#: How far a PC's other skills are behind their best.
_BEHIND_BEST = 3
_LEVELS_WITH_ANOTHER_DIE = (4, 12, 19)


def party_level(fight: Fight) -> int | None:
    """The level of the party's ship, or else the mean of those that the PCs have on file."""
    levels = [n for pc in fight.party_creatures() if (n := pc.sheet.on_file("level")) is not None]
    mean = round(sum(levels) / len(levels)) if levels else None
    own = fight[fight.us].sheet.on_file("level")
    return mean if own is None else own


def pc_numbers(level: int) -> dict[str, int]:
    row = numbers_for(level)
    return {
        "hp": 8 + 10 * max(level, 1),
        "ac": row.ac["moderate"],
        **dict.fromkeys((*SAVES, "perception"), row.save["moderate"] - 1),
        "gunnery": row.strike["moderate"] - 1,
        "class_dc": row.dc,
    }


def pc_skills(level: int, best: Iterable[str], trained: Iterable[str]) -> dict[str, int]:
    modifier = numbers_for(level).strike["moderate"]
    return dict.fromkeys(trained, modifier - _BEHIND_BEST) | dict.fromkeys(best, modifier)


def pc_strike(level: int) -> dict[str, Any]:
    dice = 1 + sum(level >= each for each in _LEVELS_WITH_ANOTHER_DIE)
    damage = f"{dice}d8+{max(level, 0) // 2} piercing"
    attack = pc_numbers(level)["gunnery"]
    return {"name": "Sidearm", "attack": attack, "damage": damage, "increment": 40}
