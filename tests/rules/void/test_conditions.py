"""What each condition does to attacks, checks, saves and movement, by the 5e rules."""

import pytest

from tests.rules.void.rounds import next_round, until

IMP = '[[creatures]]\nname = "Imp"\nside = "enemy"\nat = "{at}"\nhp = 30\nac = 12\ninit = 1\n'
ARCHER = """
[[crew]]
name = "Di"
at = "c3"
hp = 20
attack = 4
init = 30
weapons = [
  { name = "Bow", damage = "1d8", range = [80, 320] },
  { name = "Dagger", damage = "1d4", range = [20, 60], melee = true },
  { name = "Glaive", damage = "1d10", range = 10 },
]
"""
ENCOUNTER = """
rules = "void"
[ship]
name = "Lark"
stations = ["helm"]
deck = '''
##########
#H.......#
#........#
##########
'''
"""


def roll_mode(log):
    return next((word for word in ("adv", "dis") if f"({word})" in log), None)


@pytest.mark.parametrize(
    ("script", "ability", "expected"),
    [
        ("cond bo dodging", "dex", "adv"),
        ("cond bo dodging", "con", None),
        ("cond bo restrained", "dex", "dis"),
        ("cond bo restrained", "con", None),
        ("cond bo dodging; cond bo restrained", "dex", "dis"),
        ("cond bo dodging; cond bo grappled", "dex", None),
        ("cond bo dodging; cond bo incapacitated", "dex", None),
        ("cond bo dodging; break life-support", "dex", None),
        ("cond bo poisoned", "con", None),
    ],
)
def test_saves(turn, script, ability, expected):
    assert roll_mode(turn(script).do(f"damage bo 8 fire save {ability} 11 roll")) == expected


@pytest.mark.parametrize("condition", ["poisoned", "frightened"])
def test_ability_checks_have_disadvantage(turn, condition):
    fight = turn(f"break helm; cond ana {condition}")
    assert "16% success" in fight.actions()["Reactivate"].detail  # 13 or more, twice.
    assert roll_mode(fight.do("use reactivate n15")) == "dis"


def test_a_ship_that_cannot_move_cannot_evade(turn):
    fight = turn("break engines")
    assert "cannot move" in fight.refusal("use evade")
    assert not fight.actions()["Evade"].usable
    fight.do("use fly")  # The engines may be back by the next phase.


def test_nor_can_an_untracked_crew(turn):
    fight = turn("break reaver engines")
    until(fight, "Reaver")
    assert "cannot move" in fight.refusal("use evade")


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("cond reaver evading", "dis"),
        ("cond reaver evading; break reaver engines", "adv"),
        ("cond reaver grappled", "adv"),
        ("cond bo poisoned", "dis"),
        ("cond bo prone", "dis"),
        ("cond bo invisible", None),
        ("cond reaver invisible vs lark", "dis"),
        ("cond reaver invisible vs enemies", None),
    ],
)
def test_a_bays_attack(turn, script, expected):
    assert roll_mode(turn(f"next; {script}").do("use fire n2")) == expected


def test_a_bonus_on_the_gunner_counts(turn):
    assert "9 vs AC 14" in turn('next; cond bo "Bless" attack +2').do("use fire n2")


@pytest.mark.parametrize(("against", "ac"), [("lark", 16), ("enemies", 14)])
def test_cover_from_one_side_only(turn, against, ac):
    assert f"AC {ac}" in turn(f"next; cond reaver half-cover vs {against}").do("use fire n2")


def test_a_bonus_to_saves_against_one_ship(turn):
    fight = turn('next; next; cond reaver "Decoy" saves +5 vs lark', missile="heat-seeker")
    assert "17 vs DC 17: success" in fight.do("use fire n11")


def test_the_odds_of_a_save_that_fails_by_itself(turn):
    fight = turn("next; next; break reaver engines", missile="heat-seeker")
    assert "100% fail" in fight.actions()["Fire Heat Seeker"].detail


@pytest.mark.parametrize(
    ("at", "script", "weapon", "expected"),
    [
        ("d3", "", "bow", "dis"),
        ("e3", "", "bow", None),
        ("d3", "", "dagger", None),
        ("e3", "add Rat at b3 side enemy", "dagger", "dis"),
        ("e3", "add Rat at b3 side enemy", "glaive", None),
        ("e3", "add Rat at b3 side enemy; cond rat incapacitated", "bow", None),
        ("e3", "add Rat at b3 side enemy; cond rat blinded", "bow", None),
        ("e3", "cond imp dodging", "bow", "dis"),
        ("e3", "cond imp dodging; cond di invisible", "bow", "adv"),
    ],
)
def test_a_creatures_attack(play, at, script, weapon, expected):
    fight = play(ENCOUNTER + ARCHER + IMP.format(at=at), f"next; {script}")
    assert roll_mode(fight.do(f"use attack {weapon} imp n2")) == expected


def test_the_unconscious_fall_prone_and_wake_so(turn):
    assert turn("cond bo unconscious; clear bo unconscious")["Bo"]["conditions"] == {"prone": True}


def test_a_grapple_stops_a_drift(turn):
    fight = turn("break life-support; set ana at p4; push west 10; cond ana grappled")
    next_round(fight)
    assert (fight.report["active"], fight["Ana"]["square"]) == ("Ana", "N4")


def test_a_death_save_is_a_saving_throw(turn):
    fight = turn('damage bo 20; cond bo "Bless" saves +2; next n8')
    assert fight["Bo"]["death_saves"] == {"successes": 1, "failures": 0}


@pytest.mark.parametrize(
    ("script", "hp"),
    [
        ("set bo resistances fire; damage bo 3 fire 3 fire", 17),
        ("damage bo 5 fire 5 cold save dex 10 15", 15),
        ("damage bo half 5 fire 5 cold", 15),
        ("damage bo 30 fire 10 cold", None),
    ],
)
def test_a_hit_of_several_parts_is_one_hit(turn, script, hp):
    bo = turn(script)["Bo"]
    assert bo["out"] if hp is None else bo["hp"] == hp


def test_scenery_is_not_called_immobile(before):
    fight = before(more='[[objects]]\nname = "Rock"\nsquare = "A1"')
    rock = fight.players["combatants"]["Rock"]
    assert (rock["looks"], rock["conditions"]) == ("detected", {})


@pytest.mark.parametrize("line", ["init ana roll", "ships lark roll"])
def test_initiative_is_an_ability_check(before, line):
    assert len(before("cond ana poisoned").ask(line).throws) == 2
    assert len(before("cond bo poisoned").ask(line).throws) == 1
