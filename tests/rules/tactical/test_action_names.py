"""Which action the start of a name means, when a class or a spell fits it too."""

import pytest

from tests.rules.tactical.fights import BRUTE


def test_a_stations_action_comes_before_a_classs(battle):
    mo = {"class": "witchwarper", "subclass": "speed"}
    fit = {"conduit": {"upgrades": ["witchwarper magic module"]}}
    fight = battle("Mo", "set hulk zone 5", crew={"Mo": mo}, fit=fit)
    assert "Mo: Warp Space and Time" in fight.do("use warp")
    assert "Mo: Warp Reality" in fight.do("undo; use reality")


def test_a_class_action_comes_before_one_at_another_station(battle):
    fit = {"conduit": {"upgrades": ["witchwarper magic module"]}}
    fight = battle("Pia", crew={"Pia": {"class": "witchwarper", "subclass": "speed"}}, fit=fit)
    assert "Pia: Warp Reality" in fight.do("use warp")


@pytest.mark.parametrize(
    ("sheet", "start", "name"),
    [
        ({"class": "mechanic"}, "deploy", "Deploy Decoy"),
        ({"class": "envoy"}, "get", "Get Down"),
        ({"spells": ["daze"]}, "daz", "Dazzle"),
    ],
)
def test_an_action_on_the_sheet_comes_before_a_classs_or_a_spell(battle, sheet, start, name):
    fight = battle("Pia", crew={"Pia": sheet | {"actions": [{"name": name}]}}, creatures=[BRUTE])
    assert f"Pia: {name}" in fight.do(f"use {start}")


def test_a_whole_name_beats_the_start_of_a_stations_action(battle):
    fit = {"generator": {"upgrades": ["mechanic generator module"]}}
    fight = battle("Eno", crew={"Eno": {"class": "mechanic"}}, fit=fit)
    assert "other mod" in fight.do("use modify other")
    assert "Eno: Modify Starship" in fight.do("use mod")


def test_the_start_of_a_name_before_a_colon_may_be_a_verb(battle):
    fight = battle("Pia", "add breach-trooper at drones init 1")
    assert "Breach Trooper: Seek" in fight.do("breach: use seek !")
