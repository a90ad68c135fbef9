"""Each test of a `when`: the last command that falls short of it, and the one that meets it."""

import pytest

from tests.goals.fights import EVERY, clock, encounter, goal, to_round


def assert_met_by(play, rules, when, not_yet, enough, *more):
    fight = play(encounter(rules, clock("Jump Drive", 3), goal("Aim", when), *more), not_yet)
    assert not fight.report["goals"]["Aim"]
    assert "Victory: Aim" in fight.do(enough)
    assert fight.report["goals"]["Aim"]
    assert fight.report["outcome"] is None


@pytest.mark.parametrize("rules", EVERY)
@pytest.mark.parametrize(
    ("when", "not_yet", "enough"),
    [
        ("Grey Cutter hp 12", "set cutter hp 13", "damage cutter 1"),
        ("cutter hp half", "set cutter hp 21", "damage cutter 1"),
        ("cutter hp half", "", "set cutter hp 1"),
        ("cutter out", "set cutter hp 1", "out cutter fled"),
        ("cutter out", "set cutter hp 1", "damage cutter 1"),
        ("cutter fled", "set cutter hp 1", "out cutter fled"),
        ("any raider surrendered", "add 2 raider; out raider 1", "out raider 2 surrendered"),
        ("us out", "out cutter", "out us"),
        ("enemies out", "add raider; out cutter", "out raider surrendered"),
        ("enemies out", "add raider; hide raider; out cutter", "remove raider"),
        ("party out", "", "out vex"),
        ("Jump Drive full", "tick jump 2", "tick jump"),
        ("jump reaches 2", "tick jump", "tick jump 2"),
        (["jump empty", "cutter out"], "tick jump; out cutter", "tick jump -1"),
        # A list needs all of its tests to hold at once.
        (
            ["cutter hp half", "jump full"],
            "set cutter hp 20; heal cutter 1; tick 3",
            "damage cutter 1",
        ),
        # Those who are yet to come, and their copies.
        ("raider out", "out cutter; add raider", "out raider"),
        ("raiders out", "add 2 raider; out raider 1", "out raider 2"),
        ("raider 2 out", "add 2 raider; out raider 1", "out raider 2"),
        ("2 raider out", "add 3 raider; out raider 3", "out raider 1"),
        ("any raider hp half", "add 2 raider; set raider-1 hp 6", "set raider-2 hp 5"),
        ("raider hp half", "add 2 raider; set raider-1 hp 5", "out raider 2 fled"),
        ("2 enemies out", "add 2 raider; out cutter", "out raider 1"),
        # Names.
        ("grey cutter out", "set cutter name Moth", "out moth"),
        ("cutters out", "set cutter hp 1", "out cutter"),
        ("cutter out", 'add "Red Cutter"; out red', "out grey"),
        ("raider out", 'add "Raider Chief"; out chief; add raider', "out raider"),
    ],
)
def test_under_every_rule_set(play, rules, when, not_yet, enough):
    assert_met_by(play, rules, when, not_yet, enough)


@pytest.mark.parametrize(
    ("when", "not_yet", "enough"),
    [
        ("us zone 20", "set us zone 19", "set us zone 20"),
        ("us zone 20", "set us zone 19", "set us zone 23"),
        ("us zone 1", "set us zone 9; set us zone 2", "set us zone 0"),
        ("raider zone 9", "add raider zone 12", "set raider zone 8"),
        (["us zone 8", "cutter out"], "set us zone 10; set us zone 12", "out cutter"),
        ("cutter beyond 5", "set cutter zone 8", "set us zone 2"),
        ("cutter beyond 5", "set cutter zone -2", "set cutter zone -3"),
        ("enemies beyond 5", "add raider zone 3; set cutter zone 20", "out raider"),
        ("cutter within 1", "set cutter zone 5", "set us zone 4"),
        ("vex at airlock", "set vex at generator", "set vex at airlock"),
        ("us at generator", "", "set vex at generator"),
        ("vex at heron airlock", "", "set vex at airlock"),
        ("cutter gunnery broken", "break cutter pilot; break us gunnery", "break cutter gunnery"),
        ("grey cutter all broken", "break cutter pilot", "break cutter gunnery"),
        ("us pilot broken", "break cutter pilot", "break us pilot"),
    ],
)
def test_under_the_tactical_rules(play, when, not_yet, enough):
    assert_met_by(play, "tactical", when, not_yet, enough)


@pytest.mark.parametrize(
    ("when", "not_yet", "enough"),
    [
        ("cutter beyond 1000", "set cutter square M3", "set cutter square N3"),
        ("cutter beyond 10", "set cutter square M3", "set cutter square N3"),
        ("cutter within 200", "set cutter square F3", "set cutter square E3"),
        ("vex at engines", "", "set vex at engines"),
        ("cutter engines broken", "break us engines", "break cutter engines"),
    ],
)
def test_under_the_void_rules(play, when, not_yet, enough):
    assert_met_by(play, "void", when, not_yet, enough)


@pytest.mark.parametrize("rules", EVERY)
def test_a_round_counts_as_it_begins(play, rules):
    fight = play(encounter(rules, goal("Aim", "round 3")))
    to_round(fight, 2)
    assert not fight.report["goals"]["Aim"]
    assert "Victory: Aim" in to_round(fight, 3)


@pytest.mark.parametrize("rules", EVERY)
def test_one_goal_can_wait_for_another(play, rules):
    assert_met_by(play, rules, "pod met", "", "goal pod", goal("Find the pod", result="bonus"))


@pytest.mark.parametrize("rules", EVERY)
def test_someone_who_was_never_there_is_not_out(play, rules):
    fight = play(encounter(rules, goal("One", "cutter out"), goal("All", "enemies out")))
    fight.do("remove cutter")
    assert fight.report["goals"] == {"One": False, "All": False}


@pytest.mark.parametrize("rules", EVERY)
def test_a_goal_stays_met(play, rules):
    fight = play(encounter(rules, goal("Aim", "cutter hp half")), "set cutter hp 20; heal cutter 9")
    assert fight.report["goals"] == {"Aim": True}


def test_a_goal_set_in_play_does_not_count_a_zone_passed_before(play):
    fight = play(encounter("tactical"), "set us zone 10; goal Turn back when us zone 5")
    assert fight.report["goals"] == {"Turn back": False}
    assert "Victory: Turn back" in fight.do("set us zone 4")


def test_a_wreck_is_not_beyond_anything(play):
    fight = play(
        encounter("tactical", goal("Aim", "cutter beyond 5")), "out cutter; set us zone 30"
    )
    assert fight.report["goals"] == {"Aim": False}
