"""Flanking, doors, large creatures and `range`, at the keyboard."""

import pytest

from tests.ui.driver import running

ROOM = '''
crew = [
  { name = "Ann", at = "C3", init = 20, strikes = [{ name = "Knife", damage = "1d4" }] },
  { name = "Bo", at = "F3", init = 10 },
]
creatures = [{ name = "Ogre", size = "large", hp = 50, ac = 19, at = "D2", init = 5 }]

[ship]
name = "Ark"
stations = ["pilot"]
closed_doors = ["A3"]
locked_doors = ["B5"]
deck = """
##################
#P...............#
+................#
#................#
#+################
"""
'''


@pytest.fixture
def room(tmp_path):
    path = tmp_path / "room.toml"
    path.write_text(ROOM, encoding="utf-8")
    return path


@pytest.mark.parametrize(("bo", "result"), [("F3", "AC 17 (-2 flanked)"), ("K3", "AC 19")])
async def test_a_flanked_strike_takes_the_same_keys_as_a_plain_one(room, bo, result):
    async with running(room) as gm:
        await gm.type(f":set bo at {bo}⏎n")
        await gm.type("1 19 3⏎")
        assert any(f"19 vs {result}: hit" in line for line in gm.report["log"])
        assert gm["Ogre"]["hp"] == 47


async def test_one_key_overrules_flanking_or_cover(room):
    async with running(room) as gm:
        assert "vs AC 17" in await gm.type("n1")
        assert "vs AC 19" in await gm.type("]")
        assert "vs AC 20" in await gm.type("[")


async def test_the_map_shows_spaces_doors_and_strides_without_colour(room):
    async with running(room) as gm:
        screen = await gm.type("nm")
        assert all(sign in screen for sign in ("og▓▓", "▓▓▓▓", "╬", "╳", "¹", "²", "³"))


async def test_range_stays_on_the_screen_and_is_nothing_to_undo(room):
    async with running(room) as gm:
        assert "Ann to Bo: 15 ft, lesser cover" in await gm.type("n:range bo⏎")
        await gm.type("u")
        assert gm.report["round"] == 0
