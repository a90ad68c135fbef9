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
    assert suggest(play(PAIR).session) == ["tactic hook open-fire lark", "tactic crook ram lark"]


def test_one_at_half_hp_repairs(play):
    assert suggest(play(PAIR, "set hook hp 2").session)[0] == "tactic hook make-repairs"


def test_a_drawn_enemy_opens_fire_and_the_other_leaves_that_to_it(play):
    scenario = play(PAIR, "set crook hp 1; ana: use draw-fire crook athletics s; next")
    assert suggest(scenario.session) == ["tactic hook ram lark", "tactic crook open-fire lark"]


def test_a_hidden_enemy_lies_low_and_a_hidden_ship_is_not_named(play):
    assert suggest(play(PAIR, "hide hook").session) == ["tactic crook open-fire lark"]
    assert "lark" not in " ".join(suggest(play(PAIR, "hide us").session))


def test_there_is_none_once_every_tactic_is_taken(play):
    scenario = play(PAIR, "tactic hook open-fire f; tactic crook raise-shields")
    with pytest.raises(Refusal, match="No enemy owes a tactic"):
        suggest(scenario.session)
