"""The pilot's console and its upgrades."""

import pytest

from tests.rules.tactical.fights import foe

ROCK = [{"name": "Rock", "zone": 5}]
CLOSE = {"zone": 5}


def fitted(upgrade):
    return {"pilot": {"upgrades": [upgrade]}}


def test_boost_thrusters_goes_up_to_speed_along_the_heading_once_a_round(battle):
    fight = battle("Pia")
    assert "can move 3 zones" in fight.refusal("move 4")
    assert "turn first" in fight.refusal("move -1")
    fight.do("move 3; turn")
    assert "used this round" in fight.refusal("move 1")
    fight.until("Pia").do("move zone 6")
    assert (fight.us["zone"], fight.us["heading"], fight["Pia"]["actions"]) == (6, "down", 2)


def test_off_kilter_grounds_the_ship_until_it_turns(battle):
    fight = battle("Pia", "cond us off-kilter")
    assert "off-kilter" in fight.refusal("move 1")
    fight.do("turn; move 1; cond us immobilized")
    assert fight.us["zone"] == 4
    assert "immobilized" in fight.refusal("turn")


@pytest.mark.parametrize(("zone", "ac"), [(6, 21), (5, 21), (4, 19)])
def test_a_ship_is_off_guard_from_behind_but_never_in_its_zone(battle, zone, ac):
    assert f"vs AC {ac}" in battle("Hulk", hulk={"zone": zone}).prompt("use cannon")


def test_off_guard_counts_once_and_offsets_evade(battle):
    fight = battle("Pia", "use evade actions 2; cond us off-guard; turn; next")
    assert "vs AC 21" in fight.prompt("use cannon")


@pytest.mark.parametrize(
    ("script", "ac", "left"),
    [
        ("use evade", 22, 2),
        ("use evade actions 2", 23, 1),
        ("use evade; use evade", 22, 1),
        ("use evade actions 2; use evade", 23, 0),
    ],
)
def test_evade(battle, script, ac, left):
    fight = battle("Pia", script)
    assert (fight.until("Dee").us["ac"], fight["Pia"]["actions"]) == (ac, left)
    assert fight.until("Pia").us["ac"] == 21


@pytest.mark.parametrize(
    ("total", "held"),
    [(30, {"off-guard", "off-kilter"}), (20, {"off-guard"}), (19, set()), (10, set())],
)
def test_juke(battle, total, held):
    fight = battle("Pia", f"use juke {total}")
    assert set(fight.until("Dee").hulk["conditions"]) == held
    assert fight.until("Pia").hulk["conditions"] == {}


def test_juke_needs_sensor_range(battle):
    assert "range is 8" in battle("Pia", hulk={"zone": 14}).refusal("use juke 30")


@pytest.mark.parametrize(
    ("option", "zone", "ac"), [("", 5, 23), ("", 6, 21), ("toward up", 6, 23), ("toward up", 5, 21)]
)
def test_stick_to_cover_faces_one_way(battle, option, zone, ac):
    fight = battle("Pia", f"use stick-to-cover {option}; next", hulk={"zone": zone}, features=ROCK)
    assert f"vs AC {ac}" in fight.prompt("use cannon")


def test_stick_to_cover_needs_something_larger_and_ends_on_leaving_it(battle):
    assert "nothing larger" in battle("Pia", hulk=CLOSE).refusal("use stick-to-cover")
    fight = battle("Pia", "use stick-to-cover; move 1", hulk=CLOSE | {"size": "large"})
    assert fight.us["conditions"] == {}


@pytest.mark.parametrize(
    ("answers", "bonus"), [("cs bonus", 13), ("s bonus", 12), ("f", 11), ("cf", 11)]
)
def test_clear_a_path_helps_the_next_strike(battle, answers, bonus):
    fight = battle("Pia", f"use clear-a-path {answers}", hulk=CLOSE)
    assert "used this round" in fight.refusal("use clear-a-path s")
    assert f"attack +{bonus} " in fight.until("Gus").prompt("use strike")
    fight.do("use strike f")
    assert "attack +6 " in fight.prompt("use strike")


@pytest.mark.parametrize(("degree", "bonus"), [("cs", 11), ("s", 10)])
def test_clear_a_path_lets_an_ally_strike_as_a_reaction(battle, degree, bonus):
    fight = battle("Pia", hulk=CLOSE)
    assert f"attack +{bonus} " in fight.prompt(f"use clear-a-path {degree} gus")
    fight.do(f"use clear-a-path {degree} gus 20 9")
    assert (fight.hulk["hp"], fight["Gus"]["reaction"]) == (91, False)


def test_clear_a_path_needs_the_same_zone_and_a_handy_weapon(battle):
    assert "range is 0" in battle("Pia").refusal("use clear-a-path s")
    fight = battle("Pia", "use clear-a-path s gus", hulk=CLOSE, weapon="coilgun")
    assert not fight["Gus"]["reaction"]
    fight = battle("Pia", hulk=CLOSE, weapon="starballista")
    assert "gus" in fight.refusal("use clear-a-path s gus")


def test_smoke_and_mirrors_sends_a_miss_at_another_ship(battle):
    fight = battle("Hulk", "use cannon us 15 react pia smoke 20 8", enemies=[foe("Dart", zone=5)])
    assert (fight["Dart"]["hp"], fight.us["sp"], fight["Pia"]["reaction"]) == (92, 36, False)
    assert battle("Hulk").ask("use cannon 15").question is None


def test_overload_thrusters(battle):
    fight = battle("Pia", "use overload-thrusters; move 4", fit=fitted("powerful thrusters"))
    assert (fight.us["zone"], fight["Pia"]["actions"]) == (9, 2)
    assert "can move 3" in fight.until("Pia").refusal("move 4")
    assert "round 11" in fight.refusal("use overload-thrusters")


@pytest.mark.parametrize(
    ("script", "zone"), [("move 2 react pia uncanny", 7), ("use uncanny-turn; move 2", 3)]
)
def test_uncanny_turn_comes_before_or_after_a_boost(battle, script, zone):
    fight = battle("Pia", script, ship={"frame": "skirmisher"})
    assert (fight.us["zone"], fight.us["heading"]) == (zone, "down")
    assert (fight["Pia"]["actions"], fight["Pia"]["reaction"]) == (2, False)


@pytest.mark.parametrize(
    ("degree", "hull"), [("cs", 100), ("s 20", 90), ("f 20", 80), ("cf 20", 60)]
)
def test_thasteron_burst(battle, degree, hull):
    fight = battle("Pia", hulk=CLOSE, fit=fitted("thasteron afterburner"))
    assert "Fortitude +10 vs DC 20" in fight.prompt("use thasteron-burst")
    assert fight.dice("use thasteron-burst f") == "3d12"
    fight.do(f"use thasteron-burst {degree} 4")
    assert (fight.hulk["hp"], fight.us["zone"], fight["Pia"]["actions"]) == (hull, 9, 1)
    assert "Refuel" in fight.refusal("use thasteron-burst")
    fight.do("use refuel")
    assert "1/10 minutes" in fight.until("Pia").refusal("use thasteron-burst")


@pytest.mark.parametrize(
    ("answers", "hull", "zone"), [("cs", 100, 6), ("s 9", 96, 6), ("f 9", 91, 7), ("cf 9", 82, 8)]
)
def test_ram(battle, answers, hull, zone):
    fight = battle("Pia", "set dee at K3", ship={"frame": "bulwark"})
    assert fight.dice("use ram f") == "2d8"
    fight.do(f"use ram {answers} s f s s s f")
    assert (fight.hulk["hp"], fight.hulk["zone"], fight.us["zone"]) == (hull, zone, 6)
    held = [fight[name]["conditions"] for name in ("Pia", "Eno", "Dee")]
    assert held == [{}, {"off-guard": True}, {"prone": True}]
    assert fight["Pia"]["actions"] == 1


@pytest.mark.parametrize("hulk", [{"size": "huge"}, {"zone": 5}, {"zone": 4}, {"zone": 8}])
def test_ram_needs_a_run_at_something_small_enough(battle, hulk):
    assert ("too large" if "size" in hulk else "your Speed ahead") in battle(
        "Pia", ship={"frame": "bulwark"}, hulk=hulk
    ).refusal("use ram")
