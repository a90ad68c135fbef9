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


def test_initiative_with_no_modifier_on_file_is_asked_for(play):
    fight = play(NAMES)
    totals = {"Ana": "25", "Bo": "24", "Hulk": "23"}
    asked = [fight.ask("next", *["25"] * count).question.prompt for count in range(3)]
    fight.ask("next", *(totals[prompt.split("'")[0]] for prompt in asked))
    assert (fight.report["order"], fight.report["round"]) == (["Ana", "Bo", "Hulk"], 1)
    assert "Dart's initiative" in fight.ask("add Dart zone 9").question.prompt


def test_stopping_keeps_the_totals_and_does_not_begin_the_fight(play):
    fight = play(NAMES)
    fight.ask("next", "25", "stop")
    totals = [fight[name]["initiative"] for name in ("Ana", "Bo", "Hulk")]
    assert (totals.count(25), totals.count(None), fight.report["round"]) == (1, 2, 0)


def test_a_script_rolls_such_an_initiative_on_a_bare_die(play):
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
