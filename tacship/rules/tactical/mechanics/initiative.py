"""Initiative: Perception or a skill of the helmed station, and Stealth for a hazard."""

from tacship.core.state.statistics import Stat, highest
from tacship.kits.d20.initiative import Initiative
from tacship.kits.sf2e.content import SKILLS
from tacship.rules.tactical.content import STATIONS
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import helmed_by
from tacship.rules.tactical.mechanics.statistics import check_modifier
from tacship.rules.tactical.state.fight import Unit


def _modifier(play: TacticalPlay, unit: Unit, skill: str | None) -> Stat:
    """Return the modifier of the named skill, or else of the best that the unit may roll."""
    fight, station = play.fight, helmed_by(play.fight, unit)
    allowed = ("perception", *(STATIONS[station.kind].skills if station else ()))
    if unit.kind == "hazard":
        allowed = ("stealth",)
    if skill and skill not in allowed:
        play.forbid(f"{unit.name} is not helming a station that uses {skill}")
    skills = (skill,) if skill else allowed
    best = highest(
        check_modifier(fight, unit, each, None, f"{each}-initiative", "initiative")
        for each in skills
    )
    if best.base is None and unit.sheet.stealth_dc is not None and unit.kind == "hazard":
        return best._replace(base=unit.sheet.stealth_dc - 10)
    return best


INITIATIVE = Initiative(("perception", *SKILLS), _modifier, Unit.tie_rank)
