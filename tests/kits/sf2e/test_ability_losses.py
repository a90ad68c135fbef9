"""What the rules cannot play of an ability is marked and flagged, and never just dropped."""

import pytest

from tacship.core import limits
from tacship.kits.sf2e.ability_text import read_ability
from tacship.rules.tactical.content.actions import Action
from tests.kits.sf2e.readings import BEAST, BURN, SHIP, TRAIT, TRAP


def flags(reading):
    Action.model_validate(reading.keys | {"name": "Rush"})
    return " | ".join(reading.doubts)


def test_a_trigger_that_aims_at_no_one_is_left_to_the_gm():
    text = f"Trigger The beast's turn ends; Effect Creatures in a 30-foot cone {BURN}"
    reading = read_ability(text, BEAST._replace(cost="free"))
    assert reading.keys["first"] == [{"on": "self", "note": "Requires: The beast's turn ends"}]
    assert reading.keys["limit"] == "1/round"
    assert reading.unread_text == ("The beast's turn ends",)
    assert "use it yourself" in flags(reading)


def test_a_burst_that_stands_for_all_around_a_creature_is_flagged():
    text = (
        "Trigger A creature opens the lid; Effect Sparks shower the triggering creature and all "
        "creatures adjacent to it, dealing 2d6 fire damage (DC 20 basic Reflex save)."
    )
    assert "one corner" in flags(read_ability(text, TRAP))


def test_so_is_one_around_whoever_it_has_hit():
    text = "When the beast critically hits with its horn, the target and all creatures within 10 "
    reading = read_ability(f"{text}feet of it {BURN}", TRAIT)
    assert (reading.keys["after_critical_hit"], reading.keys["area"]) == (["horn"], "burst 10")
    assert "one corner" in flags(reading)


@pytest.mark.parametrize("centre", ["that locker", "the locker"])
def test_an_area_around_something_picked_is_not_around_the_hazard(centre):
    text = f"Sparks fly from one locker. Creatures within 10 feet of {centre} {BURN}"
    reading = read_ability(text, TRAP)
    assert "area" not in reading.keys
    assert "around something else" in flags(reading)


@pytest.mark.parametrize("limit", ["whose zone it passed through", "that it flew past"])
def test_a_limit_on_whom_it_strikes_is_marked(limit):
    text = f"The corsair Boosts Thrusters and makes a lance Strike against a starship {limit}."
    assert any(limit in words for words in read_ability(text, SHIP).unread_text)


def test_the_rest_of_a_marks_bonus_is_marked():
    text = (
        "The beast glares at a creature within 30 feet. For 1 round, its allies gain a +1 status "
        "bonus to attack rolls and Stealth checks against that creature."
    )
    reading = read_ability(text, BEAST)
    assert reading.unread_text == ("Stealth checks",)
    assert "not for Stealth checks" in flags(reading)


def test_a_crew_save_behind_the_ships_immunity_is_flagged():
    text = (
        "A starship within 2 zones takes 2d6 void damage (DC 20 basic Will save). "
        "Each living crew member must succeed at a DC 18 Will save or be frightened 1."
    )
    assert "crew neither save" in flags(read_ability(text, SHIP._replace(traits=("void",))))
    assert "crew neither save" not in flags(read_ability(text, SHIP))


def test_a_trigger_past_the_limit_is_cut_short():
    text = f"Trigger The beast {'dies,' * 500}dies; Effect Creatures within 10 feet {BURN}"
    reading = read_ability(text, BEAST._replace(cost="reaction"))
    assert len(reading.keys["trigger_if"]) == limits.LINE
    assert "cut short" in flags(reading)


def test_a_worse_penalty_is_read_before_another_clause():
    text = (
        "A creature within 30 feet must attempt a DC 20 Will save. Failure It takes a -1 status "
        "penalty to AC for 1 round. Critical Failure As failure, but the penalty is -3 and the "
        "target is knocked prone."
    )
    reading = read_ability(text, BEAST)
    worst = reading.keys["critical_failure"]
    assert (worst[0]["bonus"], worst[1]["condition"], flags(reading)) == ({"ac": -3}, "prone", "")
