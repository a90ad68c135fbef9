"""Walking, fighting and falling aboard a ship, and the common conditions."""

import pytest

from tests.rules.tactical.fights import BRUTE, DECK


def state(facts):
    return {name: facts["conditions"].get(name, 0) for name in ("dying", "wounded")}


@pytest.mark.parametrize(("place", "left"), [("G2", 2), ("H3", 1), ("L2", 1), ("M2", 0)])
def test_walking_is_paid_in_strides(battle, place, left):
    fight = battle("Pia", f"set dee at O4; move {place}")
    assert (fight["Pia"]["square"], fight["Pia"]["actions"]) == (place, left)


def test_diagonals_are_counted_over_the_whole_turn(battle):
    fight = battle("Pia")
    assert ["(5 ft" in fight.do("move C3"), "(10 ft" in fight.do("move D4")] == [True, True]
    assert "(5 ft" in fight.until("Pia").do("move E3")


def test_walls_foes_and_distance_stop_a_walk(battle):
    wall = [BRUTE | {"at": at} for at in ("J2", "J3", "J4")]
    assert "no way through" in battle("Pia", creatures=wall).refusal("move K3")
    fight = battle("Pia", crew={"Pia": {"speed": 20}})
    assert "wall" in fight.refusal("move A1 !")
    assert "4 Strides" in fight.refusal("move O2")


def test_a_walk_ends_at_a_named_place_or_beside_a_creature(battle):
    fight = battle(
        "Pia", "move hold", ship={"places": {"hold": "C4"}}, creatures=[BRUTE | {"at": "G4"}]
    )
    assert fight["Pia"]["at"] == "hold"
    fight.do("move brute")
    assert fight["Pia"]["square"] == "F4"


def test_crew_and_boarders_strike_each_other(battle):
    fight = battle("Brute", "use claw pia 20 9", creatures=[BRUTE])
    assert "range is 5" in fight.refusal("use claw sam s")
    fight.until("Gus").do("use strike brute 19 30")
    assert (fight["Pia"]["hp"], fight["Brute"]["reason"]) == (31, "dead")


def test_a_boarder_with_only_a_name_strikes_from_typed_totals(battle):
    fight = battle("Pia", "add Thug at B3 init 29; next; use strike pia 20 9; damage thug 6")
    assert (fight["Pia"]["hp"], fight["Thug"]["damage"]) == (31, 6)


def test_the_two_scales_do_not_mix(battle):
    fight = battle("Brute", creatures=[BRUTE])
    assert "character-scale" in fight.refusal("use claw us s 9")
    assert "sensor map" in fight.until("Hulk").refusal("use cannon pia s 9")


@pytest.mark.parametrize(("blow", "dying"), [("40", 1), ("40 crit", 2), ("40 nonlethal", 0)])
def test_falling(battle, blow, dying):
    fight = battle("Hulk", f"damage gus {blow}")
    gus = fight["Gus"]
    assert (state(gus)["dying"], gus["helming"], gus["ac"]) == (dying, None, 14)
    assert fight.report["order"][0] == ("Gus" if dying else "Hulk")


@pytest.mark.parametrize(
    ("face", "dying", "wounded"), [(20, 0, 1), (12, 1, 0), (11, 3, 0), (2, 4, 0)]
)
def test_recovery_check(battle, face, dying, wounded):
    fight = battle("Hulk", "damage gus 40 crit").until("Gus")
    fight.do(f"use recovery-check {face}")
    assert state(fight["Gus"]) == {"dying": dying, "wounded": wounded}
    assert fight["Gus"]["out"] == (dying == 4)


def test_healing_leaves_a_wound_that_deepens_the_next_fall(battle):
    fight = battle("Hulk", "damage gus 40; heal gus 5")
    assert fight["Gus"]["conditions"] == {"prone": True, "wounded": 1}
    fight.do("damage gus 5; damage gus 1")
    assert state(fight["Gus"]) == {"dying": 3, "wounded": 1}


def test_heroic_recovery_leaves_no_wound(battle):
    gus = battle("Hulk", "damage gus 40; gus: use heroic-recovery")["Gus"]
    assert (state(gus), gus["hero_points"], gus["hp"]) == ({"dying": 0, "wounded": 0}, 0, 0)


@pytest.mark.parametrize(
    "script", ["cond gus doomed 2; damage gus 40 crit", "damage gus 40 crit; cond gus doomed 2"]
)
def test_doomed_brings_death_closer(battle, script):
    assert battle("Hulk", script)["Gus"]["reason"] == "dead"


def test_the_prone_stand_before_they_stride(battle):
    fight = battle("Pia", "cond pia prone")
    assert "prone" in fight.refusal("move B3")
    fight.do("use stand; move B3")
    assert fight["Pia"]["actions"] == 1


def test_seek_and_demoralize_on_deck(battle):
    fight = battle(
        "Pia", "use seek cs; use demoralize brute 15", creatures=[BRUTE | {"hidden": True}]
    )
    assert (fight["Brute"]["conditions"], fight["Pia"]["actions"]) == ({"frightened": 1}, 1)


def test_crew_board_an_enemy_with_a_deck(battle):
    fight = battle("Pia", hulk={"deck": DECK}, creatures=[BRUTE | {"aboard": "hulk"}])
    assert "Brute" not in fight.players["combatants"]
    assert "same deck" in fight.refusal("use strike brute s 5")
    fight.do("board pia hulk E3; move brute; use strike brute 18 5")
    assert (fight["Pia"]["aboard"], fight["Brute"]["hp"], fight.us["ac"]) == ("Hulk", 25, 20)
    assert "Brute" in fight.players["combatants"]
    assert "deck" in battle("Pia").refusal("board pia hulk")


@pytest.mark.parametrize("vanish", ["hide hulk", "set hulk zone 30"])
def test_the_players_keep_track_of_a_ship_that_one_of_them_is_aboard(battle, vanish):
    fight = battle("Pia", f"board pia hulk; {vanish}", hulk={"deck": DECK})
    assert fight.players["combatants"]["Pia"]["aboard"] == "Contact 1"


@pytest.mark.parametrize(
    ("conditions", "attack", "ac"),
    [
        (["frightened 2"], 9, 18),
        (["frightened 2", "sickened 1"], 9, 18),
        (["clumsy 1", "off-guard"], 10, 17),
        (["prone", "off-guard"], 9, 18),
        (["enfeebled 2", "fatigued"], 11, 19),
        (['"Aid" attack +1', '"Luck" attack +2', '"Song" attack +1 status'], 14, 20),
        (['"Hex" ac -1 untyped', '"Jinx" ac -2 untyped'], 11, 17),
        (['"Aid" attack +2', '"Aid" attack +1'], 12, 20),
    ],
)
def test_conditions_and_typed_bonuses_stack_by_type(battle, conditions, attack, ac):
    fight = battle("Gus", ";".join(f"cond gus {each}" for each in conditions))
    assert f"attack +{attack} " in fight.prompt("use strike")
    assert fight["Gus"]["ac"] == ac


def test_frightened_falls_as_a_turn_ends_or_for_the_ship_a_round(battle):
    fight = battle("Pia", "cond pia frightened 2; cond us frightened 1; next")
    assert (fight["Pia"]["conditions"], fight.us["conditions"]) == ({"frightened": 1},) * 2
    assert fight.until("Pia").us["conditions"] == {}


def test_a_lesser_fright_does_not_replace_a_greater(battle):
    roar = {"name": "Roar", "target": "foe", "effect": {"condition": "frightened"}}
    howl = roar | {"name": "Howl", "effect": {"condition": "frightened", "value": 3}}
    fight = battle("Hulk", "use howl; use roar", hulk={"actions": [roar, howl]})
    assert fight.us["conditions"] == {"frightened": 3}
    assert fight.until("Hulk").us["conditions"] == {"frightened": 2}


@pytest.mark.parametrize(
    ("conditions", "actions"),
    [
        (["slowed 1"], [2, 2]),
        (["quickened"], [4, 4]),
        (["stunned 4"], [0, 2]),
        (["stunned 1", "slowed 2"], [1, 1]),
    ],
)
def test_actions_gained_and_lost(battle, conditions, actions):
    fight = battle("Pia", ";".join(f"cond hulk {each}" for each in conditions))
    assert [fight.until("Hulk").hulk["actions"] for _ in actions] == actions


def test_a_condition_lasts_its_rounds_or_until_cleared(battle):
    fight = battle("Pia", 'cond us "Cover" ac +2 rounds 2; cond hulk off-guard vs gus')
    assert [fight.until("Pia").us["ac"] for _ in range(2)] == [23, 21]
    assert (fight.hulk["ac"], fight.until("Gus").prompt("use strike")[-2:]) == (20, "18")
    fight.do("clear hulk off-guard")
    assert fight.hulk["conditions"] == {}


@pytest.mark.parametrize(("flat", "held"), [(14, {"persistent": True}), (15, {})])
def test_persistent_damage_keeps_the_larger_and_ends_on_a_flat_check(battle, flat, held):
    fight = battle("Pia", "cond pia persistent 2d6 fire; cond pia persistent 1d6 fire")
    assert fight.dice("next") == "2d6"
    result = "failure" if held else "success"
    assert f"flat check {flat} vs DC 15: {result}" in fight.do(f"next 7 {flat}")
    assert (fight["Pia"]["hp"], fight["Pia"]["conditions"]) == (33, held)


def test_persistent_damage_reaches_the_ship_as_the_round_ends(battle):
    fight = battle("Pia", "cond us persistent 4 acid").until("Dee")
    assert (fight.us["sp"], fight.until("Pia").us["sp"]) == (36, 32)
