"""A move that is too far offers the part that fits, on the key <."""

import pytest

from tests.scenario import Scenario

#: A corridor from B2 to U2, which is rough at D2.
TACTICAL = """
crew = [{ name = "Ana", at = "B2", speed = 25 }, { name = "Bo", at = "U2" }]
enemies = [{ name = "Hulk", speed = 3, zone = 9, heading = "down" }]
[ship]
name = "Kestrel"
stations = []
deck = '''
######################
#..~.................#
######################
'''
"""
VOID = """
rules = "void"
crew = [{ name = "Ana", at = "B2", speed = 30 }, { name = "Bo", at = "U2" }]
enemies = [{ name = "Hulk", speed = 500, square = "A1", stations = ["helm"] }]
[ship]
name = "Kestrel"
square = "T20"
stations = []
deck = '''
######################
#....................#
######################
'''
"""


@pytest.fixture
def begun(tmp_path):
    def begin(text):
        (tmp_path / "fight.toml").write_text(text)
        fight = Scenario(tmp_path / "fight.toml")
        fight.do("init ana 20 hulk 10 bo 5; next")
        return fight

    return begin


def stop_short(fight, line):
    """Take the offer of a refused line, and return where it stops."""
    refused = fight.session.preview(line)
    (edit,) = refused.edits
    place = edit.label.removeprefix("stop at ")
    assert edit.key == "<" and f"as far as {place} (end with !" in refused.refusal
    assert "Override" not in fight.do(edit.line)
    return place


def test_a_walk_stops_where_the_actions_left_run_out(begun):
    fight = begun(TACTICAL)
    # Three Strides are 15 squares, and the rough one counts twice.
    assert stop_short(fight, "move T2") == "P2"
    assert (fight["Ana"]["square"], fight["Ana"]["actions"]) == ("P2", 0)
    assert not fight.session.preview("move T2").edits


def test_a_walk_stops_before_a_square_that_is_taken(begun):
    fight = begun(TACTICAL)
    fight.do("set ana actions 1; set bo at F2")
    assert stop_short(fight, "move T2") == "E2"


def test_nothing_is_offered_out_of_turn_and_an_override_goes_all_the_way(begun):
    fight = begun(TACTICAL)
    assert not fight.session.preview("bo: move C2").edits
    assert not fight.session.preview("move T2!").edits
    fight.do("move T2!")
    assert fight["Ana"]["square"] == "T2"


@pytest.mark.parametrize("line", ["move 5", "move zone 2", "use boost-thrusters 4"])
def test_a_ship_stops_at_its_speed(begun, line):
    fight = begun(TACTICAL)
    fight.do("next")
    assert stop_short(fight, line) == "zone 6"
    assert fight["Hulk"]["zone"] == 6


@pytest.mark.parametrize(
    ("before", "place"),
    [("", "H2"), ("cond ana prone", "E2"), ("use dash", "N2"), ("ignite H2", "G2")],
)
def test_a_void_walk_stops_where_its_feet_run_out_but_not_in_a_fire(begun, before, place):
    fight = begun(VOID)
    while fight.report["active"] != "Ana":
        fight.do("next")
    fight.do(before)
    assert stop_short(fight, "move T2") == place == fight["Ana"]["square"]


@pytest.mark.parametrize(
    ("before", "line", "place"),
    [
        ("", "move east 9", "F1"),
        ("", "move C1 C9", "C4"),
        ("set us square F1", "move east 9", "E1"),
    ],
)
def test_a_void_ship_stops_along_its_course_and_short_of_a_crash(begun, before, line, place):
    fight = begun(VOID)
    while not (fight.session.fight.in_phase and fight.report["active"] == "Hulk"):
        fight.do("next")
    fight.do(before)
    assert stop_short(fight, line) == place == fight["Hulk"]["square"]
