"""What a goal or an event can wait for across the void."""

from tacship.core.state.when import distance_tests
from tacship.rules.void.state.fight import VOID_FEET, Unit, VoidFight


def _is_farther(fight: VoidFight, unit: Unit, distance: int) -> bool:
    """A distance is in feet. One that is less than a square in feet can only count squares."""
    feet = distance * VOID_FEET if distance < VOID_FEET else distance
    return fight.feet_apart(fight[fight.us], unit) > feet


VOID_TESTS = distance_tests(_is_farther)
