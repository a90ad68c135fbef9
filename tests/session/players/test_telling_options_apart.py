"""A phone's actions and targets can be told apart, and say nothing twice."""

import pytest

from tests.scenario import Scenario
from tests.session.players.proposing import actions

ENCOUNTER = """
title = "Toll Gate"
rules = "tactical"
ship = { name = "Magpie", level = 3, frame = "explorer", zone = 6 }
enemies = [{ from = "Picket Drone", zone = 8 }, { from = "Salvage Tug", zone = 6 }]

[[crew]]
name = "Ash"
at = "gunnery"
class = "mystic"
level = 5
gunnery = 11
skills = { intimidation = 9 }
spells = ["Invisibility"]
"""


@pytest.fixture
def fight(tmp_path):
    path = tmp_path / "toll.toml"
    path.write_text(ENCOUNTER, encoding="utf-8")
    fight = Scenario(path)
    fight.do("add void cutthroat at hold; init ash 99; init; next")
    return fight


def test_a_target_says_where_it_is(fight):
    targets = actions(fight, "ash")["Strike"]["targets"]
    assert [each["where"] for each in targets] == ["zone 8, 2 away", "in the same zone"]


def test_a_gunners_own_strike_has_a_name_of_its_own(fight):
    fight.do("set cutthroat at K2")
    (target,) = actions(fight, "ash")["Personal Strike"]["targets"]
    assert (target["name"], target["where"]) == ("Void Cutthroat", "5 ft away")


def test_the_gms_key_for_a_gunners_own_strike_does_not_fire_the_gun(fight):
    fight.do("set cutthroat at K2")
    assert fight.actions()["Personal Strike"].line == "use strike void-cutthroat "


def test_a_refusal_is_about_the_boarder_and_not_a_ship(fight):
    assert actions(fight, "ash")["Demoralize"]["why_not"].startswith("Void Cutthroat is")


def test_a_spell_has_its_summary_once_and_is_not_offered_on_the_ship(fight):
    spell = actions(fight, "ash")["Invisibility"]
    assert spell["detail"] == "rank 2"
    assert [each["name"] for each in spell["targets"]] == ["Ash"]
