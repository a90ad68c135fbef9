"""Hulk has Speed 3, sensor range 6 and a cannon with an increment of 3. Kestrel is in zone 5."""

import pytest

from tacship.copilot.suggestions import suggest
from tacship.core.errors import Refusal
from tests.rules.tactical.fights import BRUTE, CANNON, encounter

FIRE, FORTIFY = "use cannon kestrel", "use fortify-shield-points"
RUNS = "it has lost heart: runs for it"


@pytest.fixture
def turn(play):
    """The suggestion for whoever has initiative 99, after a script."""

    def suggested(script="", first="hulk", hulk=None, **tables):
        scenario = play(encounter(hulk=hulk, **tables), f"init {first} 99; next; {script}")
        return suggest(scenario.session)

    return suggested


def test_in_range_it_fires_with_every_action(turn):
    assert turn() == [FIRE] * 3


def test_it_turns_about_and_closes_to_one_increment(turn):
    assert turn(hulk={"zone": 10, "heading": "up"}) == ["turn", "move 2", FIRE]


def test_it_closes_no_faster_than_its_speed(turn):
    assert turn(hulk={"zone": 11, "speed": 1}) == ["move 1", FIRE, FIRE]


def test_it_fortifies_in_place_of_later_shots_for_as_long_as_a_fortify_does_more(turn):
    assert turn("set hulk sp 0", hulk={"sp": 20, "fortify": 10}) == [FIRE, FORTIFY, FORTIFY]
    assert turn("set hulk sp 10", hulk={"sp": 20, "fortify": 10}) == [FIRE, FIRE, FORTIFY]


def test_it_tops_up_shields_only_in_place_of_a_third_shot(turn):
    assert turn("set hulk sp 18", hulk={"sp": 20, "fortify": 10}) == [FIRE, FIRE, FORTIFY]


def test_it_repairs_its_weapon_before_anything_else(turn):
    assert turn("break hulk gunnery") == ["use repair-self"]
    assert turn("break hulk all") == ["use repair-self gunnery"]


def test_it_repairs_its_thrusters_only_when_it_has_no_shot(turn):
    ordnance = {"strikes": [CANNON | {"traits": ["ordnance"]}]}
    assert turn("break hulk pilot", hulk=ordnance) == [FIRE] * 3
    assert turn("break hulk pilot", hulk=ordnance | {"heading": "up"}) == ["use repair-self"]


def test_it_suggests_only_what_is_left_of_a_turn(turn):
    assert turn("use cannon f; use cannon f") == [FIRE]
    with pytest.raises(Refusal, match="nothing useful"):
        turn("use cannon f; use cannon f; use cannon f")


def test_a_table_that_counts_no_actions_still_gets_three(turn):
    assert turn("set table actions off") == [FIRE] * 3


def test_an_undetected_ship_is_as_unknown_as_one_beyond_its_sensors(turn):
    blind = ["move 3", "use seek-starships"]
    assert turn("hide us", hulk={"zone": 10}) == blind
    assert turn("hide us", hulk={"zone": 0}) == blind
    assert turn(hulk={"zone": 20}) == blind


def test_it_goes_back_to_where_it_last_saw_a_foe(play):
    scenario = play(encounter(hulk={"zone": 3, "heading": "down"}), "init hulk 99; next; next")
    scenario.do("set us zone 20")
    while scenario.session.fight.order.active != "hulk":
        scenario.do("next")
    assert suggest(scenario.session)[:2] == ["turn", "move 3"]


def test_it_makes_for_the_finish_line_of_a_foe_that_it_cannot_see(turn):
    race = "goal Escape when us zone 40; set us zone 30"
    assert turn(race, hulk={"zone": 10, "heading": "down"})[:2] == ["turn", "move 3"]


def test_it_keeps_up_with_a_foe_that_is_running_for_a_zone(turn):
    astern = {"zone": 3, "heading": "up"}
    assert turn(hulk=astern) == [FIRE] * 3
    assert "keeps up with Kestrel" in [
        each.why for each in turn("goal Run when us zone 40", hulk=astern)
    ]


def test_a_ship_whose_repairs_restore_nothing_makes_none(turn):
    assert "use repair-self" not in turn("set hulk hp 15; hide us", hulk={"level": -1, "speed": 0})


def test_it_does_not_count_on_what_its_move_will_bring_onto_its_sensors(turn):
    assert turn(hulk={"zone": 13}) == turn(hulk={"zone": 20})


def test_an_area_is_not_fired_through_a_friend(turn):
    flak = {"name": "Flak", "area": "cone 3", "save": "reflex", "dc": 20, "damage": "9d6 fire"}
    hulk = {"zone": 7, "strikes": [CANNON, flak]}
    friend = [{"name": "Friend", "zone": 6}]
    assert "use flak kestrel" in turn(hulk=hulk)
    assert turn(hulk=hulk, enemies=friend)[:2] == ["move 2", "use flak kestrel"]
    assert turn(hulk=hulk | {"speed": 0}, enemies=friend) == [FIRE] * 3


def test_a_boarder_walks_up_to_the_nearest_that_it_can_see(turn):
    brute = [BRUTE | {"at": "K2"}]
    walk, *blows = turn(first="brute", creatures=brute)
    assert walk in ("move H2", "move H3")
    assert blows == ["use claw dee"] * 2
    assert "dee" not in " ".join(turn("hide dee", first="brute", creatures=brute))


def test_an_enemy_with_only_a_name_gets_a_plain_strike(play):
    scenario = play("[ship]\nname = 'Us Two'\n[[enemies]]\nname = 'Hulk'", "next")
    assert suggest(scenario.session)[-1] == "use strike us-two"


def test_the_crew_get_a_suggestion_too(turn):
    assert any(line.startswith("use evade") for line in turn(first="pia"))


def test_each_line_says_why(turn):
    lines = turn("set hulk sp 0", hulk={"zone": 10, "heading": "up", "sp": 20, "fortify": 20})
    whys = {line.split()[-1]: line.why for line in lines}
    assert whys["fortify-shield-points"] == "restores shields"
    assert all(whys.values())
    assert turn()[0].why.endswith(" damage")


def test_an_ability_is_played_from_its_keys_alone(turn):
    numb = {
        "name": "Numb",
        "save": "will",
        "dc": 30,
        "failure": {"condition": "slowed", "rounds": 2},
    }
    assert turn(hulk={"actions": [numb]}) == [FIRE, FIRE, "use numb kestrel"]


def test_a_brig_uses_its_harpoon(turn):
    brig = [{"from": "Corsair Brig", "name": "Brig", "zone": 7, "heading": "down"}]
    assert "use harpoon kestrel" in turn(first="brig", enemies=brig)


def test_it_stops_in_a_hazard_that_shreds_what_flies_through(turn):
    hulk, belt = {"zone": 12, "speed": 4, "sensor_range": 9}, [{"from": "Shard Belt", "zone": 10}]
    assert turn(hulk=hulk)[0] == "move 4"
    assert turn(hulk=hulk, hazards=belt)[0] == "move 2"


@pytest.mark.parametrize(
    ("temperament", "stays", "runs"),
    [("cautious", 51, 50), ("steady", 21, 20), ("reckless", 6, 5), ("fanatical", 1, None)],
)
def test_its_temperament_sets_when_it_runs(turn, temperament, stays, runs):
    hulk = {"hp": 100, "sp": 0, "temperament": temperament}
    assert RUNS not in [line.why for line in turn(f"set hulk hp {stays}", hulk=hulk)]
    if runs:
        assert RUNS in [line.why for line in turn(f"set hulk hp {runs}", hulk=hulk)]


def test_by_default_it_runs_at_8_hull_of_95_or_else_surrenders_or_gets_away(turn):
    assert "move 3" in turn("set hulk hp 8", hulk={"hp": 95})
    assert turn("set hulk hp 8", hulk={"hp": 95, "speed": 0}) == ["out hulk surrendered"]
    assert turn("set hulk hp 8", hulk={"hp": 95, "zone": 11}) == ["out hulk fled"]


def test_a_machine_has_no_fear(turn):
    assert turn("set hulk hp 1", hulk={"sp": 0, "traits": ["autonomous"]}) == [FIRE] * 3


def test_the_pilot_makes_for_a_goal_unless_it_is_hidden(turn):
    goal = {"name": "Home", "when": "us zone 40"}
    lines = turn(first="pia", goals=[goal])
    assert "for Home" in [line.why for line in lines if line.startswith("move")]
    assert turn(first="pia", goals=[goal | {"hidden": True}]) == turn(first="pia")


def test_it_gives_up_on_a_weapon_only_once_it_has_seen_it_do_nothing(play):
    torch = {"name": "Torch", "attack": 12, "damage": "4d6 fire", "increment": 3}
    gun = torch | {"name": "Gun", "damage": "2d6 piercing"}
    pal = {"from": "Raider", "name": "Pal", "zone": 7, "heading": "up", "strikes": [torch, gun]}
    fight = encounter(hulk={"immunities": ["fire"]}, allies=[pal])
    scenario = play(fight, "init pal 99; next")
    assert "use torch hulk" in suggest(scenario.session)
    scenario.do("use torch hulk s 14")
    assert {"use torch hulk", "use gun hulk"} & set(suggest(scenario.session)) == {"use gun hulk"}


def test_in_a_duel_it_bites_twice_and_leaves_its_foe_to_turn_and_follow(play):
    leech = {"from": "Hull Leech", "zone": 50}
    pair = {
        "allies": [leech | {"name": "Pal", "heading": "up"}],
        "enemies": [leech | {"name": "Foe", "heading": "down"}],
    }
    scenario = play(encounter(**pair), "init foe 99; next")
    assert suggest(scenario.session) == ["use rasp pal", "use rasp pal", "move 1"]


def test_it_shoots_a_tiny_ship_before_a_large_one(play):
    foe = {"from": "Raider", "name": "Foe", "zone": 50, "heading": "up"}
    barge = {"from": "Flak Barge", "name": "Barge", "zone": 51, "heading": "down"}
    drone = {"from": "Picket Drone", "name": "Drone", "zone": 52, "heading": "down"}
    scenario = play(encounter(allies=[barge, drone], enemies=[foe]), "init foe 99; next")
    shots = [line for line in suggest(scenario.session) if line.startswith("use coilgun")]
    assert shots[0] == "use coilgun drone"


def test_a_small_ship_flies_astern_of_a_foe_to_make_it_turn(play):
    mite = {"from": "Scrap Mite", "name": "Mite", "zone": 50, "heading": "up"}
    foundry = {"from": "Mite Foundry", "name": "Works", "zone": 49, "heading": "up"}
    raider = {"from": "Raider", "name": "Pal", "zone": 51, "heading": "down"}
    scenario = play(encounter(allies=[raider], enemies=[mite, foundry]), "init mite 99; next")
    assert "move 2" in suggest(scenario.session)


def test_in_a_duel_it_restores_no_more_shields_than_a_round_could_strip(play):
    """Its beam deals 13 a hit, so 22 Shield Points are more than a usual turn's damage."""
    tender = {"from": "Aegis Tender", "zone": 50}
    pair = {
        "allies": [tender | {"name": "Pal", "heading": "up"}],
        "enemies": [tender | {"name": "Foe", "heading": "down"}],
    }
    scenario = play(encounter(**pair), "init foe 99; next; set foe sp 22")
    turn = suggest(scenario.session)
    assert "use ward-beam pal" in turn
    assert not any("fortify" in line or "lend" in line for line in turn)
