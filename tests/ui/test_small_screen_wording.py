"""What an 80x24 screen must not cut off or repeat in the middle of a fight, or at its end."""

import re

import pytest

from tests.ui.driver import running

ENCOUNTER = """
title = "Toll Gate"
rules = "tactical"
ship = { name = "Magpie", level = 3, frame = "explorer", zone = 6 }
crew = [
  { name = "Ash", at = "gunnery", hp = 20, gunnery = 11, will = -20 },
  { name = "Bo", at = "pilot", hp = 20, will = -20 },
]

[[enemies]]
name = "Grave Warden"
level = 4
hp = 55
ac = 20
zone = 8
stations = ["gunnery"]
strikes = [{ name = "Harpoon", attack = 13, damage = "2d6", increment = 3, station = "gunnery" }]

[[enemies.actions]]
name = "Spiteful Ablative Plating"
cost = "reaction"
trigger = "damaged"
damage = "1d6 piercing"

[[enemies.actions]]
name = "Reel In"
save = "fortitude"
dc = 21
first = [{ on = "self", note = "Requires: its last action was a Strike that hit with its harpoon" }]

[[enemies.actions]]
name = "Dirge"
save = "will"
saved_by = "crew"
dc = 18
failure = { condition = "frightened", value = 1 }
"""
START = ":set table rolls app⏎:init ash 40⏎:init warden 30⏎:init bo 1⏎<escape>n"


@pytest.fixture
def toll(tmp_path):
    path = tmp_path / "toll.toml"
    path.write_text(ENCOUNTER, encoding="utf-8")
    return path


def words(screen):
    return " ".join(screen.split())


async def test_a_long_offer_of_a_reaction_is_shown_whole_with_the_distance(toll):
    async with running(toll) as gm:
        screen = words(await gm.type(START + ":use strike warden 25 8⏎"))
        assert "Magpie is 2 zones away" in screen
        assert "Grave Warden is about to take 8 points." in screen
        assert "Grave Warden: Spiteful Ablative Plating? y/N" in screen


async def test_a_preview_keeps_what_is_left_to_the_gm(toll):
    async with running(toll) as gm:
        screen = words(await gm.type(START + "n:use reel-in"))
        assert "its last action was a Strike that hit with its harpoon" in screen
        assert "Fortitude +10 vs DC 21" in screen


async def test_the_offer_of_a_hero_point_says_who_rolled(toll):
    async with running(toll) as gm:
        assert "Ash rolled" in await gm.type(START + "n:use dirge⏎⏎")
        assert "Bo rolled" in await gm.type("n⏎")


async def test_a_suggested_turn_gives_no_second_figure_and_is_all_told_afterwards(toll):
    toll.write_text(ENCOUNTER.partition("[[enemies.actions]]")[0], encoding="utf-8")
    async with running(toll) as gm:
        screen = await gm.type(START + "n:cond us concealed⏎g")
        assert screen.count("use harpoon magpie  (deals damage)") >= 2
        suggested = screen.count(". use harpoon")
        screen = await gm.type("⏎")
        assert screen.count("Harpoon (Magpie)") == suggested
        assert "on target" not in screen


async def test_the_dead_are_said_to_be_dead_and_are_carried_as_no_more_than_that(toll):
    async with running(toll) as gm:
        await gm.type(START + ":cond ash sickened 1⏎:damage ash 200⏎<escape>")
        assert "Ash is dead. next ends the turn" in await gm.type("g")
        screen = await gm.type(":end defeated⏎")
        assert " Ash: dead\n" in screen and "Not carried: Ash" not in screen


async def test_the_foes_fates_are_told_once_and_the_carry_does_not_cover_them(toll):
    crew = "".join(f'{{ name = "Hand {n}", hp = 9 }},' for n in range(1, 15))
    toll.write_text(ENCOUNTER.replace("crew = [", f"crew = [{crew}"), encoding="utf-8")
    async with running(toll) as gm:
        await gm.type("".join(f":damage hand-{n} 1⏎" for n in range(1, 15)))
        screen = await gm.type(":add picket drone⏎:out picket fled⏎:end defeated⏎")
        assert screen.count("Picket Drone has fled") == 1
        assert "Each of the crew earns" in screen and "more lines" in screen


async def test_the_players_tracker_has_room_for_a_name_of_two_words(toll):
    toll.write_text(ENCOUNTER.replace('Warden"', 'Tithe"\nscanned = true'), encoding="utf-8")
    async with running(toll) as gm:
        screen = await gm.type("p")
        assert "Grave Tithe unharmed" in screen


async def test_the_help_labels_the_signs_on_the_screen():
    async with running("cinder-rock") as gm:
        name = next(n for n, kind, _ in gm.session.rules.glossary() if kind == "on screen")
        await gm.type(f"?{name}")
        assert any(re.search(rf"{re.escape(name)} +screen\b", line) for line in gm.lines)
