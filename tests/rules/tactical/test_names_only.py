"""A fight with names and nothing else."""

import pytest

NAMES = """
ship = { name = "Kestrel" }
crew = [{ name = "Ana" }, { name = "Bo" }]
enemies = [{ name = "Hulk" }]
"""


@pytest.fixture
def fight(play):
    return play(NAMES, "move ana gunnery; move bo generator; init ana 20 bo 15 hulk 10; next")


def test_initiative_is_rolled_at_no_bonus(play):
    fight = play(NAMES, "next")
    assert all(1 <= fight[name]["initiative"] <= 20 for name in ("Ana", "Bo", "Hulk"))


def test_without_a_maximum_damage_is_counted(fight):
    fight.do("use strike s 12; damage hulk 5; heal hulk 3")
    assert (fight["Hulk"]["hp"], fight["Hulk"]["damage"]) == (None, 14)
    fight.do("set hulk max_hp 20")
    assert fight["Hulk"]["hp"] == 6


def test_a_fact_is_asked_for_once(fight):
    assert fight.ask("use strike 25 9").question.prompt == "Hulk's AC"
    fight.ask("use strike 25 9", "18")
    assert fight.ask("use strike 17").question is None
    assert (fight["Hulk"]["ac"], fight["Hulk"]["damage"]) == (18, 9)


def test_a_script_cannot_roll_with_an_unknown_modifier(fight):
    assert "set ana gunnery N" in fight.refusal("use strike")
    assert "set hulk ac N" in fight.refusal("use strike 25")


def test_the_level_is_asked_for_only_to_roll(fight):
    fight.do("next; use generate-shields 6")
    assert fight["Kestrel"]["sp"] == 6
    assert fight.ask("use generate-shields", "").question.prompt == "Kestrel's Level"


def test_the_enemy_flies_and_fires_and_the_ship_can_still_fall(fight):
    fight.do("next; next; move 2; use strike s 9 react bo reposition; set us hp 0")
    assert (fight["Hulk"]["zone"], fight["Kestrel"]["conditions"]["compromised"]) == (6, 1)
