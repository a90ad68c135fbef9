"""Imported creatures' auras, spines and worsening conditions, in a fight."""

import pytest

from tests.importers.playing import fight_with
from tests.importers.reading import only


def fight_beside(ability):
    """Nima, whose saves are +5, has the turn and stands beside a creature with this ability."""
    fight = fight_with(only(f"Mite Creature 4\nAC 17\nHP 90\nSpeed 20 feet\n{ability}"))
    fight.do("init nima 99; init mite 50; next")
    return fight


def test_an_aura_for_those_who_enter_it_or_end_their_turn_there():
    fight = fight_beside(
        "Sparks (aura) 5 feet. A creature that enters or ends its turn in the aura takes 3 fire"
        " damage."
    )
    assert fight["Nima"]["hp"] == 900
    fight.do("move nima J4; move nima G4")
    assert fight["Nima"]["hp"] == 897
    fight.do("next")
    assert fight["Nima"]["hp"] == 894


@pytest.mark.parametrize(("answer", "hp"), [("yes", 896), ("no", 900)])
def test_spines_answer_a_hit_that_the_gm_says_was_melee(answer, hp):
    fight = fight_beside("Spines A creature that hits the mite with a melee Strike takes 4 damage.")
    fight.do(f"use gun mite 20 1 react mite spines {answer}")
    assert fight["Nima"]["hp"] == hp


@pytest.mark.parametrize(("answer", "hp"), [("yes", 890), ("no", 895)])
def test_a_save_that_comes_out_a_degree_worse(answer, hp):
    fight = fight_beside(
        "Jolt [one-action] The target takes 10 electricity damage (DC 20 basic Reflex save). A wet"
        " creature uses the outcome one degree of success worse than the result of its roll."
    )
    fight.do(f"next; use jolt nima {answer} 21")
    assert fight["Nima"]["hp"] == hp


def test_a_condition_that_worsens_up_to_its_limit():
    fight = fight_beside(
        "Toll [one-action] The target must succeed at a DC 20 Will save or be enfeebled 1. If it"
        " is already enfeebled, the value increases by 1 (to a maximum of 2)."
    )
    assert "enfeebled 1" in fight.do("next; use toll nima 15")
    assert "enfeebled 2" in fight.do("use toll nima 15")
    assert "enfeebled 3" not in fight.do("use toll nima 15")


def test_a_check_that_another_creature_makes_against_it():
    fight = fight_beside("Loose Plate A creature can pry it off with a DC 20 Crafting check.")
    assert "pry it off" in fight.do("mite: use loose-plate nima 22")


def test_an_affliction_waits_out_its_onset():
    fight = fight_beside(
        "Melee [one-action] sting +10, Damage 1 piercing plus grey pox\nGrey Pox (disease) Saving"
        " Throw DC 20 Fortitude; Onset 1 hour; Stage 1 clumsy 1 (1 day); Stage 2 clumsy 2 (1 day)"
    )
    log = fight.do("next; use sting nima 20 1 15; use sting nima 20 1 15")
    assert "start stage 2" in log
    assert "clumsy" not in log
    assert "clumsy 2" in fight.do("use grey-pox nima")


def test_a_blast_that_comes_a_round_after_its_death():
    fight = fight_beside(
        "Fuse [reaction] Trigger The mite dies; Effect At the end of the next round, it explodes,"
        " dealing 2d6 fire damage in a 10-foot emanation (DC 20 basic Reflex save)."
    )
    assert "use fuse-later" in fight.do("damage mite 200")
    fight.do("mite: use fuse-later 15 8")
    assert fight["Nima"]["hp"] == 892


def test_an_aura_for_allies_passes_over_foes():
    balm = "Balm (aura) 30 feet. An ally that starts its turn in the aura regains 5 Hit Points."
    fight = fight_with(only(f"Mite Creature 4\nAC 17\nHP 90\nSpeed 20 feet\n{balm}"), count=2)
    fight.do("damage nima 10; damage mite-2 10; init nima 99; init mite-2 50; init mite-1 1")
    fight.do("next; next")
    assert (fight["Nima"]["hp"], fight["Mite 2"]["hp"]) == (890, 85)
