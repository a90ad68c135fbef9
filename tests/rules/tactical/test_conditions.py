"""What one condition brings with it."""

import pytest

from tests.rules.tactical.fights import BRUTE

SLEEP = {"name": "Sleep", "target": "foe", "range": 30, "effect": {"condition": "unconscious"}}
DOOM = SLEEP | {"name": "Doom", "effect": {"condition": "doomed", "value": 4}}
STEADY = {"name": "Steady", "target": "ally", "range": 30, "effect": {"clear": "dying"}}


@pytest.fixture
def fight(battle):
    return battle("Pia", crew={"Pia": {"actions": [SLEEP, DOOM, STEADY]}}, creatures=[BRUTE])


@pytest.mark.parametrize(
    "script",
    [
        "cond brute unconscious; clear brute unconscious",
        "use sleep brute; heal brute 1",
        "cond brute dying 1; clear brute dying",
        "damage brute 30 nonlethal; heal brute 1",
    ],
)
def test_whoever_was_unconscious_wakes_prone(fight, script):
    fight.do(script)
    assert "prone" in fight["Brute"]["conditions"]
    assert "unconscious" not in fight["Brute"]["conditions"]


def test_someone_who_starts_at_zero_wakes_prone(battle):
    assert "prone" in battle("Hulk", "heal pia 1", crew={"Pia": {"hp_now": 0}})["Pia"]["conditions"]


@pytest.mark.parametrize(("amount", "asleep"), [(3, False), (0, True)])
def test_damage_wakes_a_creature_that_has_hit_points_left(fight, amount, asleep):
    fight.do(f"cond brute unconscious; damage brute {amount}")
    assert ("unconscious" in fight["Brute"]["conditions"]) == asleep


def test_a_hit_does_not_wake_the_one_that_it_puts_to_sleep(battle):
    riders = [{"condition": "unconscious"}, {"damage": "1 poison"}]
    dart = {"name": "Dart", "attack": 9, "damage": "1 piercing", "success": riders}
    fight = battle("Pia", "use dart brute s", crew={"Pia": {"strikes": [dart]}}, creatures=[BRUTE])
    assert "unconscious" in fight["Brute"]["conditions"]


@pytest.mark.parametrize(
    ("script", "out"),
    [
        ("cond brute doomed 3", False),
        ("cond brute doomed 4", True),
        ("use doom brute", True),
        ("cond brute dying 2; cond brute doomed 2", True),
        ("cond brute doomed 4; set brute hp 5", False),
    ],
)
def test_doomed_kills_when_it_meets_the_dying_value(fight, script, out):
    fight.do(script)
    assert fight["Brute"]["out"] == out


def test_an_action_that_ends_dying_leaves_a_wound(fight):
    fight.do("damage eno 40; use steady eno")
    assert fight["Eno"]["conditions"]["wounded"] == 1


@pytest.mark.parametrize("held", ["grabbed", "immobilized"])
@pytest.mark.parametrize(
    ("script", "line"),
    [("cond pia prone", "use stand"), ("", "move B4"), ("damage us 200", "use escape-pod")],
)
def test_the_immobilized_take_no_move_action(fight, held, script, line):
    fight.do(f"{script}; cond pia {held}")
    assert "immobilized" in fight.refusal(line)


def test_an_immobilized_ship_does_not_approach(battle):
    lunge = {"name": "Lunge", "target": "foe", "effect": {"approach": 3}}
    fight = battle("Hulk", "cond hulk immobilized; use lunge us", hulk={"actions": [lunge]})
    assert fight.hulk["zone"] == 6


def test_a_compromised_ship_is_inoperable(battle):
    fight = battle("Hulk", "damage us 200")
    assert fight.us["ac"] == 21 - 4 - 2
    assert fight.us["conditions"]["compromised"] == 1


def test_a_destroyed_ship_is_repaired_only_at_a_port(battle):
    fight = battle(None, "damage us 200", ship={"wrecked": 9})
    assert "only at a port" in fight.refusal("eno: use emergency-repairs s 9")
    fight.do("eno: use emergency-repairs where port f")
    assert fight.us["out"]
    fight.do("eno: use emergency-repairs where port s 9")
    assert (fight.us["hp"], fight.us["out"]) == (9, False)
    assert fight.us["conditions"].keys().isdisjoint({"compromised", "wrecked", "no air"})
