"""Drafting a scene: an enemy and a hazard from the library, set to the party's level."""

from collections.abc import Sequence
from random import Random
from typing import Any

from tacship.core import drafting
from tacship.core.drafting import Draft, Drafting, entry_from
from tacship.core.errors import Location, Refusal
from tacship.core.library import Document, Library
from tacship.kits.sf2e.drafting import elite_or_weak, level_to_draft_for
from tacship.kits.sf2e.levels import LEVELS
from tacship.rules.cinematic.mechanics.arrivals import usual_roles
from tacship.rules.cinematic.setup.scene import scene_for
from tacship.rules.cinematic.state.fight import CinematicFight

#: For each threat: the ways to field it, each as a count and a level counted from the party's.
_THREATS = {
    "low": ((1, -1), (2, -3)),
    "moderate": ((1, 0), (2, -2)),
    "severe": ((1, 1), (2, -2)),
    "extreme": ((1, 2), (2, -1)),
}
#: The Victory Points to win, for each PC of level 0.
_POINTS = {"low": 0.75, "moderate": 0.9, "severe": 1.05, "extreme": 1.2}
#: Ships last longer as levels rise, so it takes this share more for each level, up to this one.
_MORE_A_LEVEL, _LEVELS_OFF_AT = 0.25, 8
_TYPED_NUMBERS = ("hp", "ac", "attack", "dc", "damage")
#: An entry that has any of those is moved no further from its own level than this.
_NEAR_LEVELS = 1
_USUAL_CREW = 4


def _draw(fight: CinematicFight, library: Library, threat: str, dice: Random) -> Draft:
    level = min(max(level_to_draft_for(fight), LEVELS[0]), LEVELS[-1])
    ways = drafting.nearest(_THREATS[threat], lambda way: max(LEVELS[0] - level - way[1], 0))
    count, above = dice.choice(ways)
    # At the lowest levels, one more is half as much damage again.
    above = min(above, level // 2)
    enemies = _at_level(library, "enemies", level + above, count, dice)
    if not enemies:
        raise Refusal("The library has no enemy with a level")
    scene = scene_for(level)
    crew = len(fight.crew()) or _USUAL_CREW
    points = round(_POINTS[threat] * crew * (1 + _MORE_A_LEVEL * min(level, _LEVELS_OFF_AT)))
    get_away, *other_goals = scene["goals"]
    aim = dice.choice(("Get away", "Run the blockade", "Reach the survivors", "Lose the pursuit"))
    tables = {
        "enemies": enemies,
        "hazards": _at_level(library, "hazards", level + min(above, 0), 1, dice),
        "clocks": [scene["clocks"][0] | {"size": points}],
        "goals": [get_away | {"name": aim}, *other_goals],
    }
    # The ship's own actions would name the clocks and threats of the scene that this replaces.
    changes: dict[Location, Any] = {("ship", "actions"): scene["ship"]["actions"]}
    if not fight.ship.sheet.roles.keys() >= usual_roles().keys():
        changes["ship", "roles"] = usual_roles() | fight.ship.sheet.roles
    # A ship is given its usual guns only while it has no actions of its own.
    if all(each.name == "Guns" and not each.damage for each in fight.ship.sheet.strikes):
        changes["ship", "strikes"] = scene["ship"]["strikes"]
    changes["ship", "level"] = level
    return Draft(tables, changes)


def _at_level(
    library: Library, table: str, level: int, count: int, dice: Random
) -> list[dict[str, Any]]:
    """One entry of the library at this level, or none if it has none."""

    def miss(fields: Document) -> int:
        # Numbers that are typed in stay as they are, whatever its level is set to.
        parts = (fields, *fields.get("strikes", ()), *fields.get("actions", ()))
        is_fixed = any(key in part for part in parts for key in _TYPED_NUMBERS)
        return abs(int(fields["level"]) - level) if is_fixed else 0

    rated = (each for each in drafting.entries_under(library, table) if "level" in each)
    suited = drafting.nearest(rated, miss, _NEAR_LEVELS)
    return [entry_from(dice.choice(suited), count, level=level)] if suited else []


def _goal_xp(fight: CinematicFight, _at_large: Sequence[str]) -> int:
    """Foes give no XP here, so any victory is worth as much as a drafted scene's."""
    return int(scene_for(LEVELS[0])["goals"][0]["xp"])


DRAFTING = Drafting[CinematicFight](
    threats=tuple(_THREATS),
    usual_threat="moderate",
    measure="These rules rate no scene, so the threat is our own estimate, from the levels.",
    foe_tables=("enemies", "hazards"),
    draw=_draw,
    strength=elite_or_weak,
    goal_xp=_goal_xp,
)
