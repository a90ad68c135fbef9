"""Routines, hazards, complications, and what happens to ships as rounds go by."""

import pytest

TO_WARDEN = "next; next; next"
A_ROUND = "next; next; next; next; next"
JAMMER = """
[[hazards]]
name = "Jammer"
init = 30

[[hazards.actions]]
name = "Static"
effect = { complication = "Ghosts", bonus = { computers = -2 }, flat_check = 5 }
target = "foe"
"""
CLEARING = (
    '[[crew]]\nname = "Vex"',
    '[[ship.actions]]\nname = "Purge"\ncheck = "computers"\ndc = 15\n'
    'success = { clear = "complication" }\n[[crew]]\nname = "Vex"',
)


def test_a_routine_is_a_check_against_the_ships_dc_and_then_a_strike(scene):
    fight = scene(TO_WARDEN)
    # Reflex +6 gives DC 16. Off-guard brings AC 15 down to 13, which a 4 and +9 meets.
    log = fight.do("routine 16 n4 8")
    assert "16 vs Reflex DC 16: success" in log
    assert "13 vs AC 13: hit" in log
    assert (fight["Lark"]["hp"], fight["Lark"]["sp"]) == (23, 0)
    assert "no actions left" in fight.refusal("routine")
    fight.do(A_ROUND)
    assert fight["Lark"]["ac"] == 15


def test_a_routine_waits_for_its_turn_and_is_one_step(scene):
    fight = scene()
    assert "not Warden's turn" in fight.refusal("warden: routine")
    assert "no routine" in fight.refusal("routine")
    before = fight.session.fight
    fight.do("warden: routine s s 9!; undo")
    assert fight.session.fight == before


def test_later_strikes_take_the_multiple_attack_penalty(scene):
    thrice = ("initiative = 7", 'routine = ["beam", "beam", "beam"]')
    log = scene(TO_WARDEN, "", thrice).do("routine n5 n5 n5")
    assert all(f"Lark {total} vs" in log for total in (14, 9, 4))


def test_with_the_app_rolling_a_routine_asks_only_for_the_partys_saves(scene):
    fight = scene(f"set table rolls app; {TO_WARDEN}")
    assert fight.ask("routine").fight
    fight.do("next")
    assert fight.ask("routine").question.prompt.startswith("Lark, Reflex +6")


@pytest.mark.parametrize(("save", "taken"), [(25, 0), (15, 2), (14, 5), (5, 10)])
def test_a_hazard_hits_every_ship_with_one_roll_and_a_basic_save(scene, save, taken):
    fight = scene(f"{TO_WARDEN}; next; routine {save} f 5")
    assert fight["Lark"]["hp"] + fight["Lark"]["sp"] == 31 - taken
    assert (fight["Warden"]["hp"], fight["Warden"]["sp"]) == (50, 0)


def test_a_skipped_routine_is_lost_once(scene):
    fight = scene(f"use dodge s; {TO_WARDEN}")
    assert "Gravel skips its routine" in fight.do("next")
    assert fight.refusal("routine")
    fight.do(f"{A_ROUND}; routine cs cs")


def test_a_critical_failure_can_hurt_the_ship(scene):
    assert scene("use dodge cf 4")["Lark"]["sp"] == 1


def test_shields_come_back_each_round_up_to_their_maximum(scene):
    fight = scene(f"damage us 6; {A_ROUND}")
    assert (fight["Lark"]["hp"], fight["Lark"]["sp"]) == (25, 3)
    fight.do(A_ROUND)
    assert fight["Lark"]["sp"] == 5


@pytest.mark.parametrize(
    ("action", "roll", "burns"),
    [
        ("use dodge f", 14, True),
        ("use dodge f", 15, False),
        ("use mend f", 10, False),
        ("use mend f", 9, True),
    ],
)
def test_persistent_damage_comes_as_a_round_ends_and_an_engineer_helps(scene, action, roll, burns):
    fight = scene(f"cond us persistent 1d6 fire; {action}; {TO_WARDEN}; next")
    assert fight["Lark"]["sp"] == 5
    fight.do(f"next 6 {roll}")
    assert fight["Lark"]["hp"] == 25
    assert ("persistent" in fight["Lark"]["conditions"]) == burns


def test_a_threats_persistent_damage_also_waits_for_the_rounds_end(scene):
    fight = scene(f"cond warden persistent 7 fire; {TO_WARDEN}; next")
    assert fight["Warden"]["hp"] == 50
    fight.do("next 3")
    assert fight["Warden"]["hp"] == 48


def test_a_critical_repair_ends_persistent_damage(scene):
    assert not scene("cond us persistent 1d6 fire; use mend cs 2")["Lark"]["conditions"]


def test_a_disabled_ship_can_only_be_repaired(scene):
    fight = scene(f"damage us 31; {A_ROUND}")
    assert (fight["Lark"]["reason"], fight["Lark"]["sp"]) == ("disabled", 0)
    assert "Lark is disabled" in fight.refusal("use rockets f")
    fight.do("use mend s 4; next; use rockets f")
    assert (fight["Lark"]["hp"], fight["Lark"]["out"]) == (4, False)


def test_a_complication_hampers_the_crew_until_it_is_cleared(scene):
    fight = scene("", JAMMER, CLEARING)
    assert "Purge" not in fight.actions("vex")
    fight.do("routine; next")
    assert "flat check 4 vs DC 5: miss" in fight.do("use rockets 4")
    fight.do("next; use rockets 5 18 6; next")
    assert fight["Warden"]["hp"] == 49
    assert "Computers 15 vs DC 15" in fight.do("use purge n10")
    assert not fight["Lark"]["conditions"]


def test_frightened_lowers_a_threats_checks_and_dcs_and_then_fades(scene):
    fight = scene(f"cond warden frightened 1; cond gravel frightened 2; {TO_WARDEN}")
    assert "Piloting 16 vs" in fight.do("routine n10 f")
    assert "vs DC 13" in fight.do("next; routine 30 30")
    assert not fight["Warden"]["conditions"]


def test_a_threat_has_a_counter_of_its_own_that_the_players_do_not_see(scene):
    more = """
[[hazards]]
name = "Star"
init = 30
actions = [{ name = "Swell", effect = { tick = "Collapse" } }]

[[clocks]]
name = "Collapse"
size = 8
hidden = true
"""
    fight = scene("routine", more)
    assert fight.report["clocks"]["Collapse"] == 1
    assert "Collapse" not in repr(fight.players)


def test_a_threat_can_go_for_a_ship_that_the_party_protects(scene):
    barge = '[[enemies]]\nname = "Barge"\nside = "party"\nhp = 20\nac = 10\n'
    fight = scene(TO_WARDEN, barge, ("initiative = 7", 'aims_at = "Barge"'))
    assert "Barge" not in fight.report["order"]
    fight.do("routine f s 6")
    assert fight.players["combatants"]["Barge"]["hp"] == 14


def test_the_players_get_a_word_for_a_threats_health_and_none_of_its_numbers(scene):
    fight = scene("use rockets 30 20")
    assert fight.players["combatants"]["Warden"].keys().isdisjoint({"hp", "sp", "ac"})
    assert fight.players["combatants"]["Warden"]["looks"] == "damaged"
    assert "AC" not in " ".join(fight.players["log"])
