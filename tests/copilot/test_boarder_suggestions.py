"""The library's boarders, in a hold that is joined to a cabin by a door at K3."""

import pytest

from tacship.copilot.suggestions import suggest
from tests.rules.tactical.fights import HAND, toml

DECK = """
###############
#.........#...#
#.........+..P#
#.........#...#
#.........#...#
###############
"""


@pytest.fixture
def turn(play):
    """The suggestion for a boarder called Foe, against crew named for the squares in `crew`."""

    def suggested(name, at, crew=("F3",), script="", deck=DECK):
        tables = {
            "ship": {"name": "Ox", "level": 5, "frame": "bulwark", "deck": deck},
            "crew": [
                HAND | {"name": who, "at": square, "hp": 200, "fortitude": 10, "perception": 10}
                for who, square in zip(("Ana", "Bo", "Cy"), crew, strict=False)
            ],
            "creatures": [{"from": name, "name": "Foe", "at": at}],
        }
        tables["ship"]["stations"] = ["pilot"]
        text = "\n".join(f"{table} = {toml(value)}" for table, value in tables.items())
        return suggest(play(text, f"init foe 99; next; {script}").session)

    return suggested


def verbs(lines):
    """Each line's action, or "move"."""
    return [line.split()[1] if line.startswith("use") else "move" for line in lines]


def test_a_bomb_walks_up_and_goes_off(turn):
    assert verbs(turn("Fuse Tick", "B3")) == ["move", "pop"]


def test_a_bomb_spares_its_friends(turn):
    assert verbs(turn("Fuse Tick", "E3", script="add Fuse Tick at E4")) == ["pincer"] * 3


def test_a_saboteur_sabotages_the_ship(turn):
    assert turn("Wire Gremlin", "E3") == ["use chew-wires"]
    assert "haunt-the-wiring" in verbs(turn("Crosstalk Ghost", "B3"))
    assert "swallow-gravity" in verbs(turn("Drift Angler", "B3"))


def test_a_pack_hunter_leaves_a_square_in_reach_for_one_that_flanks(turn):
    lines = turn("Ballast Hound", "F2", script="add Ballast Hound at E3")
    assert lines == ["move G3", "use jaws ana", "use jaws ana"]


def test_any_brawler_who_has_to_walk_ends_on_a_flank(turn):
    assert turn("Marrow Bailiff", "D5", script="add Ballast Hound at E3")[0] == "move G3"


def test_a_soldier_sweeps_a_group_with_auto_fire(turn):
    assert "auto-fire-chatter-gun" in verbs(turn("Hatch Raker", "B3", ("F3", "F4")))


def test_a_grenadier_throws_one_a_turn(turn):
    thrown = ["advanced-frag-grenade", "rivet-pistol", "rivet-pistol"]
    assert sorted(verbs(turn("Keg Runner", "B3", ("H3", "H4")))) == thrown


def test_a_sniper_fires_once_and_hides_by_a_wall(turn):
    lines = turn("Silent Partner", "B3", ("J3",), "reveal foe")
    assert lines == ["use hush-rifle ana", "use take-cover", "use hide"]


def test_a_singer_closes_until_its_emanation_catches_someone(turn):
    assert verbs(turn("Hollow Cantor", "B3", ("G3", "G4", "G2"))) == ["move", "empty-hymn"]


def test_a_shield_is_raised_in_place_of_a_third_attack(turn):
    assert verbs(turn("Bulkhead Mantis", "C3")) == ["scythe-arm", "scythe-arm", "raise-a-shield"]


def test_a_follow_up_is_for_whoever_has_the_condition(turn):
    assert "use collect bo" in turn("Marrow Bailiff", "E3", ("F3", "F4"), "cond bo grabbed")
    assert "collect" not in verbs(turn("Marrow Bailiff", "E3"))


def test_it_demoralizes_first_when_friends_can_make_use_of_that(turn):
    script = "set foe intimidation 15; add 2 Void Cutthroat at B5"
    assert verbs(turn("Void Cutthroat", "E3", script=script))[0] == "demoralize"


def test_it_goes_for_a_foe_that_it_can_get_to(turn):
    lines = turn("Ballast Hound", "J4", ("L4", "E4"), "door K3 locked")
    assert lines[1:] == ["use jaws bo"] * 2


def test_it_goes_through_a_closed_door(turn):
    assert turn("Ballast Hound", "J3", ("M3",), "door K3 closed") == ["move L3", "use jaws ana"]


def test_it_seeks_one_who_is_hidden(turn):
    assert "use seek" in turn("Ballast Hound", "E3", script="cond ana hidden")


def test_a_soldier_adds_primary_target(turn):
    assert " with primary" in " ".join(turn("Hatch Raker", "B3", ("F3", "F4")))


def test_a_caster_spends_its_highest_slot_on_what_catches_the_most(turn):
    first = " ".join(turn("Ash Chaplain", "B3", ("I3", "I4")))
    assert "fireball" in first and " rank 6" in first
    # Fireball would catch a friend.
    assert "overheat ana" in " ".join(turn("Ash Chaplain", "B3", ("C3",), "add Fuse Tick at D3"))
    assert "rank" not in " ".join(turn("Ash Chaplain", "B3", script="set foe slots 0,0,0,0,0,0"))


def test_a_mystic_heals_a_wound_but_not_a_scratch(turn):
    assert "transfer-vitality" not in verbs(turn("Ash Chaplain", "B3", script="set foe hp 145"))
    assert "transfer-vitality" in verbs(turn("Ash Chaplain", "B3", script="set foe hp 75"))


def test_a_solarian_attunes_first(turn):
    assert verbs(turn("Eclipse Herald", "E3"))[0] == "attune"


def test_one_with_a_weak_gun_and_a_good_blade_closes_if_one_stride_will_do(turn):
    assert verbs(turn("Void Cutthroat", "B3")) == ["move", "hooked-knife", "hooked-knife"]


def test_a_caster_keeps_its_distance_and_casts_shield_last(turn):
    assert turn("Ash Chaplain", "B3", ("H3",))[1:] == ["cast shield"]


def test_a_beaten_boarder_surrenders(turn):
    assert turn("Void Cutthroat", "E3", script="set foe hp 4") == ["out foe surrendered"]


def test_one_who_is_far_off_fires_as_it_comes(turn):
    # At 90 feet its pistol takes -4, so a third shot would need a natural 20.
    corridor = f"{'#' * 23}\n#{'.' * 20}P#\n{'#' * 23}"
    lines = turn("Void Cutthroat", "B2", crew=("T2",), deck=corridor)
    assert verbs(lines) == ["move", "slug-pistol", "slug-pistol"]
