"""Text as it is copied from a printed page, and text that lacks its start."""

import pytest

from tacship.files.text import FileProblem
from tacship.importers import read_pasted
from tacship.importers.page_layout import without_page_layout
from tests.importers.reading import flags_of, only, picked

SKIFF = """TIN SKIFF STARSHIP 4
Perception +11; Sensor Range 6 zones
Skills Computers +10, Pilot-
ing +12
AC 20; Fort +12, Ref +11, Will +8
HP
52
Speed 4 zones
Ranged [one-action] harpoon +13 (range incre-
ment 3 zones), Damage 2d6+5 electri\u00ad
city
214
Tech CORE
"""


def test_a_block_from_a_page():
    entry = only(SKIFF)
    assert picked(entry.fields, "hp skills") == [52, {"computers": 10, "piloting": 12}]
    assert entry.fields["strikes"] == [
        {"name": "harpoon", "attack": 13, "damage": "2d6+5 electricity", "increment": 3}
    ]
    assert not flags_of(entry)


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("electri-\ncity", "electricity"),
        ("COR-\nSAIR", "CORSAIR"),
        ("re-\naction", "reaction"),
        ("off-\nguard", "off-guard"),
        ("a 2-\nzone cone", "a 2-zone cone"),
        ("[two-\nactions]", "[two-actions]"),
        ("Auto-\nFire", "Auto-Fire"),
        ("a 5-\nor 10-foot burst", "a 5-\nor 10-foot burst"),
        ("electri-\n31\ncity", "electricity"),
        ("It flees.\n31\nSpeed 25", "It flees.\nSpeed 25"),
        ("Damage 1d6+2 fire\n31", "Damage 1d6+2 fire"),
        ("and then it\n214\nflees", "and then it\nflees"),
        ("HP\n214\nSpeed 25", "HP\n214\nSpeed 25"),
        ("Weaknesses cold\n5\nSpeed 25", "Weaknesses cold\n5\nSpeed 25"),
        ("within\n120\nfeet", "within\n120\nfeet"),
    ],
)
def test_hyphens_and_page_numbers(printed, meant):
    assert without_page_layout(printed) == meant


@pytest.mark.parametrize("first", ["SMALL ABERRATION\n", "Uncommon\nLarge\nBeast\n", ""])
def test_a_block_with_no_heading_is_refused(first):
    with pytest.raises(FileProblem, match="heading is missing"):
        read_pasted(f"{first}Perception +9\nAC 19\nHP 44")


@pytest.mark.parametrize("name", ["Tiny Terror", "Giant Rat", "Dragon"])
def test_a_name_alone_is_heading_enough(name):
    assert only(f"{name}\nPerception +9\nAC 19\nHP 44").fields["name"] == name


def test_a_broken_character_export_says_what_is_wrong():
    with pytest.raises(FileProblem, match=r"no 'abilities'.*'level' that is not a number"):
        read_pasted('{"success":true,"build":{"name":"Q","level":"x"}}')
