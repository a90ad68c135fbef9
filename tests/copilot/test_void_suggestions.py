"""Reaver flies 600 ft. Its artillery has a normal range of 800 ft, and its plasma of 1,200."""

import pytest

from tacship.copilot.suggestions import suggest
from tacship.core.errors import Refusal

DUEL = """
rules = "void"
[ship]
name = "Heron"
size = "medium"
square = "A10"
crew = "ship"
init = 1
stations = ["helm", "plasma-1"]
[[enemies]]
name = "Reaver"
size = "medium"
square = "{square}"
init = 20
stations = ["helm", "shields", "plasma-1", "artillery"]
"""
ROCK = '[[objects]]\nname = "Rock"\nsquare = "X10"'
PHASE = "next; ships reaver 20 heron 1"
CREW = f"{PHASE}; next; next"
GUNS = ["use fire-artillery heron", "use fire-plasma-1 heron"]


@pytest.fixture
def turn(play):
    def suggested(script, square="E10", more=""):
        return suggest(play(DUEL.format(square=square) + more, script).session)

    return suggested


def test_a_ship_closes_as_far_as_its_speed_allows(turn):
    assert turn(PHASE, "Z10") == ["move reaver T10"]


def test_it_stops_once_every_weapon_is_in_normal_range(turn):
    assert turn(PHASE, "K10") == ["move reaver I10"]
    with pytest.raises(Refusal, match=r"Reaver holds its position: .* is already in range"):
        turn(PHASE, "I10")


def test_it_flies_round_an_object(turn):
    assert turn(PHASE, "Z10", ROCK) in (["move reaver T4"], ["move reaver T16"])


def test_a_crew_fires_its_heaviest_weapon_first_and_evades_in_range(turn):
    assert turn(CREW) == [*GUNS, "use evade"]


def test_out_of_range_it_sets_a_course_at_full_speed(turn):
    assert turn(CREW, "Z10") == ["use fly", "use fire-artillery heron"]


def test_it_reloads_and_reinforces(turn):
    script = f"{CREW}; use fire-artillery f; next; next"
    lines = turn(f"{script}; set reaver sp 0")
    assert lines == [GUNS[1], "use evade", "use load-artillery", "use reinforce"]


def test_it_does_not_count_on_a_station_that_it_is_only_trying_to_reactivate(turn):
    assert turn(f"{CREW}; break reaver missile-bay") == [GUNS[1], "use evade", "use reactivate"]


def test_a_hidden_ship_is_neither_chased_nor_fired_on(turn):
    assert "heron" not in " ".join(turn(f"{CREW}; hide us"))
    with pytest.raises(Refusal, match="holds its position: it sees no foe"):
        turn(f"{PHASE}; hide us", "Z10")
