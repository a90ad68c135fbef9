"""The command language: words, defaults, answers, overrides, GM commands and limits."""

import pytest

from tacship.files.text import FileProblem
from tests.rules.tactical.fights import foe

DARTS = [foe("Red Dart"), foe("Red Dawn"), foe("Red"), foe("Wasp", count=2)]


@pytest.mark.parametrize(
    ("answer", "result"),
    [
        ("30", "critical hit"),
        ("29", "hit"),
        ("19", "miss"),
        ("10", "critical miss"),
        ("n9", "hit"),
        ("n8", "miss"),
        ("n19", "critical hit"),
        ("19n20", "hit"),
        ("25n20", "critical hit"),
        ("20n1", "miss"),
        ("CS", "critical hit"),
        ("cf", "critical miss"),
    ],
)
def test_answer_forms_and_degrees(battle, answer, result):
    assert battle("Gus").do(f"use strike {answer}").splitlines()[0].endswith(f": {result}")


def test_the_app_asks_one_question_at_a_time_and_enter_rolls(battle):
    fight = battle("Gus")
    assert "attack +11 vs AC 20" in fight.prompt("use strike")
    assert "fire damage" in fight.prompt("use strike", "25")
    fight.ask("use strike", "25", "")
    assert 84 <= fight.hulk["hp"] <= 98


def test_roll_leaves_one_answer_to_the_app_and_undo_brings_back_the_same_dice(battle):
    fight = battle("Gus", hulk={"ac": -20})
    assert "takes 9 fire" in fight.do("use strike roll 9")
    rolled = fight.do("roll 20d20")
    assert fight.do("undo; roll 20d20").endswith(rolled)
    assert fight.do("roll 20d20") != rolled


@pytest.mark.parametrize(
    ("word", "name"),
    [
        ("HU", "Hulk"),
        ("dart", "Red Dart"),
        ("red", "Red"),
        ("wasp-2", "Wasp 2"),
        ('"Wasp 1"', "Wasp 1"),
    ],
)
def test_a_name_is_any_unambiguous_prefix(battle, word, name):
    assert battle("Pia", f"DAMAGE {word} 2", enemies=DARTS)[name]["hp"] == 98


def test_an_ambiguous_or_unknown_word_says_what_would_fit(battle):
    fight = battle("Pia", enemies=DARTS)
    assert "red-dart or red-dawn" in fight.refusal("damage da 2")
    assert "wasp-1 or wasp-2" in fight.refusal("damage wasp 5")
    assert "'damage'" in fight.refusal("dam hulk 2")
    assert "before a move" in fight.refusal("pia: heal 2")


def test_the_default_target_is_the_only_legal_foe_or_else_the_last(battle):
    fight = battle("Gus", enemies=[foe("Dart", zone=7), foe("Wasp", zone=12)])
    assert "hulk or dart" in fight.refusal("use strike s 5")
    fight.do("use strike dart s 5; use strike s 5; set dart zone 12; use strike s 5")
    assert (fight["Dart"]["hp"], fight.hulk["hp"]) == (90, 95)


def test_the_default_skill_is_the_best_allowed(battle):
    fight = battle(
        "Gus", "break gunnery", crew={"Gus": {"skills": {"computers": 3, "crafting": 8}}}
    )
    assert "Crafting +8" in fight.prompt("use repair-station")
    assert "Computers +3" in fight.prompt("use repair-station skill computers")
    assert "computers or crafting" in fight.refusal("use repair-station skill arcana")


def test_an_open_choice_is_an_error_in_a_script(battle):
    assert "choose pilot" in battle("Eno").refusal("use boost-battle-station")


@pytest.mark.parametrize("line", ["turn anyway", "turn !", "turn!", "use change-heading!"])
def test_an_override_is_logged_for_the_gm_alone(battle, line):
    fight = battle("Pia", "break pilot")
    assert "Override" in fight.do(line)
    assert fight.us["heading"] == "down"
    assert "Override" not in str(fight.players)


def test_undo_takes_no_override(battle):
    assert "no override" in battle("Pia", "turn; undo").refusal("undo!")


def test_an_unknown_quoted_action_is_logged_and_spends_its_actions(battle):
    fight = battle("Pia")
    assert "Pia: Get Them" in fight.do('use "Get Them" actions 2')
    assert fight["Pia"]["actions"] == 1


def test_damage_takes_several_targets_and_types_and_crit_doubles_nothing(battle):
    fight = battle("Pia", "damage hulk half us pia double 7 fire 2d1 cold crit")
    assert (fight.hulk["hp"], fight.us["sp"], fight["Pia"]["hp"]) == (96, 27, 22)
    assert fight["Pia"]["actions"] == 3


def test_a_value_on_a_condition_that_has_none_is_not_taken_for_rounds(battle):
    assert "rounds 2" in battle("Pia").refusal("cond hulk off-guard 2")


def test_break_and_fix_default_to_us(battle):
    fight = battle("Pia", "break all; fix gen; fix conduit; break hulk gun")
    assert fight.us["broken"] == ["pilot", "gunnery", "scanners", "drones"]
    assert fight.hulk["broken"] == ["gunnery"]


@pytest.mark.parametrize(
    ("change", "facts"),
    [
        ("hp 5", {"hp": 5, "max_hp": 77}),
        ("max_hp 50", {"hp": 50, "max_hp": 50}),
        ("max_sp 50", {"sp": 36, "max_sp": 50}),
        ("sp 4", {"sp": 4}),
        ("zone -2", {"zone": -2}),
        ("heading down", {"heading": "down"}),
        ("wrecked 2", {"conditions": {"wrecked": 2}}),
        ("ac 30", {"ac": 31}),
        ("level 6", {"hp": 90, "sp": 42}),
    ],
)
def test_set(battle, change, facts):
    assert facts.items() <= battle("Pia", f"set us {change}").us.items()


def test_add_makes_a_ship_from_a_zone_and_a_creature_from_a_place(battle):
    fight = battle("Pia", "add Barge hp 40 zone 3 init 18; add 2 Rat at K3; hide barge")
    assert {"hp": 40, "zone": 3, "initiative": 18, "hidden": True}.items() <= fight["Barge"].items()
    assert fight["Rat 1"]["square"] == "K3" != fight["Rat 2"]["square"]


def test_out_stays_listed_and_can_be_taken_back(battle):
    fight = battle("Pia", "out hulk fled; remove dee")
    assert (fight.hulk["reason"], "Dee" in fight.report["combatants"]) == ("fled", False)
    assert "Hulk" not in fight.report["order"]
    fight.do("set hulk out off; next")
    assert fight.active == "Hulk"


def test_a_note_is_kept_as_typed(battle):
    assert battle().do('note Pia: "Run!" anyway!') == 'Note: Pia: "Run!" anyway!'


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("add 501 Rat", "500"),
        ("add 499 Rat", "500"),
        ("set us zone 1001", "1,000"),
        ("roll 1001d6", "1,000"),
        ("roll 1d1001", "1,000"),
        ("damage us 1000001", "1,000,000"),
        ("use strike 1000001", "1,000,000"),
        ("add " + "x" * 81, "80"),
        ("note " + "x" * 2000, "2,000"),
    ],
    ids=range(9),
)
def test_a_limit_is_named(battle, line, limit):
    assert limit in battle("Gus").refusal(line)


def test_a_deck_has_a_limit(battle):
    with pytest.raises(FileProblem, match="200x200"):
        battle(ship={"deck": "." * 201})
