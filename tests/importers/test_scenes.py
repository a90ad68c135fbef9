"""A pasted scene's time limit, and what befalls the party's ship in it."""

import pytest

from tacship.importers.summary import describe
from tests.importers.playing import fight_with
from tests.importers.reading import only, picked

SCENE = """Run the Gate Starship Scene 3
Victory Conditions Obtain 2 Escape Points before the end of round 2.
Merchant Sloop
Available Roles pilot
AC 18; Fort +10, Ref +8
HP 45; Shields 2 (regains 1 per round)
Weave [two-actions] (pilot) Attempt a DC 18 Piloting check.
Success The crew gains 2 Escape Points.
Critical Failure The sloop takes 2d6 bludgeoning damage and the crew loses 1 Escape Point.
Picket Frigate
Initiative Piloting +10
AC 19; Fort +11, Ref +7
HP 55
Routine The frigate uses Flak Screen.
Flak Screen [one-action] The sloop takes 2d6 slashing damage (DC 18 basic Reflex save).
"""


@pytest.mark.parametrize(
    "limit", ["before the end of round 2", "within 2 rounds", "before round 3"]
)
def test_a_time_limit(limit):
    scene = only(SCENE.replace("before the end of round 2", limit)).fields
    assert scene["goals"][0]["when"] == ["Escape Points full", "Rounds Left reaches 1"]
    assert picked(scene["goals"][-1], "when result") == [["round 3"], "defeat"]


@pytest.mark.parametrize(("rounds_passed", "is_met"), [(0, True), (1, True), (2, False)])
def test_points_count_only_in_time(rounds_passed, is_met):
    fight = fight_with(only(SCENE))
    fight.do("init vex 99; next" + "; next; next" * rounds_passed + "; use weave 20")
    assert fight.session.fight.round == rounds_passed + 1
    assert next(iter(fight.session.fight.goals.values())).met == is_met


def test_the_ship_takes_the_damage_of_a_degree():
    fight = fight_with(only(SCENE))
    fight.do("init vex 99; next; tick escape; use weave 5 7")
    assert fight.session.fight.ship.hp == 45 - (7 - 2)
    assert fight.report["clocks"]["Escape Points"] == 0


def test_a_threat_that_names_the_ship_aims_at_it():
    (flak,) = only(SCENE).fields["enemies"][0]["actions"]
    assert picked(flak, "damage save dc") == ["2d6 slashing", "reflex", 18]


UNTIMED = SCENE.replace(" before the end of round 2", "")


@pytest.mark.parametrize(
    "ending",
    [
        "If the PCs haven't escaped by the end of round 6, they are captured.",
        "The scene ends after 6 rounds.",
    ],
)
def test_a_time_limit_in_the_ending(ending):
    scene = only(f"{UNTIMED}Ending {ending}").fields
    assert picked(scene["goals"][-1], "when result") == [["round 7"], "defeat"]
    assert picked(scene["clocks"][-1], "start each_round") == [6, -1]


def test_a_round_in_the_ending_that_may_be_no_defeat_is_flagged():
    scene = only(f"{UNTIMED}Ending Help arrives at the end of round 6.")
    assert len(scene.fields["goals"]) == 2
    assert any("round 6" in flag for flag in scene.flags)


def test_a_check_against_a_threat_s_defence():
    taunt = (
        "Taunt [two-actions] (pilot) Attempt a Piloting check against the frigate's Reflex DC.\n"
        "Success The frigate takes a -2 status penalty to AC for 1 round.\nPicket Frigate"
    )
    fight = fight_with(only(SCENE.replace("Picket Frigate", taunt)))
    fight.do("init vex 99; next; use taunt 17")
    assert [each.bonus for each in fight.session.fight["picket-frigate"].effects] == [{"ac": -2}]


def test_a_threat_can_cost_the_crew_a_point():
    scene = only(f"{SCENE.strip()} On a critical failure, the crew loses 1 Escape Point.")
    (flak,) = scene.fields["enemies"][0]["actions"]
    assert flak["critical_failure"] == [{"tick": ["Escape Points -1"]}]
    assert not scene.abilities["Flak Screen"].unread


def test_a_scene_is_described_in_plain_words():
    text = "\n".join(describe(only(SCENE)))
    assert "Victory: Obtain 2 Escape Points before the end of round 2 (the app marks it)" in text
    assert "2 actions; for the pilot; DC 18 Piloting check; Success: Escape Points +2" in text


def test_a_threats_strike_at_every_ship_stays_a_strike():
    routine = "makes a cannon Strike against each starship.\nRanged cannon +12, Damage 2d6 fire"
    (threat,) = only(SCENE.replace("uses Flak Screen.", routine)).fields["enemies"]
    assert threat["routine"] == ["cannon"]


def test_harm_to_whoever_helms_a_station_is_left_to_the_gm():
    text = "The creature helming the target's gunnery takes 2d6 fire damage."
    scene = only(f"{SCENE}Jolt [one-action] {text}")
    assert scene.fields["enemies"][0]["actions"][1]["effect"] == [{"note": text}]


@pytest.mark.parametrize("count", ["1,000", "1,200", "0"])
def test_points_that_no_clock_could_count_are_left_to_the_gm(count):
    scene = only(SCENE.replace("Obtain 2", f"Obtain {count}")).fields
    assert "when" not in scene["goals"][0]
