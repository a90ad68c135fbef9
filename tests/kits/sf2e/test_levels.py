"""The table of numbers by level."""

from tacship.kits.sf2e.levels import numbers_for


def test_a_row_has_the_numbers_of_the_creature_building_tables() -> None:
    row = numbers_for(5)
    assert (row.dc, row.hp, row.shields, row.damage) == (20, (72, 78), 4, "2d6+6")
    assert row.ac == {"extreme": 25, "high": 22, "moderate": 21, "low": 19}
    assert row.save == {"high": 15, "moderate": 12, "low": 9}
    assert row.strike == {"high": 15, "moderate": 13}


def test_a_level_off_the_table_takes_the_nearest_row_and_its_own_dc() -> None:
    assert (numbers_for(-1).dc, numbers_for(-1).ac["high"]) == (14, 16)
    assert (numbers_for(25).dc, numbers_for(25).ac["high"]) == (50, 45)
