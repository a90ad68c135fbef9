"""`tick` as an outcome of an action, under each rule set."""

import pytest

from tacship.core.errors import Refusal

CLOCKS = """
[[clocks]]
name = "Jump Drive"
size = 9
start = 3
"""
STAGE = '[[clocks]]\nname = "Stage 2"\nsize = 9\nhidden = true\n'
TACTICAL = """
[[crew]]
name = "Ada"

[[crew.actions]]
name = "Spool"
check = "computers"
dc = 15
success = { tick = TICK }
critical_failure = { tick = "Jump Drive -1" }
"""
NARRATIVE = """
rules = "narrative"

[ship]
name = "Lark"
tier = 3

[[ship.actions]]
name = "Spool"
skills = ["computers"]
only = true
against = "self"
success = { tick = TICK }

[[crew]]
name = "Ada"
"""
CINEMATIC = """
rules = "cinematic"

[ship]
name = "Lark"

[[ship.actions]]
name = "Spool"
role = "pilot"
check = "computers"
dc = 15
success = { tick = TICK }

[[crew]]
name = "Ada"
role = "pilot"
"""
VOID = """
rules = "void"

[[actions]]
name = "Spool"
check = "int"
dc = 15
tick = TICK

[[crew]]
name = "Ada"
"""


@pytest.fixture(
    params=[TACTICAL, NARRATIVE, VOID, CINEMATIC],
    ids=["tactical", "narrative", "void", "cinematic"],
)
def spooling(play, request):
    return lambda tick, more="": play(request.param.replace("TICK", tick) + CLOCKS + more)


@pytest.mark.parametrize(
    ("tick", "value"),
    [
        ('"Jump Drive"', 4),
        ('"jump-drive 2"', 5),
        ('"Jump Drive -2"', 1),
        ('{ "Jump Drive" = 2 }', 5),
        ("2", 5),
    ],
)
def test_a_success_moves_the_clock(spooling, tick, value):
    fight = spooling(tick)
    fight.do("ada: use spool 16")
    assert fight.report["clocks"] == {"Jump Drive": value}


def test_a_failure_does_not(spooling):
    fight = spooling('"Jump Drive"')
    fight.do("ada: use spool 12")
    assert fight.report["clocks"] == {"Jump Drive": 3}


def test_a_hidden_clock_with_a_number_in_its_name_moves_unseen(spooling):
    fight = spooling('["Stage 2", "Stage 2 3"]', STAGE)
    fight.do("ada: use spool 16")
    assert fight.report["clocks"]["Stage 2"] == 4
    assert "Stage" not in str(fight.players)


def test_the_preview_says_what_is_at_stake(spooling):
    (stakes,) = spooling('"Jump Drive 2"').session.preview("ada: use spool").affected
    assert stakes.text.startswith("Jump Drive: ")
    assert "+2 success" in stakes.text


@pytest.mark.parametrize(
    ("tick", "more", "reason"),
    [
        ('"Jump Drvie"', "", "did you mean 'jump-drive'"),
        ("2", STAGE, "names no clock"),
        ('{ "Jump Drive" = "two" }', "", "a whole number"),
        ('"Jump Drive 9999999"', "", "limit"),
        ("true", "", "text in quotes"),
    ],
)
def test_a_tick_that_could_never_work_is_a_mistake(spooling, tick, more, reason):
    with pytest.raises(Refusal, match=reason):
        spooling(tick, more)


def test_a_clock_that_an_event_starts_can_be_named_and_is_skipped_until_then(spooling):
    fight = spooling('"Late Fuse"', '[[events]]\nwhen = "round 5"\ndo = "clock Late Fuse 3"\n')
    # The cinematic rules hold such an action back until its clock starts.
    assert "There is no clock for: tick Late Fuse" in fight.do("ada: use spool 16 !")


def test_each_degree_has_its_own_tick(play):
    fight = play(TACTICAL.replace("TICK", "2") + CLOCKS, "ada: use spool cf")
    assert fight.report["clocks"] == {"Jump Drive": 2}
