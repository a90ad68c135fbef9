"""Abilities written as text, in play: marks on a target, and what follows a miss or a save."""

import pytest

from tests.rules.tactical.fights import BRUTE

CLAW = {"name": "Claw", "attack": 10, "damage": "4 slashing"}
LANCE = {"name": "Lance", "attack": 12, "damage": "10 piercing", "traits": ["melee"]}
QUARRY = "The brute picks a creature as its prey. "


@pytest.fixture
def brutes(battle):
    """The turn of a Brute with an action called Deed, and then that of its ally, Thug."""

    def start(text, script="", cost=1, first="Brute", **changes):
        actions = [{"name": "Deed", "text": text, "cost": cost}]
        brute = BRUTE | {"strikes": [CLAW], "actions": actions, "at": "F3"} | changes
        thug = BRUTE | {"name": "Thug", "init": 25, "strikes": [CLAW], "at": "G3"}
        return battle(first, script, creatures=[brute, thug])

    return start


@pytest.fixture
def hulk(battle):
    def start(text, script="", cost=1, first="Hulk", ship=None, **changes):
        changes |= {"actions": [{"name": "Deed", "text": text, "cost": cost}], "strikes": [LANCE]}
        return battle(first, script, hulk=changes, ship={"sp_now": 0} | (ship or {}))

    return start


def test_prey_takes_more_from_the_first_hit_each_round(brutes):
    text = "The first time each round the brute hits its prey, it deals an extra 3 fire damage."
    fight = brutes(QUARRY + text, "use deed mo; use claw mo s; use claw mo s", cost=0)
    assert fight["Mo"]["hp"] == 40 - 7 - 4
    fight.until("Thug").do("use claw mo s")
    assert fight["Mo"]["hp"] == 25
    fight.until("Brute").do("use claw mo s")
    assert fight["Mo"]["hp"] == 18


def test_new_prey_takes_the_place_of_the_old(brutes):
    text = QUARRY + "Its Strikes against its prey deal an extra 3 fire damage."
    assert brutes(text, "use deed mo; use deed pia; use claw mo s")["Mo"]["hp"] == 36


def test_a_mark_for_allies_is_used_up_by_an_allys_hit(brutes):
    text = "The next allied Strike that hits that creature deals an extra 3 fire damage."
    fight = brutes(QUARRY + text, "use deed mo; use claw mo s")
    assert fight["Mo"]["hp"] == 36
    fight.until("Thug").do("use claw mo s; use claw mo s")
    assert fight["Mo"]["hp"] == 36 - 7 - 4


@pytest.mark.parametrize(("rolls", "left"), [(("cs", "s"), 22), (("f", "s"), 36)])
def test_a_mark_for_the_next_strike_is_doubled_or_lost_with_it(brutes, rolls, left):
    text = QUARRY + "Its next Strike against that creature deals an extra 3 fire damage."
    script = "use deed mo; use claw mo {}; use claw mo {}".format(*rolls)
    assert brutes(text, script)["Mo"]["hp"] == left


def test_spines_hurt_one_who_grapples(brutes):
    text = "A creature that Grapples the brute or hits it with a melee Strike takes 3 acid damage."
    fight = brutes(text, cost="passive", first="Sam")
    fight.do("use grapple brute s")
    assert fight["Sam"]["hp"] == 37


@pytest.mark.parametrize(("roll", "is_hurt"), [("f", True), ("s 2", False)])
def test_a_parry_hurts_only_once_the_strike_has_missed(brutes, roll, is_hurt):
    text = (
        "Trigger The brute is targeted by a Strike; Effect It gains a +2 circumstance bonus to AC "
        "against the triggering attack. If the attack misses, the attacker takes 3 fire damage."
    )
    fight = brutes(text, cost="reaction").until("Sam")
    fight.do(f"use fist brute {roll} react brute deed")
    assert (fight["Sam"]["hp"] == 37) is is_hurt


def test_no_more_targets_than_the_text_allows(brutes):
    fight = brutes("The brute makes a claw Strike against each of up to two foes within reach.")
    assert "2 targets at most" in fight.refusal("use deed mo pia gus")


def test_a_boost_burns_past_resistance_and_gives_an_action_now(hulk):
    text = (
        "The Hulk takes 6 fire damage that ignores its resistances and Shield Points, and it's "
        "quickened this turn."
    )
    fight = hulk(text, cost=0, resistances={"fire": 5})
    before = fight.hulk["hp"]
    fight.do("use deed")
    assert (before - fight.hulk["hp"], fight.hulk["actions"]) == (6, 4)


@pytest.mark.parametrize(("size", "zone", "hull"), [("large", 0, 67), ("huge", 1, 77)])
def test_a_pull_spares_the_large_and_a_strike_follows(hulk, size, zone, hull):
    text = (
        "Each Large or smaller starship within 2 zones must succeed at a DC 20 Fortitude save or "
        "be pulled 1 zone. The Hulk can then make a lance Strike against a starship in its zone."
    )
    fight = hulk(text, "set table reactions off", zone=6, ship={"size": size})
    fight.do("use deed f s" if size == "large" else "use deed")
    assert (abs(fight.hulk["zone"] - fight.us["zone"]), fight.us["hp"]) == (zone, hull)


def test_a_ship_hides_from_the_one_that_fails(hulk):
    text = (
        "The Hulk jams a starship within sensor range. The creature helming the target's scanners "
        "must attempt a DC 20 Will save; if the station is unhelmed, the starship attempts the "
        "save instead. On a failure, the Hulk is hidden from that starship for 1 round."
    )
    assert "hidden" in hulk(text).do("use deed us f")
