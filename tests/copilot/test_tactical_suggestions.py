"""Hulk has Speed 3, sensor range 6 and a cannon with an increment of 3. Kestrel is in zone 5."""

import pytest

from tacship.copilot.suggestions import suggest
from tacship.core.errors import Refusal
from tests.rules.tactical.fights import BRUTE, CANNON, encounter

FIRE, FORTIFY = "use cannon kestrel", "use fortify-shield-points"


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


def test_it_fortifies_after_one_shot_when_a_whole_fortify_fits(turn):
    assert turn("set hulk sp 5", hulk={"sp": 20, "fortify": 10}) == [FIRE, FORTIFY, FIRE]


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


def test_it_fires_on_a_ship_that_its_move_brings_onto_its_sensors(turn):
    assert turn(hulk={"zone": 13}) == ["move 3", FIRE, FIRE]


def test_an_area_is_not_fired_through_a_friend(turn):
    flak = {"name": "Flak", "area": "cone 3", "save": "reflex", "dc": 20, "damage": "9d6 fire"}
    hulk = {"zone": 7, "strikes": [CANNON, flak]}
    assert turn(hulk=hulk)[0] == "use flak kestrel"
    assert turn(hulk=hulk, enemies=[{"name": "Friend", "zone": 6}]) == [FIRE] * 3


def test_a_boarder_walks_up_to_the_nearest_that_it_can_see(turn):
    brute = [BRUTE | {"at": "K2"}]
    walk, *blows = turn(first="brute", creatures=brute)
    assert walk in ("move H2", "move H3")
    assert blows == ["use claw dee"] * 2
    assert "dee" not in " ".join(turn("hide dee", first="brute", creatures=brute))


def test_an_enemy_with_only_a_name_gets_a_plain_strike(play):
    scenario = play("[ship]\nname = 'Us Two'\n[[enemies]]\nname = 'Hulk'", "next")
    assert suggest(scenario.session)[-1] == "use strike us-two"


def test_the_crew_get_no_suggestion(turn):
    with pytest.raises(Refusal, match="Pia's turn"):
        turn(first="pia")
