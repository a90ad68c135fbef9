"""What an action can reach, and what it is aimed at when no one is named."""

import pytest

from tests.rules.tactical.fights import BRUTE, foe

WALLED = """
################
#PEGSMDX.......#
#..............#
#######.########
#..............#
################
"""
FAR_SIDE = BRUTE | {"at": "B5"}
BLESS = {"name": "Bless", "target": "ally", "effect": {"condition": "Blessed"}}
SLOW = {"name": "Slow", "range": 30, "save": "fortitude", "failure": {"condition": "slowed"}}


def having(*actions, **fields):
    return {"Pia": {"actions": list(actions)} | fields}


@pytest.mark.parametrize(
    "line", ["use aim brute", "use demoralize brute", "use slow brute", "use bless eno"]
)
def test_a_wall_blocks_whatever_is_aimed_through_it(battle, line):
    crew = having(SLOW, BLESS, **{"class": "operative"}) | {"Eno": {"at": "C5"}}
    fight = battle("Pia", ship={"deck": WALLED}, crew=crew, creatures=[FAR_SIDE])
    assert "behind a wall" in fight.refusal(line)


@pytest.mark.parametrize(("square", "set_off"), [("C5", False), ("E3", True)])
def test_a_wall_blocks_a_trigger(battle, square, set_off):
    trip = {"name": "Trip", "cost": "reaction", "trigger": "enters", "range": 10}
    trap = {"name": "Trap", "at": square, "actions": [trip]}
    fight = battle("Pia", ship={"deck": WALLED}, hazards=[trap])
    assert ("Trip" in fight.do("move C3")) == set_off


@pytest.mark.parametrize(("traits", "reaches"), [(["melee"], True), ([], False)])
def test_a_ten_foot_reach_covers_two_diagonals(battle, traits, reaches):
    pike = {"name": "Pike", "attack": 10, "damage": "3 piercing", "range": 10, "traits": traits}
    fight = battle("Pia", crew=having(pike), creatures=[BRUTE | {"at": "D4"}])
    if reaches:
        fight.do("use pike brute s")
        assert fight["Brute"]["hp"] == 27
    else:
        assert "15 feet away" in fight.refusal("use pike brute s")


def test_aim_adds_nothing_to_a_melee_strike(battle):
    knife = {"name": "Knife", "attack": 10, "damage": "1d4 piercing"}
    crew = having(knife, **{"class": "operative"})
    fight = battle("Pia", "use aim brute", crew=crew, creatures=[BRUTE])
    assert fight.dice("use knife brute s") == "1d4"


def test_diagonals_are_counted_over_the_whole_turn(battle):
    deck = "############\n#PEGSMDX...#\n" + "#..........#\n" * 4 + "############"
    fight = battle("Pia", "set pia at B3; move C4", ship={"deck": deck})
    assert "10 ft" in fight.do("move D5")
    assert "25 ft, 1 Stride" in fight.do("move I6")


@pytest.mark.parametrize(
    ("action", "target"),
    [
        (SLOW, "hulk"),
        (SLOW | {"range": None, "area": "burst 20"}, "hulk"),
        (SLOW | {"range": None, "failure": {"damage": "5 fire"}}, "hulk"),
        (BLESS | {"name": "Slow", "range": 5, "effect": {"heal": "5"}}, "us"),
    ],
)
def test_a_personal_action_in_feet_or_with_damage_cannot_reach_a_ship(battle, action, target):
    assert "is beyond the" in battle("Pia", crew=having(action)).refusal(f"use slow {target}")


def test_a_spell_is_not_aimed_at_a_ship_by_default(battle):
    assert "nothing to aim at" in battle("Pia", crew=having(SLOW)).refusal("use slow f")


def test_speech_reaches_a_ship_over_hacked_comms(battle):
    crew = having(SLOW | {"traits": ["auditory"]})
    fight = battle("Pia", "set table actions off", crew=crew)
    assert "Hack Comms" in fight.refusal("use slow hulk f")
    fight.do("sam: use hack-comms hulk; use slow hulk f")
    assert "slowed" in fight.hulk["conditions"]


def test_an_area_is_not_aimed_at_the_undetected_by_default(battle):
    lurker = foe("Lurker", zone=7, hidden=True)
    fight = battle("Gus", weapon="pulse beam cannon", hulk={"zone": 1}, enemies=[lurker])
    assert "Hulk is 4 zones away" in fight.refusal("use area-fire f 9")
    fight.do("out hulk fled")
    assert "nothing to aim at that Gus can detect" in fight.refusal("use area-fire f 9")
    fight.do("use area-fire lurker f 9")
    assert fight["Lurker"]["hp"] == 91


def test_a_strike_is_not_aimed_beyond_sensor_range_by_default(battle):
    fight = battle("Gus", ship={"sensor_range": 2}, hulk={"zone": 9})
    assert "can detect" in fight.refusal("use strike s 5")


def test_the_default_mine_is_not_chosen_for_undetected_foes(battle):
    lurkers = [foe(name, zone=5, hidden=True) for name in ("Lurker", "Skulker")]
    lay = "use deploy-starship-mine"
    script = f"set table actions off; use deploy-drone pyro; {lay}; set us zone 6; {lay} !"
    fight = battle("Dee", script, enemies=lurkers, fit={"drones": {"drones": ["pyrotechnics"]}})
    assert fight.lit("use detonate-starship-mine") == {6}


def test_an_undetected_ship_is_no_cover(battle):
    fight = battle("Pia", hulk={"zone": 5, "size": "huge", "hidden": True})
    assert "nothing larger" in fight.refusal("use stick-to-cover")


def test_an_emanation_for_allies_takes_in_its_user_and_no_foe(battle):
    crew = having(BLESS | {"area": "emanation 5"})
    fight = battle("Pia", "use bless", crew=crew, creatures=[BRUTE])
    blessed = [n for n, each in fight.report["combatants"].items() if each["conditions"]]
    assert blessed == ["Pia", "Eno"]


def test_a_ships_emanation_for_allies_does_the_same(battle):
    hulk = {"actions": [BLESS | {"area": "emanation 1"}]}
    fight = battle("Hulk", "use bless", hulk=hulk, enemies=[foe("Wing")])
    blessed = [n for n, each in fight.report["combatants"].items() if each["conditions"]]
    assert blessed == ["Hulk", "Wing"]
