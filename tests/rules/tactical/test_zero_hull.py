"""Shields, Hull, and all that follows from reaching 0."""

from fractions import Fraction

import pytest

from tacship.kits.sf2e.dying import chances_to_pull_through
from tests.rules.tactical.fights import STATIONS

BEAM = {"actions": [{"name": "Beam", "save": "reflex", "dc": 20, "damage": "4d6 fire"}]}


def compromised(fight):
    return fight.us["conditions"].get("compromised")


def test_shields_go_first_and_are_restored_apart_from_hull(battle):
    fight = battle("Pia", "damage us 46; heal 4")
    assert (fight.us["sp"], fight.us["hp"]) == (0, 71)
    fight.do("shields 5; damage us 3 bypassing")
    assert (fight.us["sp"], fight.us["hp"]) == (5, 68)


@pytest.mark.parametrize("kind", ["bleed", "poison", "spirit", "vitality", "void"])
def test_starship_immunities(battle, kind):
    fight = battle("Pia", f"damage hulk 9 {kind}; cond hulk persistent 1d6 {kind}")
    assert (fight.hulk["hp"], fight.hulk["conditions"]) == (100, {})


def test_ships_feel_mental_effects_but_not_bodily_conditions(battle):
    fight = battle("Pia", "damage hulk 9 mental; cond hulk frightened")
    for name in ("drained", "fatigued", "paralyzed", "sickened", "doomed", "unconscious"):
        fight.do(f"cond hulk {name}")
    assert (fight.hulk["hp"], fight.hulk["conditions"]) == (91, {"frightened": 1})


@pytest.mark.parametrize(
    ("line", "wrecked", "value"),
    [
        ("use cannon s 200", 0, 1),
        ("use cannon cs 200", 0, 2),
        ("use beam f 200", 0, 1),
        ("use beam cf 200", 0, 2),
        ("damage us 200 crit", 3, 5),
        ("set us hp 0", 1, 2),
        ("damage us 200 nonlethal", 2, None),
    ],
)
def test_reaching_zero(battle, line, wrecked, value):
    fight = battle("Hulk", line, hulk=BEAM, ship={"wrecked": wrecked})
    assert (fight.us["hp"], compromised(fight), fight.us["broken"]) == (0, value, STATIONS)
    assert fight.us["conditions"]["inoperable"]
    assert ("Kestrel" in fight.report["order"]) == bool(value)


def test_an_inoperable_ship_loses_six_ac_and_keeps_helmed_bonuses(battle):
    fight = battle("Hulk", "damage us 200", hulk=BEAM)
    assert fight.us["ac"] == 21 - 6
    assert "Reflex +9 " in fight.prompt("use beam")


@pytest.mark.parametrize(
    ("face", "value"), [(20, 1), (19, 2), (13, 2), (12, 4), (4, 4), (3, 5), (1, 5)]
)
def test_hull_integrity_check(battle, face, value):
    fight = battle("Hulk", "damage us 200; set us compromised 3").until("Kestrel")
    fight.do(f"use hull-integrity {face}")
    assert compromised(fight) == value
    assert "once" in fight.refusal("use hull-integrity 20")


def test_next_never_skips_the_check(battle):
    fight = battle("Hulk", "damage us 200").until("Kestrel")
    assert "Hull Integrity, flat check vs DC 11" in fight.prompt("next")
    fight.ask("next", "5")
    assert (fight.active, compromised(fight)) == ("Hulk", 2)


@pytest.mark.parametrize(
    ("line", "value"), [("damage us 5", 1), ("damage us 6", 2), ("damage us 6 crit", 3)]
)
def test_damage_while_compromised_counts_only_past_the_shields(battle, line, value):
    fight = battle("Hulk", f"damage us 200; shields 5; fix all; {line}")
    assert (compromised(fight), fight.us["broken"]) == (value, STATIONS if value > 1 else [])


def test_regaining_hull_leaves_it_wrecked_and_still_broken(battle):
    fight = battle("Hulk", "damage us 200; heal 1", ship={"wrecked": 1})
    assert (fight.us["conditions"], fight.us["broken"]) == ({"wrecked": 2}, STATIONS)
    assert "Kestrel" not in fight.report["order"]


def test_a_ship_that_holds_together_at_zero_is_inoperable_and_can_fall_again(battle):
    fight = battle("Hulk", "damage us 200").until("Kestrel")
    fight.do("next 11")
    assert fight.us["conditions"] == {"wrecked": 1, "inoperable": True}
    fight.do("damage us 1")
    assert compromised(fight) == 2


def test_repaired_stations_work_at_zero_but_the_ship_cannot_move(battle):
    fight = battle("Pia", "damage us 200; use repair-station 15; use evade")
    assert "inoperable" in fight.refusal("move 1")
    assert "inoperable" in fight.refusal("turn")


def test_destruction_at_ten_leaves_a_wreck_to_escape_or_board(battle):
    fight = battle("Pia", "damage us 200; set us compromised 9; damage us 1")
    assert fight.us["reason"] == "destroyed"
    assert {"zero gravity", "no air"} <= set(fight.us["conditions"])
    for line in ("heal 5", "fix all", "use repair-station 30"):
        assert "destroyed" in fight.refusal(line)
    fight.do("use escape-pod; add Looter at B3 init 3")
    assert (fight["Pia"]["reason"], fight.report["outcome"]) == ("escaped", None)
    assert fight.until("Looter")["Looter"]["aboard"] == "Kestrel"


def test_escape_pods_need_a_stricken_ship_that_has_them(battle):
    assert "escape pods" in battle("Pia").refusal("use escape-pod")
    fight = battle("Pia", "out us", ship={"escape_pods": "none"})
    assert "escape pods" in fight.refusal("use escape-pod")


def test_a_hero_point_rerolls_a_ships_save_once(battle):
    fight = battle("Hulk", "use beam 5 hero gus 30", hulk=BEAM)
    assert (fight.us["sp"], fight["Gus"]["hero_points"]) == (36, 0)
    assert "only once" in fight.refusal("use beam 5 hero 6 hero 30")
    assert "no Hero Point" in fight.refusal("use beam 5 hero gus 30")


def test_a_hero_point_rerolls_hull_integrity_at_the_prompt(battle):
    fight = battle("Hulk", "damage us 200").until("Kestrel")
    fight.ask("next", "hero", "15")
    assert (compromised(fight), fight["Pia"]["hero_points"]) == (None, 0)


def test_the_chance_of_pulling_through():
    # Fatal at 2: from 1, the ten faces from 11 up save it and the rest do not.
    assert chances_to_pull_through(2)[1] == Fraction(1, 2)
    # Fatal at 3: p1 = 10/20 + 9/20 p2, and p2 = 1/20 + 8/20 p1.
    assert chances_to_pull_through(3)[1] == Fraction(209, 328)
    chance = (*chances_to_pull_through(10), 0, 0)
    for value in range(1, 10):
        # A 20 is a critical success, and a roll of the value or less a critical failure.
        faces = {-2: 1, -1: 10 - value, 1: 9, 2: value}
        step = sum(count * chance[max(value + swing, 0)] for swing, count in faces.items())
        assert chance[value] == step / 20


def test_repair_station_outcomes(battle):
    def after(degree):
        return battle("Gus", f"break gunnery; use repair-station {degree}")

    assert after("15").us["broken"] == []
    assert after("14").us["broken"] == ["gunnery"]
    proofed = after("cs")
    proofed.do("damage us 200")
    assert "gunnery" not in proofed.us["broken"]
    jammed = after("cf")
    assert "jammed" in jammed.refusal("use repair-station 30")
    jammed.until("Gus").do("use repair-station 15")
    assert (jammed.us["broken"], jammed["Gus"]["actions"]) == ([], 2)


def test_a_malfunction_keeps_its_own_repair_dc(battle):
    fight = battle("Gus", "break gunnery dc 29; damage us 200")
    assert "DC 29" in fight.prompt("use repair-station")
    fight.do("break gunnery dc 12")
    assert "DC 12" in fight.prompt("use repair-station")


@pytest.mark.parametrize(
    ("answers", "hull", "shields", "broken"),
    [("cs 14 12", 14, 12, []), ("s 7 6", 7, 6, []), ("f", 0, 0, []), ("cf", 0, 0, STATIONS)],
)
def test_jump_start(battle, answers, hull, shields, broken):
    fight = battle("Eno", f"damage us 200; use jump-start {answers}")
    assert (fight.us["hp"], fight.us["sp"], fight.us["broken"]) == (hull, shields, broken)
    assert fight["Eno"]["actions"] == 1


@pytest.mark.parametrize(
    ("option", "dc", "extra"),
    [("", 15, ""), ("expert", 20, "+8"), ("master", 30, "+24"), ("legendary", 40, "+40")],
)
def test_jump_start_at_a_harder_dc(battle, option, dc, extra):
    fight = battle("Mo", "damage us 200")
    line = f"use jump-start {option and 'training'} {option}"
    assert f"Arcana +10 vs DC {dc}" in fight.prompt(line)
    assert fight.dice(line, "s") == fight.dice(line, "s", "1") == f"2d6{extra}"
    assert fight.dice(line, "cs") == f"4d6{extra}"


def test_jump_start_limits(battle):
    assert "inoperable" in battle("Eno").refusal("use jump-start s")
    assert "generator" in battle("Gus", "damage us 200").refusal("use jump-start s")
    fight = battle("Eno", "damage us 200; use jump-start s 7 6; damage us 200 nonlethal")
    assert "1/hour" in fight.until("Eno").refusal("use jump-start s")
    fight.until("Sam").do("use jump-start s 7 6")
    assert (fight.us["hp"], fight.us["sp"]) == (0, 6)


@pytest.mark.parametrize(
    ("answers", "dice", "hull", "wrecked"),
    [("cs", "4d8", 16, None), ("s", "2d8", 16, None), ("cf", "1d8", 4, 2)],
)
def test_emergency_repairs(battle, answers, dice, hull, wrecked):
    fight = battle(ship={"hp_now": 10, "sp_now": 0, "wrecked": 2})
    assert fight.dice(f"eno: use emergency-repairs {answers}") == dice
    fight.do(f"eno: use emergency-repairs f; eno: use emergency-repairs {answers} 6")
    assert (fight.us["hp"], fight.us["conditions"].get("wrecked")) == (hull, wrecked)


@pytest.mark.parametrize(
    ("options", "dc", "dice"),
    [
        ("", 20, "2d8"),
        ("where port", 15, "2d8"),
        ("training expert", 25, "2d8+10"),
        ("training master where port", 30, "2d8+30"),
        ("training legendary time day", 45, "2d8+50, doubled"),
    ],
)
def test_emergency_repairs_come_between_fights(battle, options, dc, dice):
    fight, line = battle("Eno", "damage us 50"), f"eno: use emergency-repairs {options}"
    assert "between fights" in fight.refusal(line)
    fight.do("end fled")
    assert fight.prompt(line).endswith(f"DC {dc}")
    assert fight.dice(line, "s") == dice
