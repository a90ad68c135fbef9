"""Faults that other trackers have shipped."""

import pytest

from tests.rules.tactical.fights import CANNON, HAND, STATIONS, foe

RAIDER = foe("Raider", reserve=True, init=None)
TWO_PILOTS = {
    "stations": [*STATIONS, {"kind": "pilot", "mark": "X"}],
}


def test_removing_someone_above_keeps_the_turn(battle):
    fight = battle("Pia", "next; next; use generate-shields 1; remove hulk")
    assert (fight.active, fight["Eno"]["actions"]) == ("Eno", 2)
    assert fight.until("Gus").report["round"] == 1


def test_a_newcomer_or_new_initiative_moves_one_row_and_ticks_nothing(battle):
    fight = battle("Pia", "use evade; init sam 13; add Dart zone 9 init 13; init dee 25")
    assert fight.report["order"] == ["Pia", "Dee", "Hulk", "Eno", "Dart", "Gus", "Sam", "Mo"]
    assert (fight.active, fight["Pia"]["actions"], fight.us["ac"]) == ("Pia", 2, 22)
    fight.do("init gus 13")
    assert fight.report["order"][5:7] == ["Gus", "Sam"]


def test_the_ship_joins_the_order_before_the_turn_that_dropped_it(battle):
    fight = battle("Pia", "next; use cannon 25 200")
    assert fight.report["order"][:3] == ["Pia", "Kestrel", "Hulk"]
    assert (fight.active, fight.hulk["actions"]) == ("Hulk", 2)
    assert fight.until("Kestrel").report["round"] == 2
    assert fight.us["conditions"]["compromised"] == 1


def test_ties_go_to_the_hull_check_then_the_enemy(battle):
    fight = battle("Pia", "init eno 20; next; next; damage us 200")
    assert fight.active == "Eno"
    assert fight.report["order"][:4] == ["Pia", "Kestrel", "Hulk", "Eno"]


def test_tied_effects_each_end_on_their_creators_turn(battle):
    fight = battle("Pia", "init eno 30; use evade; next; use boost-battle-station gunnery")
    assert set(fight.until("Pia").us["conditions"]) == {"Boosted"}
    assert fight.until("Eno").us["conditions"] == {}


def test_a_bonus_from_initiative_ends_as_the_first_turn_starts(battle):
    fight = battle(None, "pia: use evade; init hulk 99 pia 98; next")
    assert fight.us["ac"] == 22
    fight.do("next")
    assert (fight.report["round"], fight.active, fight.us["ac"]) == (1, "Pia", 21)


@pytest.mark.parametrize("fate", ["remove pia", "out pia dead"])
def test_an_effect_ends_on_time_without_its_creator(battle, fate):
    fight = battle("Pia", f"use evade; next; {fate}")
    assert "Evade" in fight.until("Dee").us["conditions"]
    assert "Evade" not in fight.until("Hulk").us["conditions"]


def test_an_effect_ends_though_its_creator_never_had_a_place(battle):
    fight = battle(None, "pia: use evade; remove pia; next")
    assert fight.us["conditions"] == {}


def test_stepping_back_restores_effects_actions_and_reactions(battle):
    fight = battle("Pia", "use evade; set pia reaction off").until("Dee")
    before = fight.report
    fight.do("next")
    assert (fight.us["ac"], fight["Pia"]["actions"], fight["Pia"]["reaction"]) == (21, 3, True)
    fight.do("undo")
    assert fight.report == before


def test_the_destroyed_get_no_turn(battle):
    fight = battle("Hulk", "next; damage hulk 100").until("Dee")
    fight.do("next")
    assert (fight.report["round"], fight.active) == (2, "Pia")


def test_a_hidden_enemy_changes_nothing_for_the_players(battle):
    fight = battle("Pia", hulk={"hidden": True})
    before = fight.players
    fight.do("next; move 2; turn; damage hulk 30; cond hulk frightened 2; break hulk pilot")
    assert fight.players == before
    assert "Hulk" not in str(before)


def test_only_clashing_names_are_numbered_and_no_one_is_renumbered(battle):
    fight = battle("Pia", "add raider; add 2 raider; remove raider-3; add raider", enemies=[RAIDER])
    raiders = [name for name in fight.report["combatants"] if name.startswith("Raider")]
    assert raiders == ["Raider", "Raider 2", "Raider 4"]


def test_pools_stay_between_nothing_and_their_maximum(battle):
    fight = battle("Pia", "damage us 40; heal 500; shields 500; damage hulk 500")
    assert (fight.us["hp"], fight.us["sp"], fight.hulk["hp"]) == (77, 36, 0)


def test_off_guard_to_one_ship_helps_no_other(battle):
    ally = foe("Friend", zone=5, init=25)
    fight = battle("Pia", "use juke 20; next", allies=[ally])
    assert "vs AC 20" in fight.prompt("use cannon hulk")
    assert "vs AC 18" in fight.until("Gus").prompt("use strike hulk")


def test_lock_on_helps_only_that_gunner(battle):
    fight = battle("Gus", "set table actions off; use lock-on")
    assert "vs AC 19" in fight.prompt("use strike")
    assert "vs AC 20" in fight.prompt("mo: use cosmic-cannon")


def test_two_stations_of_a_kind_have_their_own_limits(battle):
    fight = battle("Pia", "set eno at pilot-2; move 1", ship=TWO_PILOTS)
    assert "used this round" in fight.refusal("move 1")
    fight.until("Eno").do("move 1")
    assert fight.us["zone"] == 7


def test_a_malfunction_takes_an_enemys_strikes_and_shared_actions(battle):
    lance = CANNON | {"name": "Lance", "station": ["gunnery", "generator"]}
    fight = battle("Hulk", "break hulk generator", hulk={"strikes": [CANNON, lance]})
    assert "generator is malfunctioning" in fight.refusal("use lance 25 5")
    fight.do("use cannon 25 5; fix hulk generator; break hulk gunnery")
    assert "gunnery is malfunctioning" in fight.refusal("use cannon 25 5")
    assert "gunnery is malfunctioning" in fight.refusal("use lance 25 5")


def test_each_part_of_damage_meets_its_own_resistance(battle):
    mixed = {"strikes": [CANNON | {"damage": "2d6 piercing plus 1d6 fire"}]}
    fight = battle("Hulk", "set table reactions off", hulk=mixed, ship={"resistances": {"fire": 5}})
    assert (fight.dice("use cannon 25"), fight.dice("use cannon 25 7")) == ("2d6", "1d6")
    fight.do("use cannon 25 7 4")
    assert fight.us["sp"] == 36 - 7


@pytest.mark.parametrize(("level", "xp"), [(0, 30), (-1, 20)])
def test_a_level_of_zero_or_less_is_kept(battle, level, xp):
    fight = battle(
        "Hulk", "damage hulk 9; use repair-self", hulk={"level": level}, ship={"level": 1}
    )
    assert (fight.hulk["level"], fight.hulk["hp"]) == (level, 91)
    fight.do("end destroyed")
    assert fight.report["xp"] == xp


def test_the_players_do_not_see_a_secret_check(battle):
    hunch = {"name": "Hunch", "check": "perception", "dc": 15, "traits": ["secret"]}
    crew = {"Sam": HAND | {"actions": [hunch]}}
    fight = battle("Sam", "use seek-starships 19; use hunch 19", hulk={"hidden": True}, crew=crew)
    assert sum("19" in line for line in fight.report["log"]) == 2
    assert not any("19" in line or "failure" in line for line in fight.players["log"])
