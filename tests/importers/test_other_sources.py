"""Foundry's starships, Obsidian's stat blocks, a character's class, and cinematic scenes."""

import textwrap

import pytest

from tacship.files.text import FileProblem
from tacship.importers import read_pasted
from tests.importers.playing import fight_with
from tests.importers.reading import data_of, named, only, picked, text_of


def test_an_enemy_of_the_tactical_module():
    entry = only(data_of("foundry-ships.json")[0])
    ship = entry.fields
    assert (entry.table, entry.missing) == ("enemies", [])
    assert picked(ship, "name hp sp reflex speed") == ["Ash Wherry", 34, 10, 12, 4]
    assert picked(ship, "traits immunities resistances") == [["fire", "living"], None, {"fire": 3}]
    assert picked(ship["strikes"][0], "increment station") == [3, ["ember-sac"]]
    assert picked(ship["actions"][0], "area station") == ["cone 2", ["pilot", "ember-sac"]]


def test_the_partys_ship_from_either_module():
    _, first, second = read_pasted(text_of("foundry-ships.json"))
    assert (first.table, second.table) == ("ship", "ship")
    assert picked(first.fields, "frame level bays") == ["explorer", 5, ["medical-bay"]]
    assert first.fields["stations"] == [
        {"kind": "pilot", "upgrades": ["ramming-prow"]},
        {"kind": "gunnery", "weapon": "coilgun"},
        {"kind": "drones"},
    ]
    assert "ball-pit" in first.fields["notes"]
    assert picked(second.fields, "frame level bays") == ["bulwark", 4, ["science-lab"]]
    assert second.fields["stations"] == [
        {"kind": "gunnery", "weapon": "light-laser-cannon"},
        {"kind": "drones"},
    ]


def test_an_obsidian_note():
    hound = only(text_of("obsidian.md")).fields
    assert picked(hound, "name traits hp weaknesses") == ["Soot Hound", ["beast"], 32, {"cold": 3}]
    assert hound["skills"] == {"athletics": 8, "stealth": 7}
    assert picked(hound["strikes"][0], "attack traits") == [10, ["melee", "agile"]]
    assert picked(hound["actions"][0], "cost area dc") == [2, "cone 15", 17]


def test_a_search_passes_over_what_is_no_creature():
    spell = {"_source": {"name": "Zap", "category": "spell", "text": "AC 5"}}
    entry = only({"hits": {"hits": [spell, {"_source": data_of("nethys.json")}]}})
    assert entry.remarks[-1].startswith("Zap was not imported: its category is 'spell'")


@pytest.mark.parametrize(
    ("build", "expected"),
    [
        ({"class": " Soldier", "specials": ["Fighting Style: Bombard"]}, {"subclass": "bombard"}),
        ({"class": "Operative", "feats": [["Mobile Aim"], ["Fleet"]]}, {"feats": ["mobile-aim"]}),
        ({"focus": {"occult": {"cha": {"focusSpells": ["Glimmer"]}}}}, {"spells": ["Glimmer"]}),
    ],
)
def test_a_characters_class(build, expected):
    data = data_of("pathbuilder.json")
    data["build"] |= build
    assert expected.items() <= only(data).fields.items()


def test_a_scene():
    entry = only(text_of("scene.txt"))
    scene, ship = entry.fields, entry.fields["ship"]
    assert picked(scene, "title rules") == ["Slip the Cordon", "cinematic"]
    assert scene["clocks"] == [{"name": "Escape Points", "size": 5}]
    assert [(goal["result"], goal.get("when")) for goal in scene["goals"]] == [
        ("victory", ["customs-cutter out"]),
        ("victory", ["Escape Points full"]),
        ("bonus", None),
        ("defeat", ["us hp 0"]),
    ]
    assert picked(ship, "level ac hp sp sp_per_round") == [2, 16, 30, 6, 3]
    assert ship["roles"] == {"engineer": 1, "gunner": 2, "pilot": 1, "science officer": 1}
    assert picked(ship["strikes"][0], "cost role damage") == [2, ["gunner"], "1d8+3 piercing"]
    actions = named(ship["actions"])
    assert actions["Pick a Lane"]["success"] == [{"skip": "Wreck Drift"}]
    assert actions["Tape It Up"]["dcs"] == {"crafting": 15, "athletics": 18}
    assert actions["Tape It Up"]["success"][0]["heal"] == "2d8"
    (cutter,), (drift,) = scene["enemies"], scene["hazards"]
    assert picked(cutter, "initiative hp routine") == [8, 40, ["Routine Effect", "stun lance"]]
    assert picked(cutter["actions"][0], "check against") == [["piloting"], "reflex"]
    assert picked(drift["actions"][0], "target damage dc") == ["all", "1d6 bludgeoning", 16]
    assert entry.flags


def test_a_scene_plays():
    fight = fight_with(only(text_of("scene.txt")))
    fight.do("init vex 99; next; use gun-the-engines 26")
    assert fight.report["clocks"] == {"Escape Points": 2}


@pytest.mark.parametrize("width", [45, 60, 75])
def test_a_scenes_lines_may_wrap(width):
    text = text_of("scene.txt")
    lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))
    assert only("\n".join(lines)).fields == only(text).fields


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Wreck Drift\n", "", "name on a line of its own, above 'Initiative Stealth"),
        ("Ending", "Available Roles cook\nEnding", "one scene at a time"),
    ],
)
def test_a_scene_that_cannot_be_read(old, new, message):
    with pytest.raises(FileProblem, match=message):
        read_pasted(text_of("scene.txt").replace(old, new))
