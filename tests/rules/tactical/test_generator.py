"""The generator and its upgrades."""

import pytest

from tests.rules.tactical.fights import foe

CLOSE = {"zone": 5}
BASIC_SAVE = [("cs", 100), ("s 11", 95), ("f 11", 89), ("cf 11", 78)]


def fitted(upgrade):
    return {"generator": {"upgrades": [upgrade]}}


@pytest.mark.parametrize(("level", "dice"), [(1, "1d4"), (2, "1d4"), (5, "3d4"), (20, "10d4")])
def test_generate_shields_has_no_limit(battle, level, dice):
    fight = battle("Eno", ship={"level": level, "sp_now": 0})
    assert fight.dice("use generate-shields") == dice
    fight.do("use generate-shields 3; use generate-shields 2")
    assert (fight.us["sp"], fight["Eno"]["actions"]) == (5, 1)


def test_boost_battle_station_helps_one_stations_checks_and_damage(battle):
    fight = battle("Eno", "use boost-battle-station gunnery").until("Gus")
    assert "attack +12 " in fight.prompt("use strike")
    assert fight.dice("use strike s") == "2d8+1"
    assert "Computers +10 " in fight.until("Sam").prompt("use scan-target")
    assert "attack +11 " in fight.until("Gus").prompt("use strike")


def test_a_boost_raises_neither_dcs_nor_shields(battle):
    fight = battle("Eno", "use boost-battle-station generator", hulk=CLOSE)
    assert "vs DC 20" in fight.prompt("use vent-power")
    assert fight.dice("use generate-shields") == "3d4"


@pytest.mark.parametrize(
    ("degree", "shields", "hull"), [("cs", 6, 77), ("s", 0, 75), ("f", 0, 68), ("cf", 15, 53)]
)
def test_reposition_shield(battle, degree, shields, hull):
    fight = battle("Hulk", ship={"sp_now": 15})
    fight.do(f"use cannon 25 24 react eno reposition {degree}")
    assert (fight.us["sp"], fight.us["hp"], fight["Eno"]["reaction"]) == (shields, hull, False)


def test_reposition_shield_needs_shields_but_no_fix_on_the_attacker(battle):
    line = "use cannon 25 5 react eno reposition cs"
    assert battle("Hulk", line, hulk={"hidden": True}).us["sp"] == 36
    assert battle("Hulk", line, ship={"sp_now": 0}).us["hp"] == 72


@pytest.mark.parametrize(("answers", "hull"), BASIC_SAVE)
def test_vent_power(battle, answers, hull):
    fight = battle("Eno", f"use vent-power {answers}", hulk=CLOSE)
    assert (fight.hulk["hp"], fight["Eno"]["actions"]) == (hull, 1)
    assert "used this round" in fight.refusal("use vent-power")


@pytest.mark.parametrize(("level", "dice"), [(5, 1), (6, 2), (7, 2), (8, 3), (20, 9)])
def test_vent_power_grows_with_level(battle, level, dice):
    assert battle("Eno", hulk=CLOSE, ship={"level": level}).dice("use vent-power f") == f"{dice}d10"


@pytest.mark.parametrize(("degree", "hull"), [("cs", 100), ("s", 95), ("f", 89), ("cf", 78)])
def test_shield_pulse(battle, degree, hull):
    fight = battle("Eno", f"use shield-pulse spend 11 {degree}", hulk=CLOSE)
    assert (fight.hulk["hp"], fight.us["sp"], fight["Eno"]["actions"]) == (hull, 25, 2)
    assert "not full" in fight.refusal("use shield-pulse spend 1")


def test_shield_pulse_grades(battle):
    fight = battle("Eno", hulk=CLOSE, allies=[foe("Friend", zone=5)])
    for options in ("reach 2", "reach 1 spare allies", "spend 37"):
        assert "beyond this grade" in fight.refusal(f"use shield-pulse {options}")
    assert fight.lit("use shield-pulse reach 1") == {4, 5, 6}
    fight.do("use shield-pulse spend 10 spare allies f")
    assert (fight.hulk["hp"], fight["Friend"]["hp"]) == (90, 100)
    assert battle("Eno", ship={"level": 8}).lit("use shield-pulse reach 2") == {3, 4, 5, 6, 7}


def test_switch_gravity(battle):
    fight = battle("Eno", "use switch-gravity", fit=fitted("gravity toggle"))
    assert fight.us["conditions"] == {"zero gravity": True}
    fight.do("use switch-gravity")
    assert fight.us["conditions"] == {}


def test_efficient_boost(battle):
    fight = battle("Eno", "use efficient-boost gunnery pilot", fit=fitted("operator's switchboard"))
    assert fight["Eno"]["actions"] == 2
    assert "used this round" in fight.refusal("use efficient-boost gunnery pilot")
    assert "Piloting +11 " in fight.until("Pia").prompt("use juke")
    assert "attack +12 " in fight.until("Gus").prompt("use strike")


@pytest.mark.parametrize(
    ("degree", "zone", "speed"), [("cs", 9, 3), ("s", 9, 2), ("f", 8, 2), ("cf", 7, 1)]
)
def test_pull_starship(battle, degree, zone, speed):
    fight = battle("Eno", f"use pull {degree}; next", hulk={"zone": 9}, fit=fitted("tractor beam"))
    assert (fight.hulk["zone"], fight.dice("use boost-thrusters")) == (zone, f"Speed {speed}")


def test_pull_starship_cannot_move_a_larger_ship(battle):
    fight = battle("Eno", hulk={"size": "large"}, fit=fitted("tractor beam"))
    assert "too large" in fight.refusal("use pull f")


def test_primal_shielding_works_through_a_malfunction_and_keeps_the_air(battle):
    fight = battle("Hulk", "break generator", ship={"sp_now": 0}, fit=fitted("primal shielding"))
    fight.do("use cannon s 12 react eno shielding; damage us 12 piercing; damage us 12 fire")
    assert fight.us["hp"] == 77 - 7 - 7 - 12
    fight.do("out us")
    assert "no air" not in fight.us["conditions"]
