"""What a line leaves out is worked out from what is known, and never guessed."""

import pytest

ENCOUNTER = """
rules = "narrative"
crew = [
  { name = "Ada", role = "captain", skills = { bluff = 11 } },
  { name = "Cyl", role = "gunner" },
  { name = "Dex", role = "engineer" },
  { name = "Eno", role = "science officer", skills = { computers = 5 } },
]
ship = { name = "Heron", tier = 5, hp_now = 3, upgrades = ["nav-scram module"] }
enemies = [{ name = "Hag", tier = 5 }]
"""


@pytest.fixture
def fight(play):
    return play(ENCOUNTER, "tactic hag evasive-maneuvers")


def test_with_no_skill_on_file_a_script_must_name_one(fight):
    assert "skill" in fight.refusal("cyl: use fire-at-will hag 19")


@pytest.mark.parametrize(("skill", "successes"), [("ranged attack", 0), ("acro", 1)])
def test_the_app_asks_for_the_skill(fight, skill, successes):
    # Evasive Maneuvers puts a ranged attack at the Hard DC of 22. Acrobatics stays at 17.
    assert fight.ask("cyl: use fire-at-will hag 19", skill).fight
    assert fight["Hag"]["successes"] == successes


def test_the_reply_may_hold_the_roll_too(fight):
    fight.ask("cyl: use fire-at-will", "ranged 22")
    assert fight["Hag"]["successes"] == 1


def test_a_skill_on_file_is_used_until_it_is_barred(fight):
    assert "Bluff 17" in fight.do("ada: use taunt-enemy 17; next")
    assert "skill" in fight.refusal("ada: use taunt-enemy 17")


def test_a_bare_result_needs_no_skill_and_bars_none(fight):
    assert "Fire at Will: success" in fight.do("cyl: use fire-at-will s; next")
    assert fight["Cyl"]["barred"] == []


def test_nor_is_a_free_patchs_skill_guessed(fight):
    assert "Dex's skill" in fight.refusal("eno: use improve-countermeasures 20 resolve 18")


def test_nav_scram_lasts_no_longer_than_its_die(fight):
    assert "1d4 cannot be 5" in fight.refusal("ada: use taunt-enemy with nav-scram 17 5")


@pytest.mark.parametrize("line", ["score 1", "damage 1"])
def test_no_default_target_is_undetected(fight, line):
    fight.do("ada: use taunt-enemy 17; hide hag")
    fight.refusal(line)


def test_an_enemy_aims_at_the_ship_that_it_can_detect(play):
    ships = 'ships = [{ name = "Wren", tier = 5 }]'
    fight = play(
        ENCOUNTER + ships, "tactic open-fire heron f; next; hide heron; tactic open-fire s"
    )
    assert (fight["Heron"]["hp"], fight["Wren"]["hp"]) == (3, 4)
