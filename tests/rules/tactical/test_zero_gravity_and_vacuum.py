"""Zero gravity, vacuum and breaches. Dee stands at K3 and Brute at L3, and their DCs are 20."""

import pytest

from tacship.copilot.suggestions import suggest
from tacship.core.commands.answers import Mode
from tests.rules.tactical.fights import BRUTE

#: The rest of the crew are west of the door at I3.
DECK = """
####################
#PEGSMDX#..........#
#.......+..........#
#.......#..........#
#.......#..........#
####################
"""
KNIFE = {"name": "Knife", "attack": 10, "damage": "1d4 slashing"}
SCREAM = {"name": "Scream", "save": "will", "dc": 20, "damage": "1d4 sonic", "traits": ["sonic"]}
SPARK = {"name": "Spark", "save": "will", "dc": 20, "damage": "1d4 fire", "traits": ["spell"]}
NUMBERS = {"ac": 20, "fortitude": 10, "reflex": 10, "hp": 60, "speed": 30, "con": 1}
NUMBERS |= {"skills": {"athletics": 10}, "strikes": [KNIFE], "actions": [SCREAM, SPARK]}
BOOTS = {"items": {"magboots": 1}}


@pytest.fixture
def hold(battle):
    def start(script="", dee=None, brute=None, ship=None):
        ours = NUMBERS | {"at": "K3"} | (dee or {})
        theirs = BRUTE | NUMBERS | {"at": "L3", "init": None} | (brute or {})
        fight = battle(ship={"deck": DECK} | (ship or {}), crew={"Dee": ours}, creatures=[theirs])
        fight.do("init dee 30 brute 25 hulk 9 pia 8 eno 7 gus 6 sam 5 mo 4; next")
        fight.do(script)
        return fight

    return start


@pytest.fixture
def adrift(hold):
    return lambda script="", **sheets: hold(f"set us gravity off; {script}", **sheets)


@pytest.fixture
def airless(hold):
    """Only Dee is in vacuum."""
    return lambda script="", **sheets: hold(f"cond dee vacuum; {script}", **sheets)


def rounds(fight, count):
    goal = fight.report["round"] + count
    while fight.report["round"] < goal:
        fight.do("next")


@pytest.mark.parametrize(
    ("script", "ship"),
    [
        ("set us gravity off", {}),
        ("cond us zero-gravity", {}),
        ('cond us "zero gravity"', {}),
        ("", {"gravity": False}),
        ("out us destroyed", {}),
    ],
)
def test_zero_gravity_untethers_everyone(hold, script, ship):
    fight = hold(script, ship=ship)
    assert "zero gravity" in fight.us["conditions"]
    # Clumsy 1 and off-guard.
    assert (fight["Dee"]["conditions"]["untethered"], fight["Dee"]["ac"]) == (True, 17)
    assert "untethered" in fight["Brute"]["conditions"]
    assert "has to push off" in fight.refusal("move k4")
    assert "untethered" in fight.refusal("use step k4")


@pytest.mark.parametrize("line", ["set us gravity on", "clear us zero-gravity"])
def test_gravity_comes_back(adrift, line):
    assert adrift(f"push south 5; {line}")["Dee"]["conditions"] == {}


@pytest.mark.parametrize(
    ("script", "dee"),
    [
        ("", BOOTS),
        ("", {"traits": ["jetpack"]}),
        ("", {"traits": ["cosmic"]}),
        ("cond dee anchored", {}),
        ("clear dee untethered", {}),
    ],
)
def test_what_keeps_a_footing(adrift, script, dee):
    fight = adrift(f"{script}; move k4", dee=dee)
    assert (fight["Dee"]["ac"], fight["Dee"]["square"]) == (20, "K4")


@pytest.mark.parametrize(
    "line", ["push east", "push s4", "use push-off east", "use push-off to s4"]
)
def test_push_off_is_half_speed_and_then_5_feet_a_turn(adrift, line):
    fight = adrift(f"set dee at k4; {line}")
    assert (fight["Dee"]["square"], fight["Dee"]["actions"]) == ("N4", 2)
    fight.do("next")
    assert fight["Dee"]["square"] == "O4"


def test_diagonals_count_as_in_a_stride(adrift):
    assert adrift("set dee at n2; push se")["Dee"]["square"] == "P4"


def test_a_wall_or_a_creature_stops_a_drift_harmlessly(adrift):
    fight = adrift("push south; next")
    dee = fight["Dee"]
    assert (dee["square"], dee["hp"], list(dee["conditions"])) == ("K5", 60, ["untethered"])
    assert "in the way" in adrift().refusal("push east")
    assert "15 ft at most" in adrift().refusal("push west 20")


def test_push_off_is_only_for_the_untethered(hold, adrift):
    assert "untethered" in hold().refusal("push south")
    assert "Push Off" not in hold().actions()
    assert adrift().actions()["Push Off"].usable


def test_its_path_is_drawn(adrift):
    result = adrift().session.run("push k5", mode=Mode.PREVIEW)
    assert [each.square for each in result.lit] == [(10, 3), (10, 4)]


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("use knife s 2", 2),
        ("use shove s", 2),
        ("use knife f", 1),
        ("use knife s 2; use interact", 0),
    ],
)
def test_push_off_is_free_straight_after_a_melee_hit_or_shove(adrift, script, left):
    assert adrift(f"{script}; push south")["Dee"]["actions"] == left


@pytest.mark.parametrize(("dee", "still"), [(BOOTS, False), ({}, True)])
def test_a_grab_ends_it_unless_both_are_adrift(adrift, dee, still):
    assert ("untethered" in adrift("use grapple s", dee=dee)["Brute"]["conditions"]) == still


@pytest.mark.parametrize(("degree", "pushed", "drifted"), [("s", "N3", "O3"), ("cs", "P3", "Q3")])
def test_shove_goes_twice_as_far_and_sets_the_drift(adrift, degree, pushed, drifted):
    fight = adrift(f"use shove {degree}")
    assert fight["Brute"]["square"] == pushed
    fight.do("next; next")
    assert fight["Brute"]["square"] == drifted


def test_trip_turns_the_drift(adrift):
    brute = adrift("use trip s south; next; next")["Brute"]
    assert (brute["square"], "prone" in brute["conditions"]) == ("L4", False)


def test_a_critical_trip_untethers(adrift):
    fight = adrift("use trip cs 3", brute=BOOTS)
    assert ("untethered" in fight["Brute"]["conditions"], fight["Brute"]["hp"]) == (True, 57)
    fight.do("next; next")
    assert fight["Brute"]["conditions"] == {}


@pytest.mark.parametrize(
    ("script", "ship"),
    [
        ("set us air off", {}),
        ("cond us vacuum", {}),
        ("", {"air": False}),
        ("out us destroyed", {}),
    ],
)
def test_a_ship_loses_its_air(hold, script, ship):
    fight = hold(script, ship=ship)
    assert ("no air" in fight.us["conditions"], fight["Dee"]["breath"]) == (True, 6)


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("next", 5),
        ("use knife f; use knife f; next", 4),
        ("next; use knife cs 2", 4),
        ("damage dee 1 crit", 5),
    ],
)
def test_breath_is_5_rounds_plus_con(airless, script, left):
    assert airless(script)["Dee"]["breath"] == left


@pytest.mark.parametrize("line", ["use spark brute cs", "use demoralize f"])
def test_speech_or_casting_loses_it_all(airless, line):
    assert airless(line)["Dee"]["conditions"]["suffocating"] == 1


def test_the_list_warns_of_that(airless):
    assert "uses all its breath" in airless().actions()["Spark"].detail


def test_con_is_asked_for_only_when_breath_could_run_out(airless):
    fight = airless(dee={"con": None})
    rounds(fight, 3)
    assert fight.ask("next").question.prompt == "Dee's Con"
    assert "may be out of breath: set dee con N" in fight.do("next")


def test_suffocation(airless):
    fight = airless()
    rounds(fight, 6)
    assert "unconscious" in fight.refusal("use knife")
    assert "vs DC 20" in fight.ask("next").question.prompt
    assert fight.ask("next", "f").question.hint == "1d10"
    fight.ask("next", "f", "7")
    assert fight["Dee"]["hp"] == 53
    rounds(fight, 1)
    assert "vs DC 25" in fight.ask("next").question.prompt
    assert fight.ask("next", "f").question.hint == "2d10"
    fight.ask("next", "cf")
    assert fight["Dee"]["out"]


def test_an_ally_seals_armor_with_two_actions(airless):
    fight = airless("use demoralize f; set pia at k4; pia: use seal-ally dee!")
    assert set(fight["Dee"]["conditions"]) == {"vacuum", "sealed", "prone"}
    assert airless("cond pia vacuum; set pia at k4; use seal-ally pia")["Dee"]["actions"] == 1


def test_sealed_armor_protects(airless):
    fight = airless("use seal-armor")
    assert fight["Dee"]["actions"] == 2
    rounds(fight, 10)
    assert (fight["Dee"]["hp"], set(fight["Dee"]["conditions"])) == (60, {"vacuum", "sealed"})
    assert "exposed" in airless(dee={"traits": ["exposed"]}).refusal("use seal-armor")


def test_each_minute_hurts(airless):
    fight = airless(dee={"traits": ["no breath"]})
    rounds(fight, 9)
    assert fight["Dee"]["hp"] == 60
    assert fight.ask("next").question.hint == "1d6"
    fight.ask("next", "4")
    assert fight["Dee"]["hp"] == 56


def test_there_is_no_sound_in_a_vacuum(airless):
    fight = airless()
    assert "in vacuum" in fight.refusal("use scream brute")
    assert "immune" in fight.do("damage dee 5 sonic; next; use scream dee")
    assert fight["Dee"]["hp"] == 60


def test_a_breach_vents_one_room(hold):
    fight = hold("set dee at k4; set brute at l3; breach s3 20 19 7")
    dee, brute = fight["Dee"], fight["Brute"]
    assert (dee["square"], dee["hp"], dee["breath"]) == ("K4", 60, 6)
    assert (brute["square"], brute["hp"]) == ("N3", 53)
    assert (fight["Pia"]["conditions"], fight.us["breaches"]) == ({}, {"S3": 1})
    assert "vacuum" in hold("breach s3 s s; door i3 open")["Pia"]["conditions"]


def test_a_critical_failure_against_decompression(hold):
    assert hold().ask("breach s3", "cf", "s").question.hint == "4d6"


@pytest.mark.parametrize("line", ["seal all", "seal s3", "set dee at g3"])
def test_air_gives_a_fresh_breath(hold, line):
    fight = hold(f"breach s3 s s; next; {line}")
    assert fight["Dee"]["conditions"] == {}
    fight.do("set us air off")
    assert fight["Dee"]["breath"] == 6


def test_the_card_and_the_deck_say_so(adrift):
    view = str(adrift("set us air off").session.view())
    assert ", zero gravity, no air'" in view
    assert "text='zero gravity'" in view


def test_the_players_do_not_hear_of_the_undetected_or_of_a_foes_breath(hold):
    fight = hold("hide brute")
    told = [line.players for line in fight.ask("set us gravity off").lines]
    assert any("Dee" in line for line in told)
    assert not any("Brute" in line for line in told)
    fight.do("reveal brute; set us air off")
    assert "breath" not in fight.players["combatants"]["Brute"]


def test_a_wreck_that_is_boarded_later(battle):
    enemy = {"name": "Derelict", "deck": "####\n#..#\n####"}
    fight = battle("Pia", "out derelict destroyed; board pia derelict", enemies=[enemy])
    assert {"untethered", "vacuum"} <= set(fight["Pia"]["conditions"])
    fight.do("board pia us")
    assert fight["Pia"]["conditions"] == {}


def test_the_copilot_seals_its_armor_and_pushes_toward_a_foe(adrift):
    fight = adrift("set us air off; set brute at p3; next", brute={"actions": []})
    lines = suggest(fight.session)
    assert "use seal-armor" in lines
    assert any(line.startswith("use push-off to M") for line in lines)
