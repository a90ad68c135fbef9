"""Rolling initiative and taking a place in the order."""

from tacship.core.state.statistics import Stat, highest
from tacship.kits.d20.initiative import Initiative
from tacship.kits.sf2e.content import SKILLS
from tacship.rules.tactical.content import STATIONS
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import helmed_by
from tacship.rules.tactical.mechanics.statistics import check_modifier
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def skills_for(fight: TacticalFight, unit: Unit) -> tuple[str, ...]:
    """Perception, or a skill of the helmed station. A hazard uses Stealth."""
    if unit.kind == "hazard":
        return ("stealth",)
    station = helmed_by(fight, unit)
    return ("perception", *(STATIONS[station.kind].skills if station else ()))


def modifier(fight: TacticalFight, unit: Unit, skill: str | None = None) -> Stat:
    skills = (skill,) if skill else skills_for(fight, unit)
    stats = [check_modifier(fight, unit, each, None, "initiative") for each in skills]
    best = highest(stats)
    if best.base is None and unit.sheet.stealth_dc is not None and unit.kind == "hazard":
        return best._replace(base=unit.sheet.stealth_dc - 10)
    return best


def _checked_modifier(play: TacticalPlay, unit: Unit, skill: str | None) -> Stat:
    if skill and skill not in skills_for(play.fight, unit):
        play.forbid(f"{unit.name} is not helming a station that uses {skill}")
    return modifier(play.fight, unit, skill)


INITIATIVE = Initiative(("perception", *SKILLS), _checked_modifier, Unit.tie_rank)
