"""A check's exact chance, under each grader."""

import pytest

from tacship.core.state.statistics import Stat
from tacship.kits.d20.checks import PASS_OR_FAIL, WITH_NATURALS, Check
from tacship.kits.d20.rolls import ADV, DIS
from tacship.kits.sf2e.checks import FOUR_DEGREES


@pytest.mark.parametrize(
    ("grader", "dc", "chance"),
    [
        (PASS_OR_FAIL, 16, 0.5),
        (PASS_OR_FAIL, 26, 0),
        (PASS_OR_FAIL, 6, 1),
        (WITH_NATURALS, 99, 0.05),
        (WITH_NATURALS, -9, 0.95),
        # A natural 20 lifts a failure to a success, but a critical failure only to a failure.
        (FOUR_DEGREES, 34, 0.05),
        (FOUR_DEGREES, 35, 0),
        (FOUR_DEGREES, -3, 0.95),
        (FOUR_DEGREES, -4, 1),
    ],
)
def test_the_chance_of_a_check_at_plus_five(grader, dc, chance):
    assert Check(Stat(5), Stat(dc), grader).chance() == chance


@pytest.mark.parametrize(
    ("roll_modes", "chance"), [([ADV], 0.75), ([DIS], 0.25), ([ADV, ADV, DIS], 0.5)]
)
def test_any_advantage_and_any_disadvantage_cancel(roll_modes, chance):
    assert Check(Stat(5), Stat(16), PASS_OR_FAIL, roll_modes).chance() == chance


def test_an_unknown_number_gives_no_chance():
    assert Check(Stat(None), Stat(16), PASS_OR_FAIL).chance() is None
