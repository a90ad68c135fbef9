"""Flanking, cover, line of effect, size, reach, doors and `range` on a deck."""

import pytest

from tacship.core.commands.answers import Mode
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.views import LitReach
from tests.rules.tactical.fights import toml
from tests.scenario import Scenario

#: A hall with a pillar at E4, and beyond the door at K4 a corridor to a store.
DECK = """
#####################
#P........#####.....#
#.........#####.....#
#...#.....+.........#
#.........#####.....#
#.........###########
#.........#
###########
"""
STRIKES = [
    {"name": "Knife", "attack": 10, "damage": "1d4"},
    {"name": "Pistol", "attack": 10, "damage": "1d6", "increment": 60},
]
BODY = {"hp": 50, "ac": 19, "reflex": 5, "strikes": STRIKES}


@pytest.fixture
def deck(tmp_path):
    """Ann and Bo against Orc and any others, on Ann's turn. Each is a square or a sheet."""

    def start(ship=None, **everyone):
        sheets = {"Ann": "B7", "Bo": "B2", "Orc": "T2"} | everyone
        tables = {"crew": [], "creatures": []}
        for index, (name, sheet) in enumerate(sheets.items()):
            keys = {"at": sheet} if isinstance(sheet, str) else sheet
            entry = BODY | {"name": name, "init": 20 - index} | keys
            tables["crew" if name in ("Ann", "Bo") else "creatures"].append(entry)
        ours = {"name": "Ark", "deck": DECK, "stations": ["pilot"]} | (ship or {})
        text = "".join(
            f"{key} = {toml(value)}\n" for key, value in {"ship": ours, **tables}.items()
        )
        path = tmp_path / "deck.toml"
        path.write_text(text, encoding="utf-8")
        fight = Scenario(path)
        fight.do("next")
        return fight

    return start


def sized(size, at, **more):
    return {"size": size, "at": at, **more}


def preview(fight, line):
    return fight.session.run(line, mode=Mode.PREVIEW)


@pytest.mark.parametrize(
    ("ann", "bo", "ac"),
    [("G5", "I5", 17), ("G4", "I6", 17), ("H4", "H6", 17), ("G5", "I6", 19), ("G5", "J5", 19)],
)
def test_flanking_takes_opposite_sides_or_corners_and_reach(deck, ann, bo, ac):
    assert f"vs AC {ac}" in deck(Ann=ann, Bo=bo, Orc="H5").do("use knife orc 5")


def test_flanking_is_named_in_the_list_the_question_and_the_log(deck):
    fight = deck(Ann="G5", Bo="I5", Orc="H5")
    assert "vs 17 flanked 70% hit" in fight.actions()["Knife"].detail
    assert "AC 17 = 19 -2 flanked" in fight.ask("use knife orc").question.hint
    assert "17 vs AC 17 (-2 flanked): hit" in fight.do("use knife orc 17 3")


def test_flanking_is_for_melee_and_needs_an_ally_who_can_act(deck):
    fight = deck(Ann="G5", Bo="I5", Orc="H5")
    assert "vs AC 19:" in fight.do("use pistol orc 5")
    assert "vs AC 19:" in fight.do("cond bo paralyzed; use knife orc 5")


def test_flanking_and_off_guard_do_not_stack(deck):
    fight = deck(Ann="G5", Bo="I5", Orc="H5")
    assert "vs AC 17" in fight.do("cond orc off-guard; use knife orc 5")


def test_a_large_foe_is_flanked_from_any_squares_on_opposite_sides(deck):
    fight = deck(Ann="F5", Bo="I6", Orc=sized("large", "G5"))
    assert "vs AC 17" in fight.do("use knife orc 5")
    assert "vs AC 19" in fight.do("set bo at H7; use knife orc 5")


def test_an_ally_with_reach_flanks_from_ten_feet(deck):
    fight = deck(Ann="G5", Bo={"at": "J5", "reach": 10}, Orc="H5")
    assert "vs AC 17" in fight.do("use knife orc 5")


@pytest.mark.parametrize(
    ("others", "shown"),
    [
        ({"Orc": "H7"}, "AC 19:"),
        ({"Orc": "H7", "Bo": "E7"}, "AC 20 (+1 lesser cover)"),
        ({"Orc": "H7", "Ogre": sized("large", "E6")}, "AC 20 (+1 lesser cover)"),
        ({"Orc": "H7", "Giant": sized("huge", "D5")}, "AC 21 (+2 standard cover)"),
        ({"Orc": "H7", "Spy": {"at": "E7", "hidden": True}}, "AC 19:"),
        ({"Ann": "B5", "Orc": "F4"}, "AC 21 (+2 standard cover)"),
    ],
)
def test_cover_from_creatures_and_walls(deck, others, shown):
    assert shown in deck(**others).do("use pistol orc 5")


def test_line_of_effect_is_lost_only_wholly_behind_a_wall(deck):
    fight = deck(Ann="B4", Orc="H4", Bo="B7")
    assert "+2 standard cover" in fight.do("use pistol orc 5")
    fight.do("set orc at Q2")
    assert "behind a wall" in fight.refusal("use pistol orc 5")


def test_standard_cover_helps_reflex_against_an_area_and_lesser_does_not(deck):
    blast = {"name": "Blast", "area": "emanation 30", "save": "reflex", "dc": 20, "cost": 1}
    ann = {"at": "B5", "actions": [blast | {"damage": "1d6"}]}
    fight = deck(Ann=ann, Bo="T3", Orc="F4", Imp="C6", Rat="D7")
    log = fight.do("use blast 17 17 17 4")
    assert "Orc: Reflex 17 vs DC 20 (+2 standard cover)" in log
    assert "Rat: Reflex 17 vs DC 20:" in log


@pytest.mark.parametrize(
    ("ruling", "ac"),
    [("unflanked", 19), ("cover lesser", 18), ("cover greater unflanked", 23), ("cover none", 17)],
)
def test_the_gm_overrules_on_the_line(deck, ruling, ac):
    assert f"vs AC {ac}" in deck(Ann="G5", Bo="I5", Orc="H5").do(f"use knife orc {ruling} 5")


def test_a_key_overrules_what_the_grid_found(deck):
    fight = deck(Ann="G5", Bo="I5", Orc="H5")
    assert {edit.key: edit.line for edit in preview(fight, "use knife orc 18").edits} == {
        "[": "use knife orc cover lesser 18",
        "]": "use knife orc unflanked 18",
    }
    [edit] = preview(fight, "use pistol orc cover greater 18").edits
    assert edit.line == "use pistol orc cover none 18"


def test_with_no_target_named_a_foe_in_plain_view_comes_first(deck):
    fight = deck(Ann="B4", Bo="B7", Orc="H4", Imp="H7")
    assert "Pistol (Imp)" in fight.do("use pistol 5")


def test_with_the_grid_off_all_three_are_the_gms(deck):
    fight = deck(Ann="G5", Bo="I5", Orc="H5", Imp="Q2")
    assert "vs AC 19:" in fight.do("set table grid off; use knife orc 5")
    assert "vs AC 19:" in fight.do("use pistol imp 5")
    assert "vs AC 17" in fight.do("use knife orc flanked 5")


def test_an_effect_can_take_a_number_off_cover(deck):
    fight = deck(Ann="B5", Orc="F4")
    assert "vs AC 20" in fight.do('cond ann "Scope" ignore-cover +1; use pistol orc 5')


@pytest.mark.parametrize(
    ("sheet", "reaches", "falls_short"),
    [
        (sized("large", "B5"), "E6", "F6"),
        (sized("large", "F5"), "I3", "J3"),
        (sized("large", "B5", traits=["long"]), "D6", "E6"),
        (sized("huge", "B5"), "G6", "H6"),
        (sized("huge", "B5", traits=["long"]), "F6", "G6"),
        (sized("gargantuan", "G2"), "C3", "B3"),
    ],
)
def test_reach_goes_by_size_from_the_edge_of_its_space(deck, sheet, reaches, falls_short):
    fight = deck(Ann=sheet, Orc=reaches)
    assert "vs AC" in fight.do("use knife orc 5")
    fight.do(f"set orc at {falls_short}")
    assert "the range is" in fight.refusal("use knife orc 5")


def test_no_one_stops_or_starts_inside_a_large_creature(deck):
    fight = deck(Ogre=sized("large", "G5"), Imp="H6")
    assert "Ogre is in that square" in fight.refusal("move H6")
    assert fight["Imp"]["square"] not in ("G5", "H5", "G6", "H6")


def test_a_large_creature_squeezes_along_a_corridor_as_difficult_terrain(deck):
    fight = deck(Ann=sized("large", "L4"))
    assert "(20 ft, 1 Stride)" in fight.do("move N4")
    assert "Ann to Q4: 15 ft" in fight.do("range ann Q4")


def test_a_large_creature_against_a_wall_keeps_its_whole_space(deck):
    fight = deck(Ann=sized("large", "J7"))
    assert "Ann to H5: 5 ft" in fight.do("range ann H5")
    assert "(10 ft" in fight.do("move G6")


@pytest.mark.parametrize(
    ("size", "passes"), [("tiny", True), ("huge", False), ("gargantuan", True)]
)
def test_a_foe_is_passed_if_it_is_tiny_or_three_sizes_apart(deck, size, passes):
    fight = deck(Ann="L4", Orc=sized(size, "M4"))
    assert bool(preview(fight, "move N4").refusal) is not passes


def test_a_tiny_creature_shares_a_square_and_cannot_flank(deck):
    fight = deck(Ann="G5", Bo=sized("tiny", "I5"), Orc="H5")
    assert "vs AC 19" in fight.do("use knife orc 5")
    fight.do("next; move H5")
    assert fight["Bo"]["square"] == "H5"


def test_an_unlisted_door_costs_nothing_and_blocks_no_shot(deck):
    fight = deck(Ann="J4", Orc="N4")
    assert "vs AC 19:" in fight.do("use pistol orc 5")
    assert "(10 ft, 1 Stride)" in fight.do("move L4")


def test_a_closed_door_blocks_effect_and_takes_an_interact_on_the_way(deck):
    fight = deck({"closed_doors": ["K4"]}, Ann="J4", Orc="N4")
    assert "behind a closed door" in fight.refusal("use pistol orc 5")
    log = fight.do("move L4")
    assert "1 Stride and 1 Interact" in log
    assert "Ann opens the door at K4" in log
    assert (fight["Ann"]["actions"], fight["Ark"]["doors"]) == (1, {"K4": "open"})


def test_a_closed_door_ends_a_stride(deck):
    fight = deck(Ann="I4")
    assert "2 Strides and 1 Interact" in fight.do("door K4 closed; move L4")


def test_a_walk_goes_round_a_closed_door_if_that_is_no_dearer(deck):
    plan = DECK.replace("#...#.....+", "#...+.....+")
    fight = deck({"deck": plan, "closed_doors": ["E4"]}, Ann="D4")
    assert "(20 ft, 1 Stride)" in fight.do("move F4")


def test_a_locked_door_blocks_walking(deck):
    fight = deck({"locked_doors": ["hatch"], "places": {"hatch": "K4"}}, Ann="J4")
    assert "Locked: K4" in fight.refusal("move L4")
    assert "1 Stride)" in fight.do("door hatch open; move L4")


def test_working_a_door_is_an_interact_from_beside_it(deck):
    fight = deck(Ann="J4", Orc="L4")
    fight.do("door K4 locked by ann")
    assert fight["Ann"]["actions"] == 2
    assert "not beside" in fight.refusal("door K4 open by bo")
    fight.do("next; next")
    assert "locked" in fight.refusal("door K4 open by orc")


def test_doors_that_are_not_there_or_not_clear_are_refused(deck):
    fight = deck(Ann="K4")
    assert "no door at C3" in fight.refusal("door C3 open")
    assert "Ann is in the doorway" in fight.refusal("door K4 closed")
    with pytest.raises(Exception, match="there is no door at 'c3'"):
        deck({"locked_doors": ["C3"]})


def test_picking_a_destination_shows_each_stride(deck):
    fight = deck(Ann="J4")
    fight.do("use pistol orc f !")
    [reach] = (each for each in preview(fight, "move ").lit if isinstance(each, LitReach))
    first, second = ({square_name(at) for at in band} for band in reach.bands)
    assert {"O4", "F4"} <= first
    assert {"P4", "T4"} <= second


def test_range_measures_and_changes_nothing(deck):
    fight = deck(Ann="B5", Orc="F4")
    before = fight.session.fight
    assert fight.do("range ann orc") == "Ann to Orc: 20 ft, standard cover (+2 AC)"
    assert fight.do("range pilot") == "Ann to B2: 15 ft, no cover"
    assert fight.do("range orc Q2") == "Orc to Q2: 60 ft, behind a wall, no line of effect"
    assert fight.session.fight is before


def test_range_in_space_is_in_zones(battle):
    fight = battle("Pia")
    assert fight.do("range us hulk") == "Kestrel to Hulk: 1 zone"
    assert fight.do("range hulk zone 2") == "Hulk to zone 2: 4 zones"
    assert "beyond sensor range" in fight.do("set hulk zone 14; range hulk")
