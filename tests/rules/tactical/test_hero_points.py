"""`hero` rerolls a check after its total has been entered. Gus attacks at +11, against AC 20."""

import pytest

from tests.rules.tactical.fights import BRUTE
from tests.scenario import Scenario

BREATH = {"name": "Breath", "cost": 2, "save": "reflex", "dc": 20, "damage": "2d6 fire"}
BREATH |= {"area": "cone 30"}


def breather(battle, **changes):
    return battle("Brute", creatures=[BRUTE | {"actions": [BREATH]}], **changes)


def test_a_miss_that_becomes_a_hit_asks_for_damage_and_is_one_undo_step(battle):
    fight = battle("Gus")
    fight.ask("use strike", "15")
    before = fight.session.fight
    assert "reroll +11" in fight.prompt("hero")
    assert "damage" in fight.prompt("hero", "25")
    fight.ask("hero", "25", "9")
    assert (fight.hulk["hp"], fight["Gus"]["hero_points"], fight["Gus"]["actions"]) == (91, 0, 2)
    assert not any("miss" in line for line in fight.report["log"])
    fight.do("undo")
    assert fight.session.fight == before


@pytest.mark.parametrize("first", [("use strike 22 9",), ("use strike", "22", "9")])
@pytest.mark.parametrize(("replies", "hull"), [(["12"], 100), (["24"], 91), (["31", "20"], 80)])
def test_damage_is_kept_only_if_the_degree_is_the_same(battle, first, replies, hull):
    fight = battle("Gus")
    fight.ask(*first)
    assert fight.ask("hero", *replies).fight
    assert fight.hulk["hp"] == hull


def test_a_script_gives_the_roll_on_the_line(battle):
    assert battle("Gus", "use strike 15; hero 25 9").hulk["hp"] == 91


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("", "no check for the party"),
        ("use strike 15; note hm", "no check for the party"),
        ("next; use cannon 15", "no check for the party"),
        ("set gus hero_points 0; use strike 15", "Gus has no Hero Point"),
        ("set gus hero_points 3; use strike 15; hero 16", "only once"),
        ("set gus hero_points 3; use strike 15 hero 16", "only once"),
    ],
)
def test_refusals(battle, script, reason):
    assert reason in battle("Gus", script).refusal("hero 25 9")


def test_the_turn_stays_passed_after_next(battle):
    fight = battle("Gus", "use strike 15; next")
    before = fight.session.fight
    fight.ask("hero", "25", "9")
    assert (fight.active, fight.hulk["hp"]) == ("Hulk", 91)
    fight.do("undo")
    assert fight.session.fight == before


def test_next_is_taken_back_if_it_would_now_ask_for_a_roll(battle):
    torch = {"name": "Torch", "attack": 10, "damage": "1d6 fire + 1d6 persistent fire"}
    fight = battle("Brute", creatures=[BRUTE], crew={"Gus": {"strikes": [torch]}})
    fight.do("gus: use torch brute 15 !; next")
    result = fight.ask("hero", "20", "4")
    assert "give next again" in result.lines[-1].gm
    assert (fight.active, fight["Brute"]["hp"]) == ("Brute", 26)


def test_the_one_failure_is_rerolled_and_the_other_answers_are_kept(battle):
    fight = breather(battle)
    fight.do("use breath pia eno 15 22 10")
    fight.ask("hero", "21")
    assert [(fight[pc]["hp"], fight[pc]["hero_points"]) for pc in ("Pia", "Eno")] == [
        (35, 0),
        (35, 1),
    ]


def test_of_several_failures_it_asks_whose_and_each_can_be_rerolled(battle):
    fight = breather(battle)
    fight.ask("use breath pia eno", "15", "16", "10")
    assert fight.ask("hero").question.choices == ("pia", "eno")
    fight.ask("hero", "eno", "30")
    assert (fight["Pia"]["hp"], fight["Eno"]["hp"]) == (30, 40)
    fight.ask("hero", "21")
    assert (fight["Pia"]["hp"], fight["Eno"]["hp"]) == (35, 40)


def test_the_one_named_pays_for_the_ship(battle):
    fight = breather(battle, hulk={"actions": [BREATH | {"area": None, "range": 3}]})
    fight.do("next; use breath kestrel 15 10; hero sam 30")
    assert (fight.us["sp"], fight["Sam"]["hero_points"], fight["Pia"]["hero_points"]) == (36, 0, 1)


@pytest.mark.parametrize("reply", ["H", "hero"])
def test_at_the_question_after_the_total(battle, reply):
    fight = battle("Gus")
    assert ("H", "H") not in fight.ask("use strike").question.expected.shortcuts
    assert ("H", "H") in fight.ask("use strike", "22").question.expected.shortcuts
    again = fight.ask("use strike", "22", reply, "31").question
    assert "doubling" in again.hint
    assert ("H", "H") not in again.expected.shortcuts
    fight.ask("use strike", "22", reply, "31", "20")
    assert (fight.hulk["hp"], fight["Gus"]["hero_points"]) == (80, 0)


def test_at_the_next_save_the_key_rerolls_the_last_one(battle):
    fight = breather(battle)
    fight.ask("use breath pia eno", "15", "H", "30", "16", "10")
    assert [(fight[pc]["hp"], fight[pc]["hero_points"]) for pc in ("Pia", "Eno")] == [
        (40, 0),
        (30, 1),
    ]


def test_an_amendment_replays_the_reroll_and_its_dice(battle):
    fight = breather(battle)
    fight.do("note one; use breath pia eno 15 n2")
    assert fight.ask("hero eno", "").fight
    before = fight.report["combatants"]
    fight.do("amend 2 note two")
    assert fight.report["combatants"] == before
    assert (fight["Pia"]["hero_points"], fight["Eno"]["hero_points"]) == (1, 0)


def test_a_preview_rolls_nothing_and_keeps_nothing(battle):
    fight = battle("Gus", "use strike 15")
    before = fight.session.fight
    assert not fight.session.preview("hero roll").throws
    assert fight.session.preview("hero 25 9").fight["hulk"].hp == 91
    assert fight.session.fight is before


def test_a_reroll_that_ends_the_fight_offers_the_end(battle):
    fight = battle("Gus", "use strike 15")
    assert fight.ask("hero", "25", "100").owed.lines == ("end",)


def test_an_areas_damage_is_kept_when_its_primary_target_is_rerolled():
    fight = Scenario("cinder-rock")
    fight.do("reveal dreadwing; init oruk 99; init; next")
    fight.ask("use area-fire dreadwing with primary", "n3", "15", "9")
    assert "Primary Target" in fight.ask("hero", "n15").question.prompt
    assert fight.ask("hero", "n15", "7").fight
    # The failed save lets all 9 through, after the Strike's 7.
    assert fight["Dreadwing"]["sp"] == 32 - 7 - 9
