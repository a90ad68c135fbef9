"""Aid: one action to prepare, then a reaction and a check against DC 15."""

import pytest

from tests.rules.tactical.fights import BRUTE


@pytest.fixture
def helped(battle):
    """Eno has prepared to Aid Gus, who attacks at +11 and whose turn it is."""
    return lambda options="", **changes: battle("Eno", f"use aid gus {options}", **changes).until(
        "Gus"
    )


def test_preparing_takes_an_action_at_a_station_and_shows(battle):
    fight = battle("Eno")
    assert "Override" not in fight.do("use aid gus")
    assert (fight["Eno"]["actions"], fight["Eno"]["reaction"]) == (2, True)
    assert fight["Eno"]["conditions"] == {"aiding Gus": True}


@pytest.mark.parametrize(
    ("training", "total", "attack"),
    [
        ("", "25", "+13"),
        ("", "15", "+12"),
        ("", "14", "+11"),
        ("", "5", "+10"),
        ("training master", "25", "+14"),
        ("training legendary", "25", "+15"),
        ("training legendary", "24", "+12"),
    ],
)
def test_the_bonus_is_known_before_the_total_is_asked_for(helped, training, total, attack):
    fight = helped(training)
    assert "Eno: Aid?" in fight.prompt("use strike hulk")
    assert "Gunnery +10 vs DC 15" in fight.prompt("use strike hulk", "y")
    prompt = fight.prompt("use strike hulk", "y", total)
    assert f"{attack} vs AC 20" in prompt
    assert ("Aid" in prompt) == (attack != "+11")


def test_it_costs_the_reaction_and_helps_one_check(helped):
    fight = helped()
    assert "20 vs AC 20: hit" in fight.do("use strike hulk n8 5 react eno aid 15")
    assert (fight["Eno"]["reaction"], fight["Eno"]["conditions"]) == (False, {})
    assert "+6 vs AC 20" in fight.prompt("use strike hulk")


def test_a_typed_total_is_never_adjusted(helped):
    assert "19 vs AC 20: miss" in helped().do("use strike hulk 19 react eno aid 15")


def test_a_total_typed_before_the_offer_is_asked_for_again(helped):
    fight = helped()
    assert "(with +1 Aid) +12" in fight.prompt("use strike hulk 19", "y", "15")
    assert fight.ask("use strike hulk 19", "y", "10").question is None


def test_declining_keeps_it_for_the_next_check(helped):
    fight = helped()
    fight.ask("use strike hulk", "n", "f")
    assert fight["Eno"]["reaction"]
    assert "Eno: Aid?" in fight.prompt("use strike hulk")


def test_it_helps_a_stations_skill_check_with_the_skill_and_dc_named(battle):
    fight = battle("Eno", "use aid pia skill crafting dc 20").until("Pia")
    assert "Crafting +10 vs DC 20" in fight.prompt("use juke hulk", "y")
    assert "Piloting (with +1 Aid) +11" in fight.prompt("use juke hulk", "y", "20")


def test_an_attack_on_deck_is_helped_with_the_helpers_own_attack(battle):
    pack = [BRUTE, BRUTE | {"name": "Thug", "at": "C3", "init": 2}]
    fight = battle("Pia", creatures=pack).until("Thug")
    fight.do("use aid; next")
    assert "attack +10 vs DC 15" in fight.prompt("use claw pia", "y")
    assert "aiding" not in str(fight.players)


@pytest.mark.parametrize(
    "script", ["cond eno stunned 1", "cond eno confused", "set eno reaction off"]
)
def test_it_is_not_offered_to_one_who_cannot_react(helped, script):
    fight = helped()
    fight.do(script)
    assert "Aid" not in fight.prompt("use strike hulk")


def test_it_lapses_as_the_helpers_turn_starts(helped):
    assert helped().until("Eno")["Eno"]["conditions"] == {}


def test_it_is_for_another_creature_on_the_same_side(battle):
    fight = battle("Eno", creatures=[BRUTE])
    for name in ("eno", "brute", "kestrel"):
        assert "is not another creature on its side" in fight.refusal(f"use aid {name}")
    assert set(fight.ask("use aid").question.choices) == {"pia", "gus", "sam", "mo", "dee"}
