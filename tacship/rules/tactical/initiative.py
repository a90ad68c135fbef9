"""Rolling initiative and taking a place in the order."""

from tacship.core.stats import Stat, highest
from tacship.core.turns import Initiative
from tacship.rules.tactical.content import STATIONS
from tacship.rules.tactical.forms.sheet import SKILLS
from tacship.rules.tactical.peril import tie_rank
from tacship.rules.tactical.play import BattlePlay
from tacship.rules.tactical.state import Battle, Unit
from tacship.rules.tactical.stations import helmed_by
from tacship.rules.tactical.stats import check_modifier


def skills_for(fight: Battle, unit: Unit) -> tuple[str, ...]:
    """Perception, or a skill of the helmed station. A hazard uses Stealth."""
    if unit.kind == "hazard":
        return ("stealth",)
    station = helmed_by(fight, unit)
    return ("perception", *(STATIONS[station.kind].skills if station else ()))


def modifier(fight: Battle, unit: Unit, skill: str | None = None) -> Stat:
    skills = (skill,) if skill else skills_for(fight, unit)
    stats = [check_modifier(fight, unit, each, None, "initiative") for each in skills]
    best = highest(stats)
    if best.base is None and unit.sheet.stealth_dc is not None and unit.kind == "hazard":
        return best._replace(base=unit.sheet.stealth_dc - 10)
    return best


def _vetted_modifier(play: BattlePlay, unit: Unit, skill: str | None) -> Stat:
    if skill and skill not in skills_for(play.fight, unit):
        play.forbid(f"{unit.name} is not helming a station that uses {skill}")
    return modifier(play.fight, unit, skill)


INITIATIVE = Initiative(("perception", *SKILLS), _vetted_modifier, tie_rank)
