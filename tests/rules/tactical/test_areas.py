"""The zones that an area covers, and who is caught in them."""

import pytest

from tests.rules.tactical.fights import foe


def blast(area):
    action = {"name": "Blast", "area": area, "range": 4, "save": "reflex", "dc": 20}
    return {"zone": 8, "actions": [action | {"damage": "3d6 fire"}]}


@pytest.mark.parametrize(
    ("area", "options", "zones"),
    [
        ("burst 0", "", {5}),
        ("burst 1", "", {4, 5}),
        ("burst 1", "zone 5 toward up", {5, 6}),
        ("burst 2", "zone 6 toward down", {4, 5, 6, 7}),
        ("cone 3", "", {5, 6, 7, 8}),
        ("cone 2", "toward up", {8, 9, 10}),
        ("line 4", "", {4, 5, 6, 7, 8}),
        ("emanation 0", "", {8}),
        ("emanation 2", "", {6, 7, 8, 9, 10}),
    ],
)
def test_a_preview_lights_the_zones(battle, area, options, zones):
    assert battle("Hulk", hulk=blast(area)).lit(f"use blast {options}") == zones


def test_a_burst_covers_the_fewest_allies_and_stays_in_range(battle):
    fight = battle("Hulk", hulk=blast("burst 1"), enemies=[foe("Dart", zone=4)])
    assert fight.lit("use blast") == {5, 6}
    assert "beyond the range" in fight.refusal("use blast zone 1")


def test_a_cone_hits_allies_but_not_its_source_with_one_roll(battle):
    fight = battle("Hulk", "use blast s cf 11", hulk=blast("cone 3"), enemies=[foe("Dart", zone=8)])
    assert (fight.us["sp"], fight["Dart"]["hp"], fight.hulk["hp"]) == (31, 78, 100)


def test_a_burst_can_catch_its_own_ship(battle):
    fight = battle("Gus", "use area-fire f f 10", weapon="farseeker missiles", hulk={"zone": 5})
    assert (fight.hulk["hp"], fight.us["sp"]) == (90, 26)


def test_a_line_hits_one_chosen_ship_in_each_zone(battle):
    others = [foe("Dart"), foe("Wasp", zone=8)]
    fight = battle("Gus", "use area-fire dart f f 10", weapon="gravity cannon", enemies=others)
    assert [fight[name]["hp"] for name in ("Hulk", "Dart", "Wasp")] == [100, 90, 90]


def test_an_area_finds_what_is_undetected_with_no_flat_check(battle):
    fight = battle("Gus", weapon="fragment launcher", hulk={"hidden": True})
    fight.do("use area-fire toward up f 10")
    assert fight.hulk["hp"] == 90
