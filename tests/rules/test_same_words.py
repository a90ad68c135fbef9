"""The same job has the same words under every rule set."""

import pytest

from tacship import rules

pytestmark = pytest.mark.parametrize("name", rules.NAMES)

#: For each rule set: the PC's keys, and an action of hers that is aimed at a ship.
VEX = {
    "tactical": ('at = "gunnery"\ninit = 20', "strike"),
    "void": ('at = "energy-bay"\ninit = 20', "fire"),
    "narrative": ('role = "gunner"', "fire-at-will"),
    "cinematic": ("init = 20", "guns"),
}
RATING = {
    "tactical": "level = 3",
    "cinematic": "level = 3",
    "void": 'size = "small"',
    "narrative": "tier = 3",
}


@pytest.fixture
def fight(play, name):
    """It is Vex's moment to act, against Raider 1, 2 and 3."""
    initiative = "" if name == "narrative" else "init = 1"
    frame = 'frame = "explorer"' if name == "tactical" else ""
    scenario = play(
        f'rules = "{name}"\n[ship]\nname = "Lark"\n{RATING[name]}\n{frame}\n'
        f'[[crew]]\nname = "Vex"\n{VEX[name][0]}\n'
        f'[[enemies]]\nname = "Raider"\ncount = 3\n{RATING[name]}\n{initiative}\n'
    )
    while name != "narrative" and scenario.report["active"] != "Vex":
        scenario.do("next")
    return scenario


def test_an_improvised_action_is_logged_and_spent(fight, name):
    assert "Say a Prayer" in fight.do('use "Say a Prayer"')
    key, left = {"narrative": ("actions", 0), "void": ("action", False)}.get(name, ("actions", 2))
    assert fight["Vex"][key] == left
    if not left:
        fight.refusal('vex: use "Say Another"')


@pytest.mark.parametrize(("typed", "shown"), [("stunned", "stunned"), ('"Shaken"', "Shaken")])
def test_a_condition_takes_a_value(fight, typed, shown):
    assert f"{shown} 2" in fight.do(f"cond raider 1 {typed} 2")
    assert fight["Raider 1"]["conditions"][shown] == 2
    assert f"{shown} 2" in repr(fight.session.view("raider-1"))
    fight.do(f"cond raider 1 {typed} 1")
    assert fight["Raider 1"]["conditions"][shown] == 1
    assert "no sign" in fight.refusal(f"cond raider 1 {typed} +1")
    fight.do(f"clear raider 1 {typed}")
    assert shown not in fight["Raider 1"]["conditions"]


def test_a_roll_does_not_use_up_a_conditions_value(fight, name):
    statistic = "checks" if name == "narrative" else "attack"
    fight.do(f'cond vex "Shaken" 2 {statistic} -1')
    fight.do(f"use {VEX[name][1]} raider 1 {'ranged f' if name == 'narrative' else 'f'}!")
    assert fight["Vex"]["conditions"]["Shaken"] == 2
    assert fight.players["combatants"]["Vex"]["conditions"]["Shaken"] == 2


def test_a_fight_ends_in_the_gms_own_words(fight, name):
    assert "A truce is struck" in fight.do('end "A truce is struck"')
    assert fight.report["outcome"] == "A truce is struck"
    assert not fight["Raider 1"]["out"]
    assert "already ended" in fight.refusal('end "Again"')
    if name == "tactical":
        # Three foes of the party's level are overcome, at 40 XP each.
        assert fight.report["xp"] == 120


def test_own_words_do_not_turn_a_defeat_into_a_victory(fight):
    fight.do("out us destroyed")
    assert 'end defeated "All hands lost"' in fight.refusal('end "All hands lost"')
    assert "in quotes" in fight.refusal("end All hands lost")
    assert "All hands lost" in fight.do('end defeated "All hands lost"')
    assert fight.report["outcome"] == "defeated" and not fight.report["xp"]


def test_end_is_offered_once_no_one_of_the_party_is_left(fight, name):
    # The narrative rules are fought ship against ship.
    assert fight.ask("out us" if name == "narrative" else "out vex").owed.lines == ("end",)
    assert "No foes" not in fight.session.view().hint
    fight.do("end")
    assert fight.report["outcome"] == "defeated"


def test_next_with_no_round_to_go_on_to_is_nothing_to_undo(fight, name):
    fight.do("out raider 1, 2, 3 surrendered")
    step = fight.session.save.step
    fight.ask("next")
    assert fight.session.save.step == (step if name == "narrative" else step + 1)


def test_advantage_may_be_spelt_out(fight):
    assert "Roll 1d20, dis:" in fight.do("roll d20 disadvantage")


@pytest.mark.parametrize("listed", ["raider 1, 2", "Raider 1 and 2", "raider 1, 2, and 1"])
def test_out_takes_a_list_of_numbers(fight, listed):
    fight.do(f"out {listed} fled")
    reasons = [fight[f"Raider {number}"].get("reason") for number in (1, 2, 3)]
    assert reasons == ["fled", "fled", None]


def test_out_refuses_a_number_that_is_no_one(fight):
    assert "raider-7" in fight.refusal("out raider 1, 7 fled")


@pytest.mark.parametrize(
    "listed", ["raider 1, 2", "raider 1 and 2", "raider 1, 2 25", "raider 1, 7"]
)
def test_a_listed_number_is_never_the_roll(fight, name, listed):
    assert "target" in fight.refusal(f"use {VEX[name][1]} {listed}")


def test_a_file_may_switch_strides_off(play, name):
    if name == "cinematic":
        pytest.skip("No earlier release wrote that key for these rules")
    play(f'rules = "{name}"\n[table]\nstrides = false\n')
