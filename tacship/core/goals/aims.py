"""Reading a fight's goals as what one side is playing for."""

from tacship.core.commands.prospects import Aim
from tacship.core.names import matching, slug
from tacship.core.state.fight import PARTY, Fight
from tacship.core.state.goals import BONUS, DEFEAT, VICTORY
from tacship.core.state.subjects import subject_of
from tacship.core.state.when import WhenTest, readings, with_common_tests

#: What each result is worth to the party, as a share of a victory.
_WEIGHTS = {VICTORY: 1.0, DEFEAT: -1.0, BONUS: 0.3}


def aims_of(fight: Fight, side: str, own_tests: tuple[WhenTest, ...] = ()) -> tuple[Aim, ...]:
    """Return the tests of the goals that are still open. The party knows of no hidden goal."""
    aims, tests = [], with_common_tests(own_tests)
    for goal in fight.goals.values():
        if goal.met or (goal.hidden and side == PARTY):
            continue
        weight = _WEIGHTS[goal.result] * (1 if side == PARTY else -1)
        for text in goal.when:
            for test, subject, values in readings(text, tests):
                # Beating every foe is what a side does anyway.
                if subject in ("enemies", "party") and test.usage == "WHO out":
                    continue
                units = subject_of(fight, subject).units if subject else []
                clocks = []
                if test.usage.startswith("CLOCK"):
                    clocks = matching(slug(str(values[0])), fight.clocks)
                if units or clocks:
                    who, clock = tuple(unit.id for unit in units), next(iter(clocks), "")
                    aims.append(
                        Aim(test.usage, who, clock, values, weight, goal.name, test.is_journey)
                    )
    return tuple(aims)
