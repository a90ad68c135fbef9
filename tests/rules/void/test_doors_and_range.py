"""Doors, `range` and how far a walk reaches. A free door is recalled from SRD 5.1."""

from tacship.kits.decks.plan import square_name
from tacship.kits.decks.views import LitReach

HOLD = '''
rules = "void"
crew = [{ name = "Ana", at = "D2", speed = 30, init = 20, weapons = [
  { name = "Bow", attack = 5, damage = "1d6 piercing", range = 80 },
] }]
creatures = [{ name = "Rat", at = "H2", hp = 9, ac = 10, init = 1 }]

[ship]
name = "Lark"
size = "medium"
stations = ["helm"]
closed_doors = ["E2"]
deck = """
##################
#H..+............#
#...#............#
##################
"""
'''


def turn(play):
    return play(HOLD, "ships lark 1; next")


def test_a_closed_door_stops_a_shot_and_opens_for_nothing(play):
    fight = turn(play)
    assert "behind a closed door" in fight.refusal("use attack rat 15 3")
    assert "Ana opens the door at E2" in fight.do("move F2")
    assert (fight["Ana"]["movement"], fight["Ana"]["action"]) == (20, True)


def test_a_locked_door_stops_a_walk(play):
    fight = turn(play)
    fight.do("door E2 locked")
    assert "Locked: E2" in fight.refusal("move F2")


def test_with_the_grid_off_walls_are_the_gms(play):
    assert "hit" in turn(play).do("set table grid off; use attack rat 15 3")


def test_the_map_shows_a_walks_reach_and_then_a_dashs(play):
    fight = turn(play)
    lit = fight.session.preview("move ").lit
    [(walk, dash)] = (each.bands for each in lit if isinstance(each, LitReach))
    assert {"J2", "J3"} <= set(map(square_name, walk))
    assert {square_name(at) for at in dash if at[1] == 1} == {"K2", "L2", "M2", "N2", "O2", "P2"}


def test_range_on_deck_and_in_the_void(play, phase):
    fight = turn(play)
    assert fight.do("range rat") == "Ana to Rat: 20 ft, behind a closed door, no line of effect"
    assert fight.do("range ana helm") == "Ana to B2: 10 ft"
    assert phase().do("range lark reaver") == "Lark to Reaver: 1,000 ft"
