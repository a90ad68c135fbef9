"""Imported abilities that reach more, or less, than their first reading suggests."""

import pytest

from tacship.importers.summary import describe
from tacship.rules.tactical.setup.typed_abilities import typed_ability
from tests.importers.playing import fight_with, play_suggested_turns
from tests.importers.reading import flags_of, named, only, picked

TUG = """Rust Tug Starship 4
Perception +9; Sensor Range 9 zones
AC 17; Fort +9, Ref +6, Will +4
HP 300
Speed 3 zones
Ranged [one-action] rivet gun +10 (range increment 4 zones), Damage 1d4 piercing
"""
SQUALL = """Ion Squall Hazard 4
Complex Environmental Starship
Stealth +12
Surge [reaction] Trigger A starship enters the squall's zone; Effect The squall rolls initiative.
Routine (1 action) The squall moves 1 zone toward the nearest starship, then deals 2d8
electricity damage to each starship within 1 zone (DC 21 basic Reflex save).
"""


@pytest.mark.parametrize(("roll", "is_offered"), [(17, False), (27, True)])
def test_a_reaction_to_a_critical_hit(roll, is_offered):
    spite = (
        "Spite [reaction] Trigger The mite is critically hit by a Strike; Effect The attacker"
        " takes 2d6 piercing damage (DC 21 basic Reflex save)."
    )
    fight = fight_with(only(f"Mite Creature 4\nAC 17\nHP 90\n{spite}\nSpeed 20 feet"))
    fight.do("init nima 99; next")
    question = fight.ask(f"use gun mite {roll} 3").question
    assert bool(question and "Spite" in question.prompt) == is_offered


def test_all_creatures_on_the_ship():
    entry = only(
        "Bad Wiring Hazard 4\nStealth DC 20\nArc [reaction] Trigger The encounter begins;"
        " Effect All creatures on the ship take 2d8+5 electricity damage with a DC 21 basic"
        " Reflex save."
    )
    fight = fight_with(entry)
    fight.do("init vex 99; next; wiring: use arc")
    assert fight["Vex"]["hp"] < 900
    assert fight["Nima"]["hp"] < 900


def test_a_routine_that_moves_and_then_harms():
    entry = only(SQUALL)
    assert entry.fields["routine"] == ["Routine Move", "Routine Effect"]
    effect = named(entry.fields["actions"])["Routine Effect"]
    assert picked(effect, "area damage dc") == ["emanation 1", "2d8 electricity", 21]
    fight = fight_with(entry, dormant=False, hidden=False, zone=3)
    assert "Reflex" in fight.do("init squall 99; next; use routine")


def test_an_opening_reaction_is_not_said_to_be_daily():
    assert "once, and then it takes turns" in "".join(describe(only(SQUALL)))


def test_what_needs_something_deployed_is_flagged_and_not_suggested():
    entry = only(
        f"{TUG}Deploy Drone [one-action] The tug deploys a drone in its zone.\n"
        "Drone Volley [one-action] Each drone within sensor range targets a starship in the"
        " drone's zone. The targets take 6d6 fire damage with a DC 21 basic Reflex save."
    )
    assert "needs a drone from Deploy Drone" in flags_of(entry)
    picks = str(play_suggested_turns(entry)).lower()
    assert "rivet" in picks
    assert "volley" not in picks


@pytest.mark.parametrize(("penalty", "is_told"), [("-1", True), ("-1 status penalty", False)])
def test_a_penalty_is_not_given_a_type_silently(penalty, is_told):
    line = f"Rust: DC 20 Reflex, failure: {penalty} to AC for 1 round"
    typed = typed_ability(line, {"name": "Tug"}, "enemies", {})
    assert any("no type is given" in each for each in typed.warnings) == is_told
