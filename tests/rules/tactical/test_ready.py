"""Ready: two actions that end the turn, to take one action later as a reaction."""

import pytest

from tests.rules.tactical.fights import BRUTE

KNIFE = {"name": "Knife", "attack": 9, "damage": "1d4 piercing", "traits": ["agile"]}


def test_a_stations_strike_is_held_and_released_in_anothers_turn(battle):
    fight = battle("Gus", "use ready strike")
    assert (fight["Gus"]["actions"], fight["Gus"]["conditions"]) == (0, {"readied Strike": True})
    fight.do("next")
    assert "+11 vs AC 20" in fight.prompt("release")
    assert "Override" not in fight.do("release 20 7")
    assert (fight.hulk["hp"], fight.hulk["actions"]) == (93, 3)
    assert (fight["Gus"]["reaction"], fight["Gus"]["conditions"]) == (False, {})
    assert "No one has an action readied" in fight.refusal("release")


def test_it_keeps_the_multiple_attack_penalty(battle):
    fight = battle("Gus", "use strike hulk f; use ready strike; next")
    assert "+6 vs AC 20" in fight.prompt("release")


def test_an_agile_strike_keeps_its_own_penalty_and_its_target(battle):
    pack = [BRUTE, BRUTE | {"name": "Thug", "at": "C3"}]
    fight = battle("Pia", "use knife brute f", crew={"Pia": {"strikes": [KNIFE]}}, creatures=pack)
    fight.do("use ready strike thug; next")
    assert "(Thug), attack +5" in fight.prompt("release")
    assert "(Brute), attack +5" in fight.prompt("release pia brute")


def test_it_lapses_as_the_holders_turn_starts(battle):
    fight = battle("Gus", "use ready strike").until("Dee")
    assert "readied Strike ends" in fight.do("next")
    assert "no action readied" in fight.refusal("gus: release")


def test_a_readied_move_is_one_stride(battle):
    fight = battle("Pia", "use ready move; next")
    assert "one Stride" in fight.refusal("release L3")
    fight.do("release G3")
    assert (fight["Pia"]["square"], fight["Pia"]["reaction"]) == ("G3", False)


def test_a_pilot_readies_a_boost_or_a_one_action_evade(battle):
    assert battle("Pia", "use ready boost; next; release 2").us["zone"] == 7
    fight = battle("Pia", "use ready evade; next")
    assert "single action" in fight.refusal("release actions 2")
    fight.do("release")
    assert fight.us["ac"] == 22


def test_a_repair_can_wait_for_the_malfunction(battle):
    fight = battle("Pia", "use ready repair-station; next; break pilot; release s")
    assert fight.us["broken"] == []


@pytest.mark.parametrize(
    ("script", "line", "reason"),
    [
        ("", "use ready evade actions 2", "not a single action"),
        ("", "use ready ready", "not a single action"),
        ("", "use ready scan-target", "not helming"),
        ("use evade actions 2", "use ready evade", "it takes 2 actions"),
        ("cond pia fleeing", "use ready evade", "fleeing"),
        ("cond pia confused", "use ready evade", "confused"),
        ("set pia reaction off", "use ready evade", "reaction is spent"),
    ],
)
def test_what_cannot_be_readied(battle, script, line, reason):
    assert reason in battle("Pia", script).refusal(line)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("set gus reaction off", "reaction is spent"),
        ("cond gus stunned 1", "stunned"),
        ("cond gus confused", "confused"),
        ("set gus at B4", "not helming"),
    ],
)
def test_what_stops_a_release(battle, script, reason):
    assert reason in battle("Gus", f"use ready strike; next; {script}").refusal("release 20 7")


def test_it_asks_what_to_ready_and_whose_only_if_several_hold_one(battle):
    fight = battle("Pia")
    assert {"evade", "move"} <= set(fight.ask("use ready").question.choices)
    fight.ask("use ready", "evade")
    fight.until("Gus").do("use ready strike; next")
    assert set(fight.ask("release").question.choices) == {"pia", "gus"}
    fight.ask("release 20 7", "gus")
    assert fight.hulk["hp"] == 93


def test_an_action_of_the_gms_own_is_held_by_name(battle):
    fight = battle("Pia", 'use ready "Pull the Lever"; next')
    assert "Pia: Pull the Lever" in fight.do("release")


def test_an_enemy_ship_readies_unseen_by_the_players(battle):
    fight = battle("Hulk", "use ready cannon; next")
    assert "readied" not in str(fight.players)
    fight.do("release 25 6")
    assert (fight.us["sp"], fight.hulk["reaction"]) == (30, False)


def test_a_gunners_strike_can_be_turned_on_a_boarder(battle):
    fight = battle("Gus", "use ready strike; next", creatures=[BRUTE | {"at": "D3"}])
    fight.do("release brute 20 7")
    assert (fight["Brute"]["hp"], fight.hulk["hp"]) == (23, 100)
