"""Suppressing Fire and Primary Target. Pia is at B2, and her class DC is 20."""

import pytest

from tests.rules.tactical.fights import BRUTE, foe

HALL = "\n".join(["#" * 24, "#PEGSMDX" + "." * 15 + "#", *["#" + "." * 22 + "#"] * 8, "#" * 24])
GUN = {"attack": 10, "damage": "1d8 piercing", "increment": 30}
WEAPONS = [
    GUN | {"name": "Scattergun", "traits": ["area cone"]},
    GUN | {"name": "Cannon", "traits": ["area burst 10"]},
    GUN | {"name": "Rotolaser", "traits": ["automatic"]},
]
SOLDIER = {"class": "soldier"}


@pytest.fixture
def hall(battle):
    def start(script="", **pia):
        foes = [BRUTE | {"name": name, "at": at} for name, at in (("Near", "B5"), ("Far", "B7"))]
        crew = {"Pia": SOLDIER | {"strikes": WEAPONS} | pia}
        return battle("Pia", script, ship={"deck": HALL}, crew=crew, creatures=foes)

    return start


def is_suppressed(unit):
    return "suppressed" in str(unit["conditions"])


@pytest.mark.parametrize(
    ("subclass", "degree", "suppressed"),
    [
        *((None, "cf", True), (None, "f", True), (None, "s", False)),
        *(("bombard", "s", True), ("bombard", "cs", False)),
    ],
)
def test_suppressing_fire_lasts_until_the_soldiers_next_turn(hall, subclass, degree, suppressed):
    fight = hall(f"use scattergun near {degree} 4", subclass=subclass)
    assert is_suppressed(fight.until("Near")["Near"]) == suppressed
    assert not is_suppressed(fight.until("Pia")["Near"])


def test_only_a_soldier_suppresses_and_only_foes(hall):
    fight = hall("use scattergun near eno f f 4")
    assert is_suppressed(fight["Near"]) and not is_suppressed(fight["Eno"])
    assert not is_suppressed(hall("use scattergun near f 4", **{"class": "envoy"})["Near"])


def test_a_grenade_suppresses_but_has_no_primary_target(hall):
    fight = hall()
    assert "no 'with' option" in fight.refusal("use frag near with primary")
    fight.do("use frag near f 4")
    assert is_suppressed(fight["Near"])


@pytest.mark.parametrize(
    ("strike", "save", "hp"),
    [("s 5", "s", 17), ("cs 5", "s", 17), ("f", "s", 26), ("s 5", "cs", 25)],
)
def test_a_hit_on_the_primary_target_turns_its_success_into_a_failure(hall, strike, save, hp):
    fight = hall(f"use scattergun far near with primary {strike} s {save} 8")
    assert (fight["Near"]["hp"], fight["Far"]["hp"]) == (hp, 26)
    assert is_suppressed(fight["Near"]) == (hp == 17)


def test_the_primary_target_is_nearest_a_bursts_centre_or_else_the_soldier(hall):
    fight = hall()
    assert "(Far)" in fight.prompt("use cannon at B7 with primary")
    assert "(Near)" in fight.prompt("use scattergun far near with primary")
    assert "(Near)" in fight.prompt("use auto-fire near with primary")


def test_primary_target_is_free_and_adds_no_multiple_attack_penalty(hall):
    fight = hall()
    assert "attack +10 " in fight.prompt("use scattergun near with primary")
    fight.do("use scattergun near with primary f s 2")
    assert fight["Pia"]["actions"] == 1
    assert "attack +5 " in fight.prompt("use rotolaser near")


def test_a_primary_target_that_falls_makes_no_save(hall):
    fight = hall("use scattergun near far with primary s 30 f 8")
    assert (fight["Near"]["hp"], fight["Far"]["hp"]) == (0, 22)


def test_one_key_adds_primary_target_for_a_soldier_alone(hall):
    def edits(fight):
        return {each.key: each.line for each in fight.session.preview("use scattergun ").edits}

    assert edits(hall())["*"].strip() == "use scattergun with primary"
    other = hall(**{"class": "envoy"})
    assert "*" not in edits(other)
    assert "soldier" in other.refusal("use scattergun near with primary")


@pytest.mark.parametrize(
    "script",
    ["use area-fire hulk with primary s 9 s 10", "use primary-target hulk s 9; use area-fire s 10"],
)
def test_at_a_gunnery_it_is_one_command_or_two(battle, script):
    fight = battle("Gus", script, weapon="farseeker missiles", crew={"Gus": SOLDIER})
    assert (fight.hulk["hp"], fight["Gus"]["actions"]) == (81, 1)
    assert is_suppressed(fight.hulk)
    assert "used this turn" in fight.refusal("use primary-target hulk")


def test_at_a_gunnery_a_cones_primary_target_is_the_nearest_ship(battle):
    others = [foe("Dart", zone=5)]
    fight = battle("Gus", weapon="chain repeater", crew={"Gus": SOLDIER}, enemies=others)
    assert "(Dart)" in fight.prompt("use auto-fire hulk with primary")


def test_a_weapon_that_also_suppresses_is_logged_once(hall):
    gun = WEAPONS[0] | {"failure": {"condition": "suppressed", "rounds": 1}}
    assert hall(strikes=[gun]).do("use scattergun near f 4").count("is suppressed") == 1
