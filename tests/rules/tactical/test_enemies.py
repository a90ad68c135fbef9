"""Ships run from a stat block."""

import pytest

from tests.rules.tactical.fights import BRUTE, CANNON, STATIONS, foe

QUIET = {"reactions": False}
WILL = {"save": "will", "dc": 20}


def able(**action):
    return {"actions": [{"name": "Trick", **action}]}


def piloted(*actions):
    return {"stations": ["gunnery", "generator", {"kind": "pilot", "actions": list(actions)}]}


def test_a_ship_has_only_what_its_stations_supply(battle):
    defaults = {"Cannon", "Repair Self", "Seek Starships"}
    assert set(battle("Hulk", hulk={"stations": ["gunnery"]}).actions()) == defaults
    standard = {"Boost Thrusters", "Change Heading", "Fortify Shield Points"}
    assert set(battle("Hulk", hulk={"sp": 10}).actions()) == defaults | standard


def test_it_boosts_once_a_turn_with_a_working_pilot(battle):
    fight = battle("Hulk", "move 3; turn")
    assert (fight.hulk["zone"], fight.hulk["heading"]) == (3, "up")
    assert "used this turn" in fight.refusal("move 1")
    fight.do("break hulk pilot")
    assert "malfunctioning" in fight.refusal("turn")


@pytest.mark.parametrize(("most", "gain"), [(32, 16), (10, 5), (6, 5)])
def test_shields_come_back_only_by_fortifying(battle, most, gain):
    fight = battle("Hulk", hulk={"sp": most, "sp_now": 0}).until("Hulk")
    fight.do("use fortify")
    assert (fight.hulk["sp"], fight.hulk["actions"]) == (gain, 2)
    fight.do("use fortify; use fortify")
    assert fight.hulk["sp"] == most


def test_repair_self_fixes_one_station(battle):
    fight = battle("Hulk", "damage hulk 20; break hulk all; use repair-self pilot")
    assert (fight.hulk["hp"], fight.hulk["actions"]) == (85, 0)
    assert fight.hulk["broken"] == ["generator", "gunnery", "scanners"]


def test_enemy_evade(battle):
    assert battle("Hulk", "use evade actions 2", hulk=piloted("evade")).hulk["ac"] == 22


@pytest.mark.parametrize("lapse", ["use cannon f", "move 1", "cond hulk inoperable"])
def test_enemy_cover_is_one_point_until_it_moves_attacks_or_fails(battle, lapse):
    hulk = piloted("stick-to-cover", "boost-thrusters") | {"zone": 5, "size": "small"}
    fight = battle("Hulk", "use stick-to-cover", hulk=hulk)
    assert "vs AC 21" in fight.until("Gus").prompt("use strike")
    fight.until("Hulk").do(lapse)
    assert "Stick to Cover" not in fight.hulk["conditions"]


@pytest.mark.parametrize(
    ("total", "zone", "speed"), [(33, 5, 3), (23, 5, 2), (22, 6, 2), (13, 7, 1)]
)
def test_tractor_beam(battle, total, zone, speed):
    hulk = {"zone": 7, "actions": [{"name": "Tractor Beam", "dc": 23}]}
    fight = battle("Hulk", f"use tractor-beam {total}; next", hulk=hulk)
    assert (fight.us["zone"], fight.dice("use boost-thrusters")) == (zone, f"Speed {speed}")


def test_engaged_strike_meets_a_ship_leaving_its_zone(battle):
    hulk = {"actions": [{"name": "Engaged Strike"}]}
    fight = battle("Pia", "move 3 react hulk engaged 25 9", hulk=hulk)
    assert (fight.us["sp"], fight.us["zone"], fight.hulk["reaction"]) == (27, 8, False)
    assert battle("Pia", hulk=hulk).ask("move 1").question is None
    assert battle("Pia", "break hulk gunnery", hulk=hulk).ask("move 3").question is None


@pytest.mark.parametrize(("away", "bonus"), [(3, 12), (4, 10), (6, 10), (7, 8), (18, 2)])
def test_range_increments(battle, away, bonus):
    fight = battle("Hulk", hulk={"zone": 5 + away})
    assert f"attack +{bonus} " in fight.prompt("use cannon")
    fight.do("set hulk zone 24")
    assert "range is 18" in fight.refusal("use cannon")


def test_boost_and_versatile(battle):
    beam = CANNON | {"traits": ["boost 2d6", "versatile fire"]}
    fight = battle("Hulk", "use boost-weapon", hulk={"strikes": [beam]}, table=QUIET)
    assert fight.dice("use cannon s") == "4d6+3"
    assert "9 fire" in fight.do("use cannon type fire s 9")
    assert "cannot deal cold" in fight.refusal("use cannon type cold s 9")


def test_arc_jumps_to_another_foe_in_the_zone(battle):
    hulk = {"strikes": [CANNON | {"traits": ["arc"]}]}
    fight = battle("Hulk", "use cannon us 21 9", hulk=hulk, allies=[foe("Friend", zone=5)])
    assert fight["Friend"]["hp"] == 98


def test_an_area_weapon_is_an_attack(battle):
    flak = {
        "name": "Flak",
        "cost": 2,
        "area": "cone 2",
        "save": "reflex",
        "dc": 20,
        "damage": "3d6",
    }
    fight = battle("Hulk", "cond hulk off-kilter", hulk={"strikes": [CANNON, flak]})
    assert "vs DC 18" in fight.prompt("use flak")
    fight.do("clear hulk off-kilter; use flak f 9")
    assert (fight.us["sp"], fight.prompt("use cannon").split()[-4]) == (27, "+7")


@pytest.mark.parametrize(
    ("answers", "broken", "held"),
    [("f", [], []), ("s 36", [], []), ("s 37", ["pilot"], []), ("cs 5", [], ["off-kilter"])],
)
def test_riders_follow_the_degree_and_may_wait_for_hull(battle, answers, broken, held):
    riders = {"success": {"break": "pilot", "when": "hull"}}
    riders["critical_success"] = {"condition": "off-kilter"}
    fight = battle("Hulk", f"use cannon {answers}", hulk={"strikes": [CANNON | riders]})
    assert (fight.us["broken"], list(fight.us["conditions"])) == (broken, held)


def test_a_rider_may_have_its_own_save(battle):
    hulk = able(cost="passive", **WILL, failure={"condition": "frightened"})
    hulk["strikes"] = [CANNON | {"success": {"use": "trick"}}]
    fight = battle("Hulk", "use cannon s 5 f", hulk=hulk)
    assert fight.us["conditions"] == {"frightened": 1}
    assert "always on" in fight.refusal("use trick f")


@pytest.mark.parametrize(
    ("which", "answer", "broken"),
    [("all", "", STATIONS), ("chosen", "conduit", ["conduit"]), ("unhelmed", "", ["drones"])],
)
def test_an_ability_breaks_stations(battle, which, answer, broken):
    hulk = able(**WILL, failure={"break": which, "rounds": 1})
    fight = battle("Hulk", f"set dee at K3; use trick cf {answer}", hulk=hulk)
    assert fight.us["broken"] == broken
    assert fight.until("Hulk").us["broken"] == []


@pytest.mark.parametrize(
    ("terms", "ready"),
    [({"limit": "1/turn"}, 2), ({"limit": "1/3 rounds"}, 4), ({"recharge": "2d1"}, 4)],
)
def test_limits_and_recharge(battle, terms, ready):
    fight = battle("Hulk", hulk=able(**WILL, **terms))
    assert "Will" in fight.session.preview("use trick").question.prompt
    fight.do("use trick f")
    while fight.report["round"] < ready:
        assert not fight.actions()["Trick"].usable
        fight.until("Hulk")
    assert fight.actions()["Trick"].usable


def test_a_compound_action_pays_once(battle):
    hulk = able(cost=2, target="foe", effect={"use": ["boost-thrusters", "cannon", "cannon"]})
    fight = battle("Hulk", "use trick 1 s 4 s 5", hulk=hulk)
    assert (fight.hulk["zone"], fight.us["sp"], fight.hulk["actions"]) == (5, 27, 1)
    assert "attack +2 " in fight.prompt("use cannon")


def test_an_ability_may_need_a_mark_or_a_previous_action(battle):
    hulk = able(requires="latched", after="cannon", damage="9", traits=["bypassing"])
    hulk["strikes"] = [CANNON | {"success": {"condition": "Latched"}}]
    fight = battle("Hulk", hulk=hulk)
    assert "straight after cannon" in fight.refusal("use trick")
    fight.do("use cannon f")
    assert "is not latched" in fight.refusal("use trick")
    fight.do("use cannon s 1; use trick")
    assert (fight.us["sp"], fight.us["hp"]) == (35, 68)


def test_an_ability_that_leaves_a_ship_inoperable_breaks_its_stations(battle):
    hulk = able(**WILL, failure={"condition": "inoperable", "rounds": 1})
    fight = battle("Hulk", "use trick f", hulk=hulk)
    assert fight.us["broken"] == STATIONS
    assert fight.until("Hulk").us["broken"] == []
    fight.do("use trick f; heal 1")
    assert fight.us["conditions"] == {}


def test_an_ability_that_compromises_a_ship_can_destroy_it(battle):
    hulk = able(**WILL, failure={"condition": "compromised", "value": 5})
    fight = battle("Hulk", "use trick f", hulk=hulk)
    assert fight.report["order"][0] == "Kestrel"
    fight.do("use trick f")
    assert fight.us["reason"] == "destroyed"


def test_a_drain_never_reaches_hull(battle):
    fight = battle("Hulk", "use trick 50", hulk=able(target="foe", effect={"drain": "4d6"}))
    assert (fight.us["sp"], fight.us["hp"]) == (0, 77)


def test_fast_healing_runs_on_its_own_turn(battle):
    hulk = able(cost="free", trigger="own-turn-starts", effect={"heal": 10}) | {"hp_now": 50}
    fight = battle("Pia", hulk=hulk, table=QUIET)
    assert (fight.hulk["hp"], fight.until("Dee").hulk["hp"]) == (50, 60)


def test_a_guardian_takes_an_allys_hit(battle):
    guard = foe("Guard", **able(cost="reaction", trigger="ally-hit", effect={"intercept": True}))
    fight = battle("Gus", "use strike hulk s 9 react guard trick", enemies=[guard])
    assert (fight.hulk["hp"], fight["Guard"]["hp"]) == (100, 91)


def test_a_last_stand_works_once(battle):
    fight = battle("Gus", "damage hulk 500", hulk={"last_stand": True})
    assert fight.hulk["hp"] == 1
    fight.do("damage hulk 1")
    assert fight.hulk["reason"] == "destroyed"


def test_an_ability_can_hurt_the_crew_with_one_roll(battle):
    hulk = able(**WILL, saved_by="helmers", damage="2d6 mental")
    fight = battle("Hulk", "set dee at K3; use trick cs s f cf s 8", hulk=hulk)
    assert [fight[name]["hp"] for name in ("Pia", "Eno", "Gus", "Sam", "Dee")] == [
        40,
        36,
        32,
        24,
        40,
    ]
    fight = battle(
        "Hulk", "use trick 8", hulk=able(target="foe", effect={"on": "crew", "damage": "2d6"})
    )
    assert (fight["Pia"]["hp"], fight["Dee"]["hp"], fight.us["sp"]) == (32, 32, 36)


def test_an_ability_sends_boarders(battle):
    hulk = able(target="foe", effect={"spawn": "Brute", "count": 2})
    fight = battle("Hulk", "use trick", hulk=hulk, creatures=[BRUTE | {"reserve": True}])
    assert fight.report["order"][-2:] == ["Brute 1", "Brute 2"]
    assert fight["Brute 2"]["aboard"] == "Kestrel"


def test_incapacitation_spares_a_higher_level(battle):
    hulk = able(**WILL, traits=["incapacitation"], failure={"condition": "off-kilter"})
    assert battle("Hulk", "use trick f", hulk=hulk | {"level": 4}).us["conditions"] == {}
    assert "off-kilter" in battle("Hulk", "use trick f", hulk=hulk).us["conditions"]


def test_living_and_autonomous_ships(battle):
    script = "damage hulk 5 poison 7 mental; cond hulk sickened; cond hulk doomed"
    living = battle("Pia", script, hulk={"traits": ["living"]}).hulk
    assert (living["hp"], living["conditions"]) == (88, {"sickened": 1})
    robot = battle("Pia", f"{script}; cond hulk frightened", hulk={"traits": ["autonomous"]}).hulk
    assert (robot["hp"], robot["conditions"]) == (100, {})


@pytest.mark.parametrize(
    ("blow", "taken"),
    [("10 fire", 13), ("10 cold", 4), ("half 9 fire", 7), ("double 9 cold", 12), ("9 acid", 0)],
)
def test_halving_comes_before_defences_and_defences_before_shields(battle, blow, taken):
    hulk = {"sp": 20, "weaknesses": {"fire": 5}, "resistances": {"cold": 6, "all": 2}}
    fight = battle("Pia", f"damage hulk {blow}", hulk=hulk | {"immunities": ["acid"]})
    assert fight.hulk["sp"] == 20 - taken


def test_an_important_enemy_is_compromised_instead_of_destroyed(battle):
    fight = battle("Gus", "use strike cs 100", hulk={"important": True})
    assert (fight.hulk["out"], fight.hulk["conditions"]["compromised"]) == (False, 2)
    assert "inoperable" in fight.until("Hulk").refusal("use cannon s")
    fight.do("next 2")
    assert fight.hulk["conditions"]["compromised"] == 4


@pytest.mark.parametrize(("level", "ac", "hull"), [(-1, 14, 10), (5, 21, 65), (12, 32, 172)])
def test_a_typical_ship_of_a_level(battle, level, ac, hull):
    ship = battle("Pia", f"add ship level {level}")["Ship"]
    assert (ship["level"], ship["ac"], ship["hp"]) == (level, ac, hull)
