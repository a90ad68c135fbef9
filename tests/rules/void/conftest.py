import pytest

#: Our deck is one room of 15 by 3 squares, with an outer door at H5. The Reaver is 1,000 ft east.
ENCOUNTER = """
rules = "void"
crew = [
  {{ name = "Ana", at = "helm", hp = 20, ac = 12, dex = 4, con = 0, int = 2, strength = 10 }},
  {{ name = "Bo", at = "energy-bay", hp = 20, ac = 12, dex = 0, con = 0, int = 0, strength = 14 }},
  {{ name = "Cy", at = "missile-bay", hp = 20, ac = 12, dex = 0, con = 0, int = 3, strength = 8 }},
]

[ship]
name = "Lark"
size = "medium"
square = "J10"
stations = ["helm", "engines", "command", "shields", "life-support", "{gun}", "{missile}"]
deck = '''
#################
#E.L.S.C...M.W.H#
#...............#
#...............#
#######+#########
'''

[[enemies]]
name = "Reaver"
size = "medium"
square = "T10"
stations = ["helm", "engines", "shields", "life-support", "plasma-1", "torpedo"]
{more}
"""


@pytest.fixture
def before(play):
    """The fight before it begins. `more` goes on from the Reaver's table."""

    def start(script="", gun="plasma-1", missile="torpedo", more=""):
        return play(ENCOUNTER.format(gun=gun, missile=missile, more=more), script)

    return start


@pytest.fixture
def phase(before):
    """Round 1's Starship Phase, with the Lark to move. The order is Ana, Bo, Cy, Reaver."""

    def start(script="", **fittings):
        opening = "init ana 20 bo 15 cy 10 reaver 5; ships lark 15 reaver 5; next"
        return before(f"{opening}; {script}", **fittings)

    return start


@pytest.fixture
def turn(phase):
    """Ana's turn in round 1."""
    return lambda script="", **fittings: phase(f"next; next; {script}", **fittings)
