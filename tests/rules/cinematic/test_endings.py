"""The sample scene plays to each of its endings, and each bundled scene can be won."""

import pytest

from tacship import rules
from tacship.copilot.forecast.playout import Playout
from tacship.copilot.suggestions import suggest
from tests.scenario import Scenario

#: The Warden misses, and both ships save against the gravel.
QUIET_THREATS = "routine f f; next; routine cs cs; next"


def test_five_victory_points_win_it(scene):
    fight = scene(f"use slip 25; next; next; use survey 15; next; {QUIET_THREATS}")
    assert fight.report["clocks"] == {"Getaway": 3}
    assert not any(fight.report["goals"].values())
    result = fight.ask("use slip n20")
    assert fight.report["goals"]["Get away"]
    assert result.owed.lines[0].startswith("end")
    assert fight.report["outcome"] is None
    fight.do("end")
    assert fight.report["outcome"] == "victory"
    assert not fight["Warden"]["out"]


def test_the_enemy_at_0_wins_it(scene):
    # 36 a round, less 5 shields that come back each time, leaves 19 and then none.
    fight = scene(f"use rockets cs 18; next; use chatter cs 18; next; next; {QUIET_THREATS}")
    assert (fight["Warden"]["hp"], fight["Warden"]["sp"]) == (19, 5)
    fight.do("use rockets cs 18; next; use rockets s 6")
    assert fight["Warden"]["reason"] == "destroyed"
    assert fight.report["goals"] == {"Get away": False, "Beat the Warden": True, "Boarded": False}
    fight.do("end")
    assert fight.report["outcome"] == "destroyed"


def test_a_disabled_ship_loses_it(scene):
    fight = scene("next; next; next; routine s cs 30; next; routine f cs 1")
    assert (fight["Lark"]["hp"], fight["Lark"]["reason"]) == (0, "disabled")
    assert fight.report["goals"]["Boarded"]
    fight.do("end")
    assert fight.report["outcome"] == "defeated"


def test_beating_the_enemy_does_not_end_a_scene_that_is_about_something_else(scene):
    fight = scene("", "", ('when = "Warden hp 0"', ""))
    assert fight.ask("out warden").owed is None


def test_the_suggestion_for_a_threat_is_its_routine(scene):
    assert suggest(scene("next; next; next").session) == ["routine"]


@pytest.mark.parametrize(
    "name", ["run-the-slag-belt", "wasps-over-kettle", "the-singing-comet", "ferry-in-the-fire"]
)
def test_simple_tactics_often_win_a_bundled_scene(name):
    session = Scenario(name).session
    playout = Playout(rules.load("cinematic"), session.library, session.fight)
    runs = [playout.run(1, number) for number in range(20)]
    assert all(run.won or run.lost for run in runs)
    assert sum(run.won for run in runs) >= 8


def test_the_last_stage_of_a_scene_opens_with_its_clock():
    fight = Scenario("the-singing-comet")
    fight.do("init kip 50; next")
    assert "has not started" in fight.refusal("use break s")
    fight.do("tick readings 6; use break s; end")
    assert (fight.report["outcome"], fight.report["xp"]) == ("victory", 80)


def test_the_players_see_a_roles_actions_only_once_they_can_be_used():
    fight = Scenario("ferry-in-the-fire")
    assert "Hold the Tow" in repr(fight.session.broadcast().view.stage)
    assert "Eel" not in repr(fight.session.broadcast().view)
    fight.do("add sky eel")
    assert "Lure the Eel" in repr(fight.session.broadcast().view.stage)
