"""The elite and weak adjustments, on ships, creatures and hazards."""

import pytest

from tacship.files.text import FileProblem

ENCOUNTER = """
[ship]
name = "Kestrel"
level = 5
hp = 200
ac = 20
reflex = 10
init = 1
stations = ["pilot"]

[[enemies]]
name = "Hulk"
level = {level}
hp = 70
ac = 21
reflex = 9
zone = 1
init = 30
{more}
strikes = [{{ name = "Gun", attack = 14, damage = "10 fire" }}]
actions = [
  {{ name = "Wave", save = "reflex", dc = 22, damage = "20 cold", recharge = "1d4" }},
  {{ name = "Wail", save = "reflex", dc = 22, failure = {{ damage = "6 sonic" }} }},
]
"""


@pytest.fixture
def hulk(play):
    def start(script="", level=5, more=""):
        return play(ENCOUNTER.format(level=level, more=more), script)

    return start


@pytest.mark.parametrize(
    ("adjustment", "printed", "level", "hp"),
    [
        *(("elite", -1, 1, 80), ("elite", 0, 2, 80), ("elite", 1, 2, 80), ("elite", 2, 3, 85)),
        *(("elite", 5, 6, 90), ("elite", 20, 21, 100), ("weak", 1, -1, 60), ("weak", 2, 1, 60)),
        *(("weak", 3, 2, 55), ("weak", 6, 5, 50), ("weak", 21, 20, 40)),
    ],
)
def test_level_and_hit_points_go_by_the_printed_level(hulk, adjustment, printed, level, hp):
    foe = hulk(level=printed, more=f'adjustment = "{adjustment}"')["Hulk"]
    assert (foe["level"], foe["hp"], foe["max_hp"]) == (level, hp, hp)


def test_it_can_be_changed_and_taken_back_and_the_damage_stays(hulk):
    fight = hulk("damage hulk 12")
    for adjustment, expected in (("elite", (78, 90, 23)), ("weak", (43, 55, 19))):
        fight.do(f"set hulk adjustment {adjustment}")
        assert (fight["Hulk"]["hp"], fight["Hulk"]["max_hp"], fight["Hulk"]["ac"]) == expected
    fight.do("set hulk adjustment none")
    assert (fight["Hulk"]["hp"], fight["Hulk"]["ac"], fight["Hulk"]["level"]) == (58, 21, 5)


@pytest.mark.parametrize(
    ("adjustment", "line", "damage"),
    [
        *(("elite", "use gun us s", 12), ("weak", "use gun us s", 8)),
        *(("elite", "use wave us f", 24), ("weak", "use wave us f", 16)),
        ("elite", "use wail us f", 8),
    ],
)
def test_damage_changes_by_2_or_by_4_with_limited_uses(hulk, adjustment, line, damage):
    fight = hulk(f"set table rolls app; set hulk adjustment {adjustment}; next; {line}")
    assert fight["Kestrel"]["hp"] == 200 - damage


def test_attacks_and_dcs_change_and_say_why(hulk):
    fight = hulk("set hulk adjustment elite; next")
    assert "+16 vs" in fight.actions()["Gun"].detail
    assert "DC 24" in fight.actions()["Wave"].detail
    shown = str(fight.session.view("hulk").sheet)
    assert "21 +2 elite" in shown
    assert "Ref +11" in shown


def test_xp_follows_the_adjusted_level(hulk):
    assert hulk("set hulk adjustment elite; next; end destroyed").report["xp"] == 60


def test_the_players_are_not_told(hulk):
    fight = hulk("next; set hulk adjustment elite; use gun us 30")
    assert "elite" not in str(fight.players)


def test_a_hazard_is_harder_to_find_and_to_disable(hulk):
    more = """
[[hazards]]
name = "Mine"
level = 3
zone = 1
stealth_dc = 20
adjustment = "elite"
disable = { skill = "crafting", dc = 18 }
"""
    shown = str(hulk(more=more + '[[enemies]]\nname = "Tug"').session.view("mine").sheet)
    assert "Stealth DC 22" in shown
    assert "Crafting DC 20" in shown


def test_the_level_is_asked_for_when_hit_points_need_it(hulk):
    fight = hulk("add Tug hp 30 zone 2")
    fight.ask("set tug adjustment elite", "3")
    assert fight["Tug"]["max_hp"] == 45


def test_a_file_must_give_that_level(play):
    with pytest.raises(FileProblem, match="give it a level"):
        play('[[enemies]]\nname = "Tug"\nhp = 30\nadjustment = "weak"')


def test_the_party_has_no_adjustment(hulk):
    assert "cannot be elite or weak" in hulk().refusal("set us adjustment elite")


SCENE = """
rules = "cinematic"
ship = { name = "Kestrel", hp = 100, sp = 0 }

[[enemies]]
name = "Hulk"
level = 5
hp = 70
ac = 21
strikes = [{ name = "Gun", attack = 14, damage = "10 fire" }]
"""


def test_a_cinematic_threat_takes_it_too(play):
    fight = play(SCENE, "set hulk adjustment elite; hulk: use gun us s !")
    assert (fight["Hulk"]["level"], fight["Hulk"]["max_hp"], fight["Hulk"]["ac"]) == (6, 90, 23)
    assert fight["Kestrel"]["hp"] == 88
    assert "elite" not in str(fight.players)
