"""An encounter's threat level, and the XP that it gives."""

from collections.abc import Iterable

from tacship.core.names import listing
from tacship.core.state.fight import PARTY
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: From 4 levels below the party to 4 above. A simple hazard is worth a fifth as much.
_XP = (10, 15, 20, 30, 40, 60, 80, 120, 160)
#: The budget for four, what each further crew member adds, and the cut for three or fewer.
_THREATS = {
    "trivial": (40, 10, 10),
    "low": (60, 20, 10),
    "moderate": (80, 20, 20),
    "severe": (120, 30, 20),
    "extreme": (160, 40, 20),
}


def foes(fight: TacticalFight) -> list[Unit]:
    fighting = ("npc", "creature", "hazard")
    return [u for u in fight.combatants.values() if u.side != PARTY and u.kind in fighting]


def xp_for(fight: TacticalFight, units: Iterable[Unit]) -> int | None:
    """None if a level that it depends on is unknown."""
    party, total = fight[fight.us].sheet.level, 0
    for unit in units:
        if party is None or unit.sheet.level is None:
            return None
        above = unit.sheet.level - party
        worth = 0 if above < -4 else _XP[min(above, 4) + 4]
        total += worth // 5 if unit.kind == "hazard" and not unit.sheet.complex else worth
    return total


def lacking_levels(fight: TacticalFight) -> str:
    """Why there is no threat level or XP to give, if that is why."""
    unrated = [unit.name for unit in (fight[fight.us], *foes(fight)) if unit.sheet.level is None]
    return f"unknown, with no level for {listing(unrated, 'or', most=3)}" if unrated else ""


def threat(fight: TacticalFight) -> str:
    """Such as "severe, 120 XP": the lowest threat whose budget covers the foes on the map."""
    xp = xp_for(fight, foes(fight))
    if not xp:
        return ""
    crew = sum(unit.kind == "crew" for unit in fight.combatants.values())
    for name, (budget, each, cut) in _THREATS.items():
        if xp <= (budget - cut if crew <= 3 else budget + each * (crew - 4)):
            return f"{name}, {xp} XP"
    return f"beyond extreme, {xp} XP"
