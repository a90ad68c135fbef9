"""Amending the past."""

import pytest

from tacship.session.amending import _Replies
from tests.scenario import Scenario

OPENING = "reveal dread; init vex 22 dread 21 nima 16 tikk 14 oruk 10; next; turn"
LATER = "next; move 2; use polarizing roll; next; next; use cosmic-cannon 23; next; roll 3d6"


def played(juke):
    fight = Scenario("cinder-rock")
    fight.do(f"{OPENING}; use juke {juke}; {LATER}")
    return fight


def test_an_amended_fight_equals_the_fight_played_right_the_first_time():
    wrong, right = played(26), played(28)
    assert wrong["Dreadwing"]["sp"] == 32 > right["Dreadwing"]["sp"]  # 23 hits only if off-guard.
    wrong.do("undo")
    right.do("undo")
    wrong.do("amend 8 use juke 28")
    assert wrong.session.fight == right.session.fight
    assert wrong.report == right.report


def test_it_is_one_undo_step():
    fight = played(26)
    before = fight.report
    fight.do("amend 9 use juke 28")
    after = fight.report
    assert "amendment" in fight.do("undo")
    assert fight.report == before != after
    fight.do("redo")
    assert fight.report == after


def test_later_commands_keep_their_dice_when_the_amendment_rolls_more():
    fight = played(26)
    rolled = fight.report["log"][-1]
    fight.do("amend 9 use juke 28")
    assert fight.report["log"][-1] == rolled


def test_replies_survive_a_change_in_their_question():
    fight = Scenario("cinder-rock")
    fight.do(f"set table reactions off; {OPENING}; note nothing; next; move 2")
    fight.ask("use polarizing", "25", "9")
    assert fight["Wayfarer"]["sp"] == 11
    fight.do("amend 1 use polarizing | 25 | 4")
    assert fight["Wayfarer"]["sp"] == 16
    fight.do("amend 4 use evade")  # AC 24 becomes 26.
    assert "25 vs AC 26: miss" in "\n".join(fight.report["log"])


def test_the_replay_stops_where_a_command_no_longer_fits():
    fight = played(26)
    amendment = fight.session.amendment(7, "move 1")
    assert amendment.dropped == ()
    amendment = fight.session.amendment(7, "break dread gunnery")
    assert amendment.dropped[0] == "use polarizing roll" and "malfunctioning" in amendment.refusal
    assert "stopped at use polarizing" in fight.do("amend 7 break dread gunnery")
    assert fight.report["active"] == "Dreadwing"


@pytest.mark.parametrize("line", ["amend 99 next", "amend 2 frobnicate", "amend 2 undo", "amend"])
def test_a_bad_amendment_changes_nothing(line):
    assert played(26).refusal(line)


def test_a_yes_survives_a_change_in_what_leads_up_to_its_question():
    replies = _Replies({"Rolled 11, a failure. Spend a Hero Point to reroll? y/N #1": "y"})
    assert "Vex is hit. Vex: Deflect Munitions? y/N #1" not in replies
    assert replies["Vex rolled 9, a failure. Spend a Hero Point to reroll? y/N #1"] == "y"
    assert "Nima rolled 4, a failure. Spend a Hero Point to reroll? y/N #1" not in replies


def test_a_command_that_is_left_as_it_was_takes_nothing_new_from_the_library():
    fight = Scenario("cinder-rock")
    fight.do("add Skiff hp 10; set skiff ac 30; keep skiff")
    played = fight.session.fight
    amendment = fight.session.amendment(3, "add Skiff hp 10")
    assert amendment.steps[0][0]["skiff"].sheet.ac is None
    assert amendment.steps[-1][0] == played
