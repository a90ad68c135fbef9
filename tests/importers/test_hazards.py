"""A hazard's ways to be disabled, its routine and its place."""

import re

import pytest

from tests.importers.playing import fight_with
from tests.importers.reading import flags_of, only, picked

STRIKES = "Ranged dart +14 (range increment 30 feet), Damage 2d6 piercing"


def hazard(
    disable="DC 20 Crafting to jam it", routine="(1 action) It makes a dart Strike.", more=""
):
    return only(
        f"Trap Hazard 4\nStealth +10\nDisable {disable}\nRoutine {routine}\n{STRIKES}\n{more}"
    )


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        (
            "Thievery DC 21 (trained) to pick it or Arcana DC 23 to drain it",
            "thievery 21, arcana 23",
        ),
        (
            "DC 19 Life Science Lore (trained), Nature, or a Will save to calm it",
            "life science lore 19, nature 19",
        ),
        ("DC 19 Crafting to cut it or Thievery to pick it", "crafting 19, thievery 19"),
        ("DC 19 Athletics or Strike (AC 20) to break its nature", "athletics 19"),
        ("DC 19 Arcana, or dispel magic (2nd rank; counteract DC 18)", "arcana 19"),
    ],
)
def test_skills_and_their_dcs(text, ways):
    fields = hazard(text).fields
    assert ", ".join(f"{way['skill']} {way['dc']}" for way in fields["disable"]) == ways
    assert "ac" not in fields


@pytest.mark.parametrize(
    ("text", "usual", "each"),
    [
        ("DC 20 Crafting or DC 21 Arcana to stop it; three successes are needed", 3, [None, None]),
        ("DC 20 Crafting to hack it (two successes in this way); DC 21 Arcana", None, [2, None]),
        ("Crafting DC 20 twice on the pole, or Arcana DC 21 once", None, [2, None]),
        ("DC 20 Crafting. Each success removes one action from its routine", 3, [None]),
        ("DC 20 Crafting to jam it (two successes are needed), or DC 21 Arcana", None, [2, None]),
        ("DC 20 Crafting or DC 21 Arcana. Arcana takes two successes", None, [None, 2]),
        ("Three DC 20 Crafting checks to jam it, or one DC 21 Arcana check", None, [3, None]),
        ("DC 20 Crafting to plug each of the four vents, or DC 21 Arcana", None, [4, None]),
        ("DC 20 Crafting to plug a vent; all four vents must be disabled", 4, [None]),
        ("DC 20 Crafting to plug a vent. Two of the four vents must be plugged", 2, [None]),
        ("DC 20 Crafting to plug all four vents", None, [None]),
    ],
)
def test_successes(text, usual, each):
    fields = hazard(text, "(3 actions) It makes a dart Strike.").fields
    assert fields.get("successes") == usual
    assert [way.get("successes") for way in fields["disable"]] == each


@pytest.mark.parametrize(
    "text",
    [
        "DC 20 Crafting to jam it; DC 22 Athletics pries the hatch open",
        "DC 22 Athletics to lift the lid, followed by DC 20 Crafting to jam it",
        "DC 20 Crafting to jam it. A snared creature can Escape with a DC 22 Athletics check",
    ],
)
def test_a_check_that_does_something_else_is_left_to_the_gm(text):
    entry = hazard(text)
    assert entry.fields["disable"] == [{"skill": "crafting", "dc": 20}]
    assert "DC 22 Athletics" in flags_of(entry)


def test_one_way_may_only_avoid_it():
    entry = hazard("DC 20 Piloting to swerve (this doesn't disable it), or DC 21 Arcana to end it")
    assert [way.get("avoids") for way in entry.fields["disable"]] == [True, None]


@pytest.mark.parametrize(("skill", "out"), [("crafting", False), ("piloting", True)])
def test_one_way_may_take_more_successes(skill, out):
    entry = hazard("DC 20 Crafting (two successes in this way); DC 20 Piloting")
    fight = fight_with(entry, at="pilot", hidden=False)
    fight.do(f"init vex 99; next; use disable trap skill {skill} 22")
    assert bool(fight["Trap"]["out"]) is out


@pytest.mark.parametrize(
    ("routine", "steps"),
    [
        ("(3 actions) It makes a Strike against up to three creatures.", ["Routine Strike"]),
        ("(2 actions) It uses each action to deal 1d6 fire damage.", ["Routine Effect"] * 2),
        ("(2 actions) It uses each action to fire a dart.", ["dart"] * 2),
        ("(3 actions) It Spins, then makes two dart Strikes.", ["Spin", "dart", "dart"]),
        ("(2 actions) It Spins. Then it fires a dart.", ["Spin", "dart"]),
        ("(3 actions) It Spins; its other actions fire darts.", ["Spin", "dart", "dart"]),
        ("(2 actions) It moves 10 feet toward a foe and fires a dart.", ["Routine Move", "dart"]),
        ("(2 actions) It uses each action to swing at a creature.", ["dart"] * 2),
        ("(2 actions) It uses each action to fire at a different creature.", ["Routine Strike"]),
        ("(2 actions) It loses 1 action if hit. It fires a dart with each action.", ["dart"] * 2),
        ("(2 actions) Each nozzle uses 1 action to fire a dart.", ["dart"] * 2),
        ("(2 actions) It Spins unless it is wet, then fires a dart.", ["Spin", "dart"]),
        ("(3 actions) It uses 2 actions to fire darts, then Spins.", ["dart", "dart", "Spin"]),
        ("(2 actions) Each horn uses 1 action to deal 1d6 sonic damage.", ["Routine Effect"] * 2),
        (
            "(3 actions) It uses its first action to deal 1d6 fire damage to each creature within "
            "10 feet, and each remaining action to make a dart Strike.",
            ["Routine Effect", "dart", "dart"],
        ),
        (
            "(3 actions) It Spins. It deals 1d6 fire damage and makes a dart Strike.",
            ["Spin", "Routine Effect", "dart"],
        ),
        ("(3 actions) It Spins once and makes two dart Strikes.", ["Spin", "dart", "dart"]),
        ("(1 action) It Spins. If it can't, it fires a dart.", ["Spin"]),
    ],
)
def test_a_routines_steps(routine, steps):
    assert hazard(routine=routine, more="Spin [one-action] It turns.").fields["routine"] == steps


def test_a_routine_with_an_effect_of_its_own():
    routine = "(1 action) Creatures within 20 feet take 2d8 fire damage (DC 21 basic Reflex save)."
    fields = hazard(routine=routine).fields
    assert fields["routine"] == ["Routine Effect"]
    assert picked(fields["actions"][0], "damage dc area") == ["2d8 fire", 21, "emanation 20"]


def test_a_hazard_may_take_no_multiple_attack_penalty():
    def second_total(words):
        fight = fight_with(hazard(routine=f"(2 actions) It makes two dart Strikes. {words}"))
        return int(re.findall(r"(\d+) vs AC", fight.do("init trap 99; next; use routine nima"))[1])

    assert second_total("It takes no multiple attack penalty.") == second_total("") + 5


def test_it_sleeps_until_the_gm_uses_a_reaction_whose_trigger_the_app_cannot_see():
    entry = hazard(more="Stir [reaction] Trigger A bell rings; Effect The trap rolls initiative.")
    fight = fight_with(entry)
    assert "Trap: initiative" not in fight.do("next")
    assert "Trap: initiative" in fight.do("trap: use stir")


def test_a_choice_of_strikes_is_flagged():
    entry = hazard(routine="(1 action) It Strikes.", more="Melee saw +14, Damage 2d6 slashing")
    assert "any of its Strikes" in flags_of(entry)


@pytest.mark.parametrize(
    ("routine", "flag"),
    [
        ("(2 actions) It harries whoever is near.", "makes none of its Strikes"),
        ("(2 actions) It fires a dart with each action. It loses 1 action if hit.", "can lose"),
        (
            "(3 actions) Its first action fires a dart, its second action moves it, and its third "
            "action fires again.",
            "has 3 actions",
        ),
        (
            "(1 action) It fires a dart. If it is wet, it instead deals 2d6 fire damage.",
            "in place of another",
        ),
        ("(1 action) It fires a dart with a -2 penalty.", "only in the notes"),
        ("(1 action) It drags each creature 5 feet. It fires a dart.", "drags each creature"),
        ("(2 actions) It uses 1 action to dim the lamps. It fires a dart.", "dim the lamps"),
        ("(1 action) Every other round, it fires a dart.", "the same way every round"),
        ("(3 actions) It fires a dart.", "has 3 actions, and what is played takes 1"),
    ],
)
def test_a_routine_that_is_not_all_played_is_flagged(routine, flag):
    assert flag in flags_of(hazard(routine=routine))
