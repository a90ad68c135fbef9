"""What a goal or an event can wait for on the map of zones."""

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.state.when import Moment, Reading, WhenTest, distance_tests
from tacship.core.views.goal_marks import Mark
from tacship.rules.tactical.mechanics.position import zones_to
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def _reaches(moment: Moment[TacticalFight], unit: Unit, zone: int) -> bool:
    """Say whether it is in the zone, or has just gone through it in either direction."""
    fight, before = moment
    start = now = fight.vessel(unit).zone or 0
    if unit.id in before.combatants:
        start = before.vessel(before[unit.id]).zone or 0
    return min(start, now) <= zone <= max(start, now)


def _check_zone(_fight: TacticalFight, _unit: Unit, zone: int) -> None:
    if abs(zone) > limits.DISTANCE:
        raise Refusal(f"Zones go from {-limits.DISTANCE:,} to {limits.DISTANCE:,}")


def _is_farther(fight: TacticalFight, unit: Unit, zones: int) -> bool:
    return abs(zones_to(fight, fight[fight.us], unit)) > zones


def zone_marks(_fight: TacticalFight, reading: Reading) -> list[Mark]:
    return [("", str(reading.values[0]))]


ARRIVAL_TESTS = (
    WhenTest(
        "WHO zone N",
        _reaches,
        _check_zone,
        latches=True,
        wording="{} reaches zone {}",
        is_journey=True,
    ),
)
ZONE_TESTS = (*ARRIVAL_TESTS, *distance_tests(_is_farther))
