"""A player sees their own roll at once, and what each of their choices would do."""

import re

import pytest

from tests.session.proposals.table import Table

TIKK_TO_ACT = "reveal dread\ninit vex 14 nima 13 tikk 22 oruk 9 dread 5\nnext"


def test_initiative_is_told_while_others_have_yet_to_roll():
    gm = Table.at("cinder-rock", "reveal dread")
    gm.enter("init")
    gm.answer("Tikk", "n3")
    gm.answer("Nima", "16")
    gm.answer("Oruk", "roll")
    assert gm.rolls["Tikk"][0].endswith(f": die 3, total {3 + 11}")
    assert gm.rolls["Nima"][0].endswith(": 16")
    assert "Vex" not in gm.rolls

    gm.answer("Vex", "roll")
    gm.enter("21")
    for name, modifier in (("Vex", 13), ("Oruk", 8)):
        (told,) = gm.rolls[name]
        face = gm[name]["initiative"] - modifier
        assert told.endswith(f": die {face}, total {face + modifier}")


@pytest.mark.parametrize("setting", ["ask", "direct"])
def test_damage_that_the_app_rolls_is_told(setting):
    gm = Table.at("cinder-rock", f"{TIKK_TO_ACT}\nset table players {setting}")
    before = gm["Dreadwing"]["sp"]
    gm.propose("Tikk", "Cosmic Cannon", "contact-1", die=15)
    if setting == "ask":
        gm.accept()
    gm.answer("Tikk", "roll")
    (told,) = gm.rolls["Tikk"]
    assert told.endswith(f" rolls {before - gm['Dreadwing']['sp']}")
    assert "Dreadwing" not in told and list(gm.rolls) == ["Tikk"]


@pytest.mark.parametrize("setting", ["ask", "direct"])
def test_the_die_of_a_move_is_told_once(setting):
    gm = Table.at("cinder-rock", f"{TIKK_TO_ACT}\nset table players {setting}")
    gm.propose("Tikk", "Cosmic Cannon", "contact-1", die="roll")
    gm.accept()
    (told,) = gm.rolls["Tikk"]
    assert re.search(r"Cosmic Cannon.*: die \d+, total \d+$", told)


def test_a_secret_check_is_not_told():
    gm = Table.at("cinder-rock", "init vex 22 nima 13 tikk 12 oruk 9 dread 5\nnext")
    gm.propose("Vex", "Seek", die="roll")
    gm.accept()
    assert "Seek" in gm.last and gm.rolls == {}


def test_each_critical_effect_says_what_it_does():
    gm = Table.at("lantern-duel")
    gm.enter("critical reaver")
    question = gm.asked("Bruna")
    notes = dict(zip(question.choices, question.notes, strict=True))
    assert notes["Hinder"].startswith("Half speed") and all(notes.values())
