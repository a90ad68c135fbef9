"""Reactive Strike: a melee Strike at a foe in reach who moves, manipulates or shoots."""

import pytest

from tacship.copilot.suggestions import suggest
from tests.rules.tactical.fights import BRUTE

GUARD = BRUTE | {"traits": ["reactive strike"]}
OFFER = "Brute: Reactive Strike?"
KNIFE = {"name": "Knife", "attack": 9, "damage": "1d4 piercing"}
PISTOL = {"name": "Pistol", "attack": 9, "damage": "1d6 fire", "increment": 30}


@pytest.fixture
def guarded(battle):
    """It is the turn of Pia, at the pilot's console in B2, with Brute beside her in B3."""

    def start(script="", brute=GUARD):
        return battle("Pia", script, crew={"Pia": {"strikes": [PISTOL, KNIFE]}}, creatures=[brute])

    return start


def is_offered(fight, line):
    question = fight.ask(line).question
    return question is not None and OFFER in question.prompt


@pytest.mark.parametrize("line", ["move E4", "use evade", "use pistol brute", "use drop-prone"])
def test_a_move_a_manipulate_action_and_a_ranged_attack_provoke(guarded, line):
    assert is_offered(guarded(), line)


@pytest.mark.parametrize("line", ["use knife brute", "use demoralize brute", "set pia at F4"])
def test_other_things_do_not(guarded, line):
    assert not is_offered(guarded(), line)


@pytest.mark.parametrize(
    "script",
    [
        "set brute at B4",
        "set brute reaction off",
        "cond brute stunned 1",
        "cond brute confused",
        "cond brute restrained",
        "set table reactions off",
    ],
)
def test_it_takes_reach_and_a_reaction(guarded, script):
    assert not is_offered(guarded(script), "use evade")


@pytest.mark.parametrize(
    ("changes", "has_it"),
    [
        ({}, False),
        ({"actions": [{"name": "Reactive Strike", "cost": "reaction", "summary": "Text."}]}, True),
        ({"actions": [{"name": "Attack of Opportunity"}]}, True),
        ({"actions": [{"name": "Reactive Strike (Claw only)", "cost": "reaction"}]}, True),
    ],
)
def test_a_stat_block_has_it_by_name(guarded, changes, has_it):
    assert is_offered(guarded(brute=BRUTE | changes), "use evade") == has_it


def test_a_hit_spends_the_reaction_and_the_action_goes_on(guarded):
    fight = guarded("use evade react brute reactive-strike 20 6")
    assert (fight["Pia"]["hp"], fight["Brute"]["reaction"], fight.us["ac"]) == (34, False, 22)


def test_a_critical_hit_disrupts_a_stations_action_and_its_actions_are_lost(guarded):
    fight = guarded()
    assert "Evade is disrupted" in fight.do("use evade actions 2 react brute reactive 30 12")
    assert (fight["Pia"]["hp"], fight["Pia"]["actions"], fight.us["ac"]) == (28, 1, 21)


def test_a_critical_hit_disrupts_neither_a_shot_nor_a_move(guarded):
    assert guarded("use pistol brute 18 4 react brute reactive 30 12")["Brute"]["hp"] == 26
    assert guarded("move E4 react brute reactive 30 12")["Pia"]["square"] == "E4"


def test_one_who_is_felled_does_not_finish(guarded):
    assert guarded("use pistol brute 18 4 react brute reactive 20 40")["Brute"]["hp"] == 30
    assert guarded("move E4 react brute reactive 20 40")["Pia"]["square"] == "B2"


def test_a_walk_through_its_reach_is_offered_once(guarded):
    fight = guarded("set brute at E3; set pia at B4")
    assert is_offered(fight, "move H4")
    assert fight.ask("move H4", "n").question is None
    assert fight["Pia"]["square"] == "H4"


def test_walking_up_to_it_provokes_nothing(guarded):
    assert not is_offered(guarded("set brute at E4; set pia at B4"), "move D4")


def test_standing_up_provokes_once_it_is_done(guarded):
    assert "+10 vs AC 20" in guarded("cond pia prone").prompt("use stand", "y")


def test_it_uses_the_first_melee_strike_that_reaches(guarded):
    tail = {"name": "Tail", "attack": 7, "damage": "1d6", "range": 10, "traits": ["melee"]}
    brute = GUARD | {"strikes": [PISTOL, *BRUTE["strikes"], tail]}
    assert "attack +10" in guarded(brute=brute).prompt("use evade", "y")
    assert "attack +7" in guarded("set brute at D4", brute).prompt("use evade", "y")


def test_a_large_creature_reaches_10_feet(guarded):
    large = GUARD | {"size": "large", "at": "D3"}
    assert is_offered(guarded(brute=large), "use evade")
    assert not is_offered(guarded(brute=large | {"at": "E3"}), "use evade")


def test_a_player_character_has_it_too_with_no_multiple_attack_penalty(battle):
    pia = {"strikes": [KNIFE], "actions": [{"name": "Reactive Strike"}]}
    fight = battle("Pia", "use knife brute f", crew={"Pia": pia}, creatures=[BRUTE])
    assert "attack +9 vs AC 18" in fight.prompt("brute: move F4 !", "y")


def test_a_reaction_of_ones_own_can_use_the_trigger_and_add_to_the_strike(guarded):
    surge = {"name": "Surge", "cost": "reaction", "trigger": "provokes", "target": "foe"}
    surge |= {"adjust": "melee-strike", "critical_success": {"condition": "clumsy"}}
    fight = guarded("use evade react brute surge 30 12", BRUTE | {"actions": [surge]})
    assert (fight["Pia"]["hp"], fight["Pia"]["conditions"]) == (28, {"clumsy": 1})
    assert "Evade" in fight.us["conditions"]


def test_a_reaction_of_ones_own_can_disrupt_with_no_strike(guarded):
    jam = {"name": "Jam", "cost": "reaction", "trigger": "provokes", "range": 15, "save": "will"}
    jam |= {"dc": 20, "failure": {"disrupt": True}}
    fight = guarded("use evade react brute jam 19", BRUTE | {"actions": [jam], "at": "E3"})
    assert (fight["Pia"]["actions"], fight.us["ac"]) == (2, 21)


def test_the_copilot_plays_a_turn_beside_it_and_leaves_the_reaction_to_the_gm(battle):
    pia = {"strikes": [KNIFE], "traits": ["reactive strike"]}
    gunman = GUARD | {"strikes": [PISTOL]}
    fight = battle("Pia", crew={"Pia": pia}, creatures=[gunman]).until("Brute")
    lines = suggest(fight.session)
    assert "pistol" in lines[0]
    assert "Pia: Reactive Strike?" in fight.prompt(lines[0])
