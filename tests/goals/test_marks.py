"""A goal's zone or place is marked on the maps, and on the players' only if they may know it."""

import pytest

SHIP = """ship = { name = "Kite", deck = "....\\n....", places = { vault = "D2" }, stations = [] }
crew = [{ name = "Vex", at = "A1" }]
"""
PRIZE = """[[enemies]]
name = "Prize"
deck = "...."
places = { hold = "D1" }
stations = []
"""


def marks(view):
    deck, other = view.stage
    found = [(each.name, each.square) for each in deck.fixtures if "◎" in each.sign]
    contacts = getattr(other, "contacts", ())
    return found + [(each.name, each.zone) for each in contacts if each.glyph == "◎"]


def both(fight):
    return marks(fight.session.view()), marks(fight.session.broadcast().view)


def test_a_zone_is_marked_until_it_is_reached(play):
    fight = play(SHIP, "goal Gate when us zone 14")
    assert both(fight) == ([("Gate", 14)],) * 2
    assert both(play(SHIP, "goal Gate when us zone 14; goal gate")) == ([], [])


@pytest.mark.parametrize("rules", ["tactical", "void"])
def test_a_place_on_deck_is_marked(play, rules):
    fight = play(f"rules = '{rules}'\n{SHIP}", "goal Loot when us at vault")
    assert both(fight) == ([("vault", (3, 1))],) * 2


@pytest.mark.parametrize("goal", ["hidden when us zone 14", "defeat when prize zone 14"])
def test_the_players_see_no_hidden_goal_and_no_foes_destination(play, goal):
    assert both(play(SHIP + PRIZE, f"goal Gate {goal}")) == ([("Gate", 14)], [])


def test_a_place_that_the_party_has_not_seen_is_not_in_their_copy(play):
    session = play(SHIP + PRIZE, "goal Loot when us at prize hold").session
    assert session.rules.as_players_know(session.fight).goals["loot"].marks == ()
