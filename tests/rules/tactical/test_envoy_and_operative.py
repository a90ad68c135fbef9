"""Directives and Aim. Pia is at B2, and the ship, and so the crew, is level 5."""

import pytest

from tests.rules.tactical.fights import BRUTE, foe

HALL = "\n".join(["#" * 24, "#PEGSMDX" + "." * 15 + "#", *["#" + "." * 22 + "#"] * 5, "#" * 24])
PISTOL = {"name": "Pistol", "attack": 10, "damage": "1d6 fire", "increment": 30}
KNIFE = {"name": "Knife", "attack": 8, "damage": "1d4 piercing"}
ENVOY = {"class": "envoy", "charisma": 4}
OPERATIVE = {"class": "operative"}


def brute(name, at):
    return BRUTE | {"name": name, "at": at}


@pytest.fixture
def hall(battle):
    def start(pia, *creatures, script="", level=5):
        crew = {"Pia": {"strikes": [KNIFE, PISTOL]} | pia, "Eno": {"strikes": [PISTOL]}}
        creatures = list(creatures or [brute("Brute", "B5")])
        ship = {"deck": HALL, "level": level}
        return battle("Pia", script, ship=ship, crew=crew, creatures=creatures)

    return start


def test_get_em_gives_the_side_a_bonus_to_hit_until_the_envoys_next_turn(hall):
    fight = hall(ENVOY, script="use get-em brute")
    assert fight["Pia"]["actions"] == 2
    assert "attack +11 " in fight.prompt("use pistol brute")
    assert "attack +11 " in fight.until("Eno").prompt("use pistol brute")
    assert fight.dice("use pistol brute s") == "1d6"
    assert "attack +10 " in fight.until("Pia").prompt("use pistol brute")


def test_get_em_reaches_60_feet(hall):
    fight = hall(ENVOY, brute("Near", "N3"), brute("Far", "O3"))
    assert "60 feet" in fight.refusal("use get-em far")
    fight.do("use get-em near")


@pytest.mark.parametrize(("level", "extra"), [(4, 1), (5, 2), (10, 3), (15, 4), (20, 5)])
def test_get_em_for_two_actions_strikes_with_charisma_and_adds_to_later_damage(hall, level, extra):
    fight = hall(ENVOY, level=level)
    assert "attack +11 " in fight.prompt("use get-em brute actions 2")
    assert fight.dice("use get-em brute actions 2 s") == "1d6+4"
    fight.do("use get-em brute actions 2 f 7")
    assert (fight["Pia"]["actions"], fight["Brute"]["hp"]) == (1, 30)
    assert "attack +6 " in fight.prompt("use pistol brute")
    assert fight.until("Eno").dice("use pistol brute s") == f"1d6+{extra}"


def test_get_em_takes_the_strike_that_the_line_names(hall):
    fight = hall(ENVOY, BRUTE)
    assert fight.dice("use get-em brute actions 2 s") == "1d4+4"
    assert fight.dice("use get-em brute actions 2 pistol s") == "1d6+4"


def test_charisma_is_asked_for_once_and_only_to_roll(hall):
    fight = hall({"class": "envoy"}, script="use get-em brute actions 2 s 5").until("Pia")
    assert fight["Brute"]["hp"] == 25
    assert fight.dice("use get-em brute actions 2 s") == "1d6 + Charisma"
    assert "Pia's Charisma" in fight.prompt("use get-em brute actions 2 s", "")
    assert not fight.ask("use get-em brute actions 2 s", "", "3").question
    assert fight.until("Pia").dice("use get-em brute actions 2 s") == "1d6+3"


def test_one_directive_a_round(hall):
    fight = hall(ENVOY, script="use get-em brute")
    assert "one directive a round" in fight.refusal("use get-em brute")
    assert "one directive a round" in fight.refusal("use into-position")
    fight.until("Pia").do("use into-position")


def test_get_em_at_a_station_reaches_sensor_range_and_strikes_only_from_a_gunnery(battle):
    crew, far = {"Gus": ENVOY, "Pia": ENVOY}, [foe("Dart", zone=14)]
    fight = battle("Gus", crew=crew, enemies=far)
    assert "the range is 8" in fight.refusal("use get-em dart")
    assert "attack +12 " in fight.prompt("use get-em hulk actions 2")
    assert fight.dice("use get-em hulk actions 2 s") == "2d8+4"
    assert "no Strike at Hulk" in fight.until("Pia").refusal("use get-em hulk actions 2")
    fight.do("use get-em hulk")
    assert "attack +12 " in fight.until("Gus").prompt("use strike hulk")


def test_into_position_lets_allies_within_30_feet_stride_or_step_as_a_reaction(hall):
    fight = hall(ENVOY, brute("Brute", "C3"), script="set dee at J4; use into-position")
    assert "no action readied" in fight.refusal("dee: release K4")
    assert "the most is 5" in fight.refusal("release eno E4")
    fight.do("release eno B3; release mo F5")
    assert (fight["Eno"]["square"], fight["Mo"]["square"]) == ("B3", "F5")
    assert not fight["Mo"]["reaction"]
    fight.do("next")
    assert "No one has" in fight.refusal("release sam E4")


def test_aim_takes_one_mark_in_the_first_increment(hall):
    fight = hall(OPERATIVE, brute("Ogre", "B5"), brute("Near", "H3"), brute("Far", "I4"))
    assert "first increment" in fight.refusal("use aim far")
    fight.do("use aim ogre")
    assert fight.dice("use pistol ogre s") == "1d6+2d4"
    fight.do("use aim near")
    assert fight.dice("use pistol ogre s") == "1d6"
    assert fight.dice("use pistol near s") == "1d6+2d4"


def test_aim_takes_a_ranged_weapon_with_no_area(hall, battle):
    fight = hall(OPERATIVE | {"strikes": [KNIFE, PISTOL | {"traits": ["area cone"]}]})
    assert "no area" in fight.refusal("use aim brute")
    fight = battle("Gus", crew={"Gus": OPERATIVE}, weapon="farseeker missiles")
    assert "no area" in fight.refusal("use aim hulk")


def test_aim_lasts_until_the_next_turn_starts(hall):
    fight = hall(OPERATIVE, script="use aim brute; use ready pistol brute; next")
    assert fight.dice("release s") == "1d6+2d4"
    assert fight.until("Pia").dice("use pistol brute s") == "1d6"


def test_aim_takes_1_off_cover_for_ranged_strikes_alone(hall):
    fight = hall(OPERATIVE, BRUTE, script="use aim brute")
    assert "vs AC 21" in fight.prompt("use pistol brute cover greater")
    assert "vs AC 22" in fight.prompt("use knife brute cover greater")
    assert fight.dice("use knife brute s") == "1d4"


def test_mobile_aim_strides_and_then_aims_for_one_action(hall):
    fight = hall(OPERATIVE | {"feats": ["mobile aim"]}, brute("Far", "L5"))
    assert "the most is 25" in fight.refusal("use mobile-aim far to H5")
    fight.do("use mobile-aim far to F4")
    assert (fight["Pia"]["square"], fight["Pia"]["actions"]) == ("F4", 2)
    assert fight.dice("use pistol far s") == "1d6+2d4"
    assert "Mobile Aim" not in hall(OPERATIVE).actions()


@pytest.mark.parametrize(
    ("pia", "line", "note"),
    [(OPERATIVE, "use aim brute", "mark: Brute"), (ENVOY, "use get-em brute", "Get 'Em: Brute")],
)
def test_the_sheet_shows_the_mark_and_the_directive(hall, pia, line, note):
    sheet = hall(pia, script=line).session.view().sheet
    assert note in "".join(span.text for span in sheet.headline)


def test_an_action_on_the_sheet_takes_the_place_of_a_feature(hall):
    own = {"name": "Aim", "cost": 2, "effect": {"bonus": {"attack": 2}}}
    fight = hall(OPERATIVE | {"actions": [own]}, script="use aim")
    assert fight["Pia"]["actions"] == 1
    assert "attack +12 " in fight.prompt("use pistol brute")
