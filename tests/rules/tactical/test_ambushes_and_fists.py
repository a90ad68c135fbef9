"""Creatures that start undetected, what provokes without an attack roll, and everyone's fist."""

import pytest

from tests.rules.tactical.fights import BRUTE

TENDRIL = {"name": "Tendril", "attack": 10, "damage": "1d8", "success": {"rule": "grapple"}}
LURKER = BRUTE | {"hidden": True, "strikes": [TENDRIL], "skills": {"athletics": 10}}
PISTOL = {"name": "Pistol", "attack": 9, "damage": "1d6 fire", "increment": 30}
KNIFE = {"name": "Knife", "attack": 9, "damage": "1d4 piercing"}


def test_an_attack_gives_away_a_creature_that_started_undetected(battle):
    fight = battle("Brute", "move C3", creatures=[LURKER])
    assert fight["Brute"]["hidden"]
    assert "vs AC 18" in fight.prompt("use tendril pia")
    assert "Brute is revealed" in fight.do("use tendril pia f")
    assert not fight["Brute"]["hidden"]
    fight.do("reveal brute")


@pytest.mark.parametrize(
    ("brute", "script"),
    [(LURKER | {"traits": ["invisible"]}, ""), (LURKER | {"hidden": False}, "hide brute")],
)
def test_the_invisible_and_those_that_the_gm_hid_stay_undetected(battle, brute, script):
    fight = battle("Brute", script, creatures=[brute])
    assert "(through Brute's next turn)" in fight.do("use tendril pia s 4")
    assert fight["Brute"]["hidden"]
    assert "grabbed" in str(fight.players)
    assert "Brute's next" not in str(fight.players)
    fight.until("Pia").do("use escape s")
    assert "grabbed" not in str(fight["Pia"])


def test_a_ship_stays_undetected(battle):
    fight = battle("Hulk", "use cannon f", hulk={"hidden": True})
    assert fight.hulk["hidden"]


@pytest.mark.parametrize(
    ("ability", "provokes"),
    [
        ({"area": "burst 5", "range": 40, "save": "reflex", "damage": "3d6 fire"}, True),
        ({"area": "cone 15", "save": "reflex", "failure": {"condition": "prone"}}, True),
        ({"range": 30, "save": "fortitude", "damage": "2d6 acid"}, True),
        ({"range": 5, "save": "fortitude", "damage": "2d6 acid"}, False),
        ({"area": "emanation 30", "save": "will", "failure": {"condition": "dazzled"}}, False),
    ],
)
def test_harm_at_range_or_in_an_area_provokes_without_the_attack_trait(battle, ability, provokes):
    brute = BRUTE | {"actions": [{"name": "Spit", "dc": 19, **ability}]}
    guard = {"Pia": {"traits": ["reactive strike"], "strikes": [KNIFE]}}
    fight = battle("Brute", crew=guard, creatures=[brute])
    assert ("Reactive Strike?" in fight.prompt("use spit pia")) == provokes


@pytest.mark.parametrize("name", ["fist", "unarmed"])
def test_anyone_has_an_agile_fist_and_is_asked_for_its_modifier_once(battle, name):
    fight = battle("Pia", crew={"Pia": {"strikes": [PISTOL], "strength": 2}}, creatures=[BRUTE])
    assert fight.dice(f"use {name} brute", "s") == "1d4+2"
    assert fight.ask(f"use {name} brute n10", "9", "5").fight
    assert fight["Brute"]["hp"] == 25
    assert "attack +5 vs AC 18" in fight.prompt(f"use {name} brute")


def test_a_fist_reaches_only_those_beside_it(battle):
    fight = battle("Pia", creatures=[BRUTE | {"at": "F3"}])
    assert "the range is 5" in fight.refusal("use fist brute s 3")


def test_a_fist_is_listed_beside_a_foe_for_lack_of_a_melee_strike(battle):
    def keys(strikes, at):
        fight = battle("Pia", crew={"Pia": {"strikes": strikes}}, creatures=[BRUTE | {"at": at}])
        return {name: row.key for name, row in fight.actions().items()}

    assert keys([PISTOL], "B3") == keys([PISTOL], "F3") | {"Fist": ")"}
    assert "Fist" not in keys([PISTOL], "F3")
    assert "Fist" not in keys([PISTOL, KNIFE], "B3")
