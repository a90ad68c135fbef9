from random import Random

import pytest

from tacship.core.dice.expressions import read_dice, spread
from tacship.core.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "tidy", "mean"), [("2D6 + 3", "2d6+3", 10), ("d8-1d4", "1d8-1d4", 2), ("7", "7", 7)]
)
def test_reading(typed, tidy, mean):
    assert (str(read_dice(typed)), read_dice(typed).mean) == (tidy, mean)


@pytest.mark.parametrize("typed", ["", "2d", "d0", "2d6+", "1001d6", "600d6+600d4", "d1001"])
def test_bad_dice_are_refused(typed):
    with pytest.raises(Refusal):
        read_dice(typed)


def test_rolls_cover_exactly_the_spread():
    dice, chance = read_dice("1d4-1d2+1"), Random(1)
    assert dict(spread(dice)) == {0: 1 / 8, 1: 2 / 8, 2: 2 / 8, 3: 2 / 8, 4: 1 / 8}
    assert {dice.total(dice.roll(chance)) for _ in range(200)} == {0, 1, 2, 3, 4}


def test_dice_that_fill_a_command_can_be_read_again_once_written_out():
    assert read_dice(str(read_dice("+d6" * 600))).mean == 600 * 3.5
