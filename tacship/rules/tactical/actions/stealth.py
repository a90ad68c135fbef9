"""The one Stealth check of a Hide or a Sneak, which must beat every foe on the deck."""

from tacship.core.state.effects import Modifier
from tacship.core.state.statistics import Stat, highest
from tacship.kits.d20.checks import Roll, as_dc
from tacship.kits.sf2e.checks import Degree
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.mechanics.hiding import watchers
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.position import cover
from tacship.rules.tactical.mechanics.statistics import check_modifier
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def is_against_watchers(attempt: Attempt) -> bool:
    return attempt.action.against is not None and "watchers" in attempt.action.needs


def _perception_dcs(fight: TacticalFight, unit: Unit) -> list[Stat]:
    return [as_dc(check_modifier(fight, foe, "perception", unit)) for foe in watchers(fight, unit)]


def sharpest_dc(fight: TacticalFight, unit: Unit) -> Stat:
    """Return the highest Perception DC on file. With no one to notice, any roll will do."""
    return highest(_perception_dcs(fight, unit) or [Stat(0)])


def least_cover(fight: TacticalFight, unit: Unit) -> list[Modifier]:
    """Return the bonus to Stealth from the cover that it has from every foe."""
    bonuses = (cover(fight, unit, foe, "stealth") for foe in watchers(fight, unit))
    return min(bonuses, default=[])


def against_all(play: TacticalPlay, unit: Unit, roll: Roll[Degree]) -> Roll[Degree]:
    """Grade a total again, once any Perception that was not on file has been asked for."""
    if roll.total is None:
        return roll
    dc = max(map(play.known, _perception_dcs(play.fight, unit)), default=0)
    margin = roll.total - dc
    return roll._replace(margin=margin, degree=roll.check.grader.grade(margin, roll.d20.face))
