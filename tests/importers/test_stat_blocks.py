"""Stat blocks pasted as text."""

import textwrap

import pytest

from tacship.importers import read_pasted
from tests.importers.reading import NAMES, named, only, picked, text_of

TEXTS = [name for name in NAMES if name.startswith(("book", "web"))]
NUMBERS = "level hp sp fortify ac fortitude reflex will perception speed sensor_range hardness"


def test_a_ship_from_the_book():
    table, ship, missing, *_ = only(text_of("book-ship.txt"))
    assert (table, ship["name"], ship["size"], missing) == (
        "enemies",
        "Gloaming Cutter",
        "small",
        [],
    )
    assert picked(ship, NUMBERS) == [4, 48, 12, 7, 21, 8, 14, -1, 11, 5, 6, None]
    assert ship["traits"] == ["uncommon", "tech", "autonomous"]
    assert ship["skills"] == {"computers": 10, "piloting": 12}
    assert picked(ship, "weaknesses resistances") == [{"electricity": 4}, {"fire": 2, "cold": 2}]
    assert ship["stations"] == [
        {"kind": "generator", "actions": ["fortify-shield-points"]},
        {"kind": "gunnery", "name": "gunnery a", "actions": []},
        {"kind": "pilot", "actions": ["boost-thrusters", "change-heading"]},
        {"name": "ram prow", "actions": []},
    ]


def test_its_weapons():
    strikes = named(only(text_of("book-ship.txt")).fields["strikes"])
    gun = strikes["needle gun"]
    assert picked(gun, "attack increment station") == [14, 4, ["gunnery-a"]]
    assert gun["damage"] == "2d4+4 piercing plus 1d4 persistent acid"
    assert gun["traits"][2:] == ["versatile acid", "versatile cold", "versatile fire"]
    assert "melee" in strikes["ram"]["traits"]
    keys = "cost area range dc damage"
    assert picked(strikes["needle gun (Auto-Fire)"], keys) == [
        2,
        "cone 2",
        None,
        18,
        "2d4+4 piercing",
    ]
    assert picked(strikes["flak pod"], keys) == [2, "burst 1", 3, 19, "2d8 slashing"]
    assert "1d6 more" in strikes["flak pod"]["summary"]


def test_its_abilities():
    actions = named(only(text_of("book-ship.txt")).fields["actions"])
    assert picked(actions["Dusk Dive"], "cost limit station") == [
        2,
        "1/round",
        ["generator", "pilot"],
    ]
    assert picked(actions["Drop Buoy"], "cost max_cost") == [1, 3]
    assert actions["Drop Buoy"]["summary"].endswith("Hardness 3. It moves the starship 1 zone.")
    assert actions["Engaged Strike"]["effect"] == {"use": "ram"}
    assert actions["Tractor Beam"]["dc"] == 20


def test_a_ship_from_the_web_lists_what_the_page_leaves_out():
    table, ship, missing, *_ = only(text_of("web-ship.txt"))
    assert (table, ship["name"]) == ("enemies", "Tin Heron")
    assert picked(ship, NUMBERS) == [2, 28, 8, 5, 17, 6, 10, 5, 7, 4, 4, None]
    assert [strike["damage"] for strike in ship["strikes"]] == ["1d8+3 fire", "2d4 slashing"]
    assert [gap.split(" (")[0] for gap in missing] == ["beak laser: range", "chaff: area"]


def test_a_creature():
    table, creature, missing, remarks, *_ = only(text_of("web-creature.txt"))
    assert (table, creature["name"], missing) == ("creatures", "Duct Skulker", [])
    assert picked(creature, NUMBERS) == [-1, 9, None, None, 15, 3, 8, 2, 4, 25, None, None]
    assert picked(creature, "size skills") == ["small", {"stealth": 6, "vent lore": 3}]
    assert creature["weaknesses"] == {"fire": 1}
    assert "cold iron 2" in creature["notes"] and "cold iron 2" in str(remarks)
    assert picked(creature["strikes"][0], "attack range damage") == [7, 10, "1d4+1 piercing"]
    costs = {action["name"]: action["cost"] for action in creature["actions"]}
    assert costs == {"Slip Away": "reaction", "Vent Crawler": "passive"}


def test_a_hazard():
    table, hazard, missing, *_ = only(text_of("book-hazard.txt"))
    assert (table, hazard["name"], missing) == ("hazards", "Spite Buoy", [])
    assert picked(hazard, "stealth hardness hp broken_threshold will") == [9, 6, 30, 15, None]
    assert picked(hazard, "complex dormant successes aboard") == [True, True, None, None]
    assert hazard["disable"] == [
        {"skill": "computers", "dc": 19, "station": ["scanners", "drones"], "successes": 2},
        {"skill": "crafting", "dc": 19, "station": ["scanners", "drones"], "successes": 2},
        {"skill": "piloting", "dc": 21, "station": ["pilot"]},
    ]
    assert hazard["routine"] == ["Pulse", "dart"]
    pulse = named(hazard["actions"])["Pulse"]
    assert picked(pulse, "area save dc damage") == ["emanation 1", "fortitude", 18, "2d6 sonic"]


def test_a_nethys_record_is_read_by_its_text():
    hazard = only(text_of("nethys.json")).fields
    assert picked(hazard, "level stealth_dc ac hardness hp aboard") == [0, 16, 11, 4, 14, "us"]
    assert hazard["disable"] == [{"skill": "thievery", "dc": 13}]
    assert hazard["immunities"] == ["critical hits", "precision"]
    assert list(named(hazard["actions"])) == ["Tip Over"]


def wrapped(text, width):
    lines = text.split("\n")
    rest = (textwrap.fill(line, width, break_on_hyphens=False) for line in lines[1:])
    return "\n".join([lines[0], *rest])


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "  \r\n\r\n"),
        lambda text: text.replace(" ", "\u00a0").replace("–", "\u2212").replace("fl", "\ufb02"),
        lambda text: text.replace("[one-action]", "\u0230\u0275").replace("[two-actions]", "◆◆"),
        lambda text: text.replace("Fort +", "Fortitude+").replace(", Ref +", " Reflex +"),
        *(lambda text, width=width: wrapped(text, width) for width in range(30, 70, 3)),
    ],
)
def test_typesetting_changes_nothing(name, retype):
    assert only(retype(text_of(name))).fields == only(text_of(name)).fields


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("retype", [str.lower, str.upper])
def test_letter_case_changes_no_number(name, retype):
    entry, usual = only(retype(text_of(name))), only(text_of(name))
    keys = f"{NUMBERS} skills disable weaknesses"
    assert picked(entry.fields, keys) == picked(usual.fields, keys)
    for strike, expected in zip(entry.fields["strikes"], usual.fields["strikes"], strict=True):
        assert picked(strike, "attack damage dc") == picked(expected, "attack damage dc")


def test_where_a_passive_starts():
    text = (
        "Moth Starship 1 Perception +3 Str +1, Cha +0 Soft Glow (light) The moth glows."
        " AC 12; Fort +1 HP 4 Flare [reaction] (light)\nResistance 3 (page 9)"
    )
    assert list(named(only(text).fields["actions"])) == ["Soft Glow", "Flare"]


def test_several_blocks_at_once():
    entries = read_pasted("\n".join(map(text_of, TEXTS)))
    assert [entry.fields["hp"] for entry in entries] == [30, 48, 9, 28]


def test_a_block_with_no_heading_has_no_level():
    entry = only("Bilge Rat\nPerception +3\nAC 12; Fort +1\nHP 4")
    assert picked(entry.fields, "name level hp") == ["Bilge Rat", None, 4]
    assert entry.missing == ["level", "reflex", "will", "speed", "skills"]
