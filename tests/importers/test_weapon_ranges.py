"""The range of a weapon whose source does not give one."""

import pytest

from tacship.importers.common_weapons import range_traits
from tacship.kits.sf2e.ability_text import plain_words
from tests.importers.playing import fight_with
from tests.importers.reading import only, picked

TUG = """Rust Tug Starship 2
AC 17; Fort +9, Ref +6, Will +4
HP 30
Speed 3 zones
Ranged [one-action] rivet gun +10, Damage 1d8 piercing"""


def weapon_of(name):
    weapon = {"name": name, "prof": "simple", "die": "d6", "attack": 7, "damageBonus": 0}
    build = {"name": "Ivo", "level": 1, "abilities": {}, "proficiencies": {}, "weapons": [weapon]}
    return only({"build": build}).fields["strikes"][0]


@pytest.mark.parametrize(
    ("name", "range_", "increment", "traits"),
    [
        ("Clan Dagger", None, None, ["melee"]),
        ("Gnome Flickmace", 10, None, ["melee"]),
        ("Hand Crossbow", None, 60, None),
        ("Composite Longbow", None, 100, ["volley 30"]),
        ("Whirligig", "any", None, None),
    ],
)
def test_a_characters_weapon_is_known_by_its_name(name, range_, increment, traits):
    assert picked(weapon_of(name), "range increment traits") == [range_, increment, traits]


def test_a_gun_is_not_taken_for_the_blade_in_its_name():
    assert range_traits("Dagger Pistol") == []


def test_a_script_is_warned_of_an_unknown_range():
    fight = fight_with(only(TUG), zone=6)
    assert "range is not known" in fight.do("init tug 99; next; use rivet-gun 30 4")


def test_an_unknown_range_is_asked_for_once():
    fight = fight_with(only(TUG), zone=6)
    fight.do("init tug 99; next")
    assert "range increment, in zones" in fight.ask("use rivet-gun 30 4").question.prompt
    assert "the range is 0" in str(fight.ask("use rivet-gun 30 4", "0").refusal)
    assert not fight.ask("use rivet-gun 30 4", "3").refusal
    (gun,) = fight.session.fight["rust-tug"].sheet.strikes
    assert (gun.range, gun.increment, gun.ask_range) == (None, 3, False)
    assert fight.ask("use rivet-gun 30 4").question is None


def test_an_increment_takes_the_place_of_an_unknown_range():
    (gun,) = only(TUG).fields["strikes"]
    assert "any range" not in "".join(plain_words(gun | {"increment": 3}, "ship"))
