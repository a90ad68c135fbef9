"""An encounter's threat level, and the XP that it gives."""

from collections.abc import Iterable

from tacship.core.names import listing
from tacship.core.state.fight import PARTY
from tacship.kits.sf2e.xp import threat_level, xp_award
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def foes(fight: TacticalFight) -> list[Unit]:
    fighting = ("npc", "creature", "hazard")
    return [u for u in fight.combatants.values() if u.side != PARTY and u.kind in fighting]


def xp_for(fight: TacticalFight, units: Iterable[Unit]) -> int | None:
    """Return the XP for overcoming these units, or None if a level that it needs is unknown."""
    party, total = fight[fight.us].sheet.level, 0
    for unit in units:
        level = unit.sheet.adjusted_level
        if party is None or level is None:
            return None
        simple = unit.kind == "hazard" and not unit.sheet.complex
        total += xp_award(level, party, simple_hazard=simple)
    return total


def lacking_levels(fight: TacticalFight) -> str:
    """Return a phrase naming those whose missing level leaves the XP unknown, or ""."""
    unrated = [unit.name for unit in (fight[fight.us], *foes(fight)) if unit.sheet.level is None]
    return f"unknown, with no level for {listing(unrated, 'or', most=3)}" if unrated else ""


def party_size(fight: TacticalFight) -> int:
    return sum(unit.kind == "crew" for unit in fight.present())


def threat(fight: TacticalFight) -> str:
    """Return the threat of the foes on the map, such as "severe, 120 XP", or "" if unknown."""
    xp = xp_for(fight, foes(fight))
    if not xp:
        return ""
    return f"{threat_level(xp, party_size(fight))}, {xp} XP"
