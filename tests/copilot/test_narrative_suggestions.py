import pytest

from tacship.copilot.suggestions import suggest
from tacship.core.errors import Refusal

PAIR = """
rules = "narrative"
ship = { name = "Lark", tier = 3 }
crew = [{ name = "Ana", role = "gunner" }]
enemies = [{ name = "Hook", tier = 3, hp = 4 }, { name = "Crook", tier = 3, hp = 4 }]
"""


def test_each_enemy_that_owes_a_tactic_gets_a_different_one(play):
    assert suggest(play(PAIR).session) == [
        "tactic hook open-fire lark",
        "tactic crook all-out-attack lark",
    ]


def test_one_at_half_hp_repairs(play):
    assert suggest(play(PAIR, "set hook hp 2").session)[0] == "tactic hook make-repairs"


def test_it_fires_on_when_the_crew_would_undo_its_repairs_within_the_round(play):
    four = PAIR.replace("crew = [", 'crew = [{ name = "Bo" }, { name = "Cy" }, { name = "Di" }, ')
    assert suggest(play(four, "set hook hp 2").session)[0] == "tactic hook open-fire lark"


def test_a_drawn_enemy_opens_fire_and_the_other_leaves_that_to_it(play):
    scenario = play(PAIR, "set crook hp 1; ana: use draw-fire crook athletics s; next")
    assert suggest(scenario.session) == [
        "tactic hook all-out-attack lark",
        "tactic crook open-fire lark",
    ]


def test_a_hidden_enemy_lies_low_and_a_hidden_ship_is_not_named(play):
    assert suggest(play(PAIR, "hide hook").session) == ["tactic crook open-fire lark"]
    assert "lark" not in " ".join(suggest(play(PAIR, "hide us").session))


def test_once_every_tactic_is_taken_it_is_for_the_next_of_the_crew(play):
    crew = PAIR.replace('role = "gunner"', 'role = "gunner", skills = { piloting = 9 }')
    scenario = play(crew, "tactic hook open-fire f; tactic crook raise-shields")
    assert suggest(scenario.session) == ["ana: use fire-at-will hook piloting"]
    scenario.do("ana: use fire-at-will hook piloting f")
    with pytest.raises(Refusal, match="No one has anything left to do"):
        suggest(scenario.session)


def test_a_cautious_enemy_flees_at_half_hp(play):
    cautious = PAIR.replace('"Hook", ', '"Hook", temperament = "cautious", ')
    assert suggest(play(cautious, "set hook hp 2").session)[0] == "tactic hook flee"
