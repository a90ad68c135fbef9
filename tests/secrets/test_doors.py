"""The players know the doors of another deck only as they last saw them."""

import pytest

from tests.secrets.test_what_is_known import BOARDING, told


@pytest.fixture(params=["tactical", "void"])
def boarded(play, request):
    """Ana is in the west room, behind the door at E3, and M4 is a door across the next."""
    return play(BOARDING.format(rules=request.param), "board ana hulk B3")


def doors(fight):
    ships = (each for each in fight.players["combatants"].values() if "doors" in each)
    return next(ships, {}).get("doors", {})


def test_a_locked_door_looks_closed(boarded):
    assert told(boarded, "door hulk E3 locked") == "The door at E3 is closed"
    assert doors(boarded) == {"E3": "closed"}
    assert told(boarded, "door hulk E3 closed") == ""


def test_a_door_out_of_sight_stays_as_it_was_last_seen(boarded):
    boarded.do("set ana at L4; door hulk M4 open; set ana at B3")
    boarded.do("door hulk M4 closed")
    assert doors(boarded) == {"M4": "closed"}
    boarded.do("door hulk M4 open; door hulk E3 closed")
    assert told(boarded, "door hulk M4 locked") == ""
    assert doors(boarded) == {"E3": "closed", "M4": "open"}


def test_an_open_door_shows_the_room_and_a_closed_one_hides_it_again(boarded):
    assert "Guard" not in boarded.players["combatants"]
    boarded.do("door hulk E3 open")
    assert "Guard" in boarded.players["combatants"]
    boarded.do("door hulk E3 closed")
    assert "Guard" not in boarded.players["combatants"]
