"""The numbers that a forecast assumes for a party that lacks them."""

from typing import Any

from tacship.core.editing import TypicalNumbers, lacking
from tacship.kits.sf2e import typical
from tacship.rules.cinematic.content import ROLES
from tacship.rules.cinematic.state.fight import CinematicFight, Unit

#: What a PC rolls in a scene, beside skills.
_ROLLED = ("gunnery", "perception")
#: The roles that PCs who have none are taken to be good at, in turn.
_USUAL_ROLES = ("pilot", "gunner", "engineer", "science-officer", "captain", "magic-officer")


def typical_numbers(fight: CinematicFight) -> TypicalNumbers:
    level = typical.party_level(fight)
    if level is None:
        return TypicalNumbers()
    keys = {fight.us: lacking(fight.ship, {"level": level}) if fight.ship.hp is None else {}}
    for index, pc in enumerate(fight.crew()):
        role = pc.sheet.opening_role or _USUAL_ROLES[index % len(_USUAL_ROLES)]
        keys[pc.id] = _for_pc(pc, role, level if pc.sheet.level is None else pc.sheet.level)
    return TypicalNumbers(level, keys)


def _for_pc(pc: Unit, role: str, level: int) -> dict[str, Any]:
    numbers = typical.pc_numbers(level)
    keys: dict[str, Any] = lacking(pc, {key: numbers[key] for key in _ROLLED})
    if len(pc.sheet.skills) < typical.FEWEST_SKILLS:
        own = [each for each in ROLES[role].skills if each not in _ROLLED] if role in ROLES else []
        trained = (*own, "piloting", "crafting", "computers")
        keys["skills"] = typical.pc_skills(level, own[:1], trained) | pc.sheet.skills
    return keys
