"""Abilities written as text, in play: moves, provisos, those aboard, and afflictions."""

import pytest

from tests.rules.tactical.fights import BRUTE, CREW

QUIET = "set table reactions off"
LANCE = {"name": "Lance", "attack": 12, "damage": "10 piercing", "traits": ["melee"]}
CLAW = {"name": "Claw", "attack": 10, "damage": "4 slashing"}
CHARGE = (
    "The Hulk Boosts Thrusters; at any point during this movement, it can make a lance Strike. If "
    "it moved at least 2 zones, it gains a +2 circumstance bonus to the attack roll, and the "
    "Strike deals an additional 3 piercing damage."
)


@pytest.fixture
def hulk(battle):
    """Hulk's turn, with an action called Deed, against a Kestrel that has no shields."""

    def start(text, script="", **changes):
        changes |= {"actions": [{"name": "Deed", "text": text}], "strikes": [LANCE]}
        return battle("Hulk", f"{QUIET}; {script}", hulk=changes, ship={"sp_now": 0})

    return start


@pytest.fixture
def brute(battle):
    """The turn of a Brute at B3, with an action called Deed."""

    def start(text, script="", cost=1, **changes):
        actions = [{"name": "Deed", "text": text, "cost": cost}]
        foe = BRUTE | {"init": 40, "speed": 25, "strikes": [CLAW], "actions": actions} | changes
        return battle("Brute", f"{QUIET}; {script}", creatures=[foe])

    return start


@pytest.mark.parametrize(("answer", "hull"), [("yes", 64), ("no", 77)])
def test_a_charge_closes_and_its_proviso_decides_the_bonus(hulk, answer, hull):
    # 7 + 12 misses AC 21, and hits it with the bonus.
    fight = hulk(CHARGE, f"use deed us {answer} n7", zone=7)
    assert (fight.hulk["zone"], fight.us["hp"]) == (5, hull)


def test_the_gm_is_asked_where_then_the_proviso_then_for_the_rest_of_the_move(hulk):
    fight = hulk(CHARGE, zone=7)
    assert "how many zones down, up to 3" in fight.prompt("use deed us")
    assert "it moved at least 2 zones" in fight.prompt("use deed us", "2")
    assert "up to 1" in fight.prompt("use deed us", "2", "n", "f")
    assert "can move 3 zones" in str(fight.ask("use deed us", "4").refusal)


def test_an_immobilized_ship_does_not_charge(hulk):
    fight = hulk(CHARGE, "cond hulk immobilized; use deed us", zone=7)
    assert (fight.hulk["zone"], fight.us["hp"]) == (7, 77)


def test_a_creature_strides_to_its_target_and_strikes(brute):
    fight = brute("The brute Strides, then makes a claw Strike.", "use deed mo s", at="J4")
    assert fight["Mo"]["hp"] == 36


def test_a_creature_can_be_told_where_to_stride(brute):
    fight = brute("The brute Strides, then makes a claw Strike.", at="J4")
    log = fight.do("use deed mo N4")
    assert "N4" in log
    assert fight["Mo"]["hp"] == 40


def test_an_emanation_after_a_leap_is_where_it_lands(brute):
    text = "The brute Strides. Each enemy within 5 feet takes 3 fire damage."
    fight = brute(text, at="L4")
    fight.ask("use deed", "H3")
    assert (fight["Dee"]["hp"], fight["Mo"]["hp"]) == (37, 40)


def test_strikes_can_share_a_penalty_and_find_their_target_off_guard(hulk):
    text = (
        "The Hulk makes two lance Strikes at its current multiple attack penalty. The target is "
        "off-guard to these Strikes."
    )
    # 7 + 12 meets AC 21 - 2.
    assert hulk(text, "use deed us n7 10 n7 10", zone=5).us["hp"] == 57


def test_one_creature_aboard_saves(hulk):
    text = "One creature aboard a starship within 2 zones takes 6 mental damage (DC 20 basic Will)."
    fight = hulk(text)
    fight.ask("use deed us", "gus", "f")
    assert (fight["Gus"]["hp"], fight["Pia"]["hp"], fight.us["hp"]) == (34, 40, 77)
    fight.do("use deed us f")
    assert sum(fight[name]["hp"] for name in CREW) == 6 * 40 - 12


def test_whoever_helms_the_broken_station_is_hurt(hulk):
    text = (
        "The target must succeed at a DC 22 Will save or its gunnery malfunctions. If the battle "
        "station is helmed, the creature helming it takes 5 fire damage."
    )
    assert hulk(text, "use deed us f")["Gus"]["hp"] == 35
    assert hulk(text, "use deed us s")["Gus"]["hp"] == 40


def test_the_pilot_saves_for_the_ship(hulk):
    text = (
        "The target's pilot must attempt a DC 24 Will save. On a failure, the pilot is stunned 1 "
        "and the starship is off-guard for 1 round."
    )
    fight = hulk(text, "use deed us f")
    assert "stunned" in fight["Pia"]["conditions"]
    assert "off-guard" in fight.us["conditions"]


@pytest.mark.parametrize(("more", "hull"), [("", 77), (" This ignores starship immunities.", 69)])
def test_an_exception_to_starship_immunities(hulk, more, hull):
    assert hulk(f"The target takes 8 void damage.{more}", "use deed us").us["hp"] == hull


def test_a_line_along_its_heading_cannot_point_back(hulk):
    text = "Starships in a 3-zone line in the direction of its heading take 8 fire damage."
    assert hulk(text, "use deed us").us["hp"] == 69
    assert "only ahead" in hulk(text, heading="up").refusal("use deed us")


@pytest.mark.parametrize(("die", "hp"), [(10, 96), (11, 100)])
def test_a_flat_check(hulk, die, hp):
    text = "It must succeed at a DC 11 flat check or take 4 force damage."
    assert hulk(text, f"use deed n{die}").hulk["hp"] == hp


def test_all_in_the_room_need_not_be_named(brute):
    fight = brute("All creatures in the room take 3 sonic damage.", "use deed")
    assert [fight[name]["hp"] for name in ("Pia", "Dee", "Brute")] == [37, 37, 30]


def test_only_those_with_the_trait_are_expected_to_be_affected(battle):
    text = "Each tech creature within 15 feet takes 3 fire damage."
    foe = BRUTE | {"init": 40, "actions": [{"name": "Deed", "text": text}]}
    fight = battle("Brute", "use deed", creatures=[foe], crew={"Eno": {"traits": ["tech"]}})
    assert (fight["Eno"]["hp"], fight["Pia"]["hp"]) == (37, 40)


def test_extra_damage_lasts_as_long_as_its_mark(brute):
    text = "For 1 round, the brute's Strikes deal an extra 2 fire damage."
    fight = brute(text, "use claw pia s")
    assert fight["Pia"]["hp"] == 36
    fight.do("use deed; use claw pia s")
    assert fight["Pia"]["hp"] == 30


def test_it_heals_by_the_damage_dealt(brute):
    text = "The target takes 8 void damage. The brute regains Hit Points equal to half the damage."
    assert brute(text, "use deed pia", hp_now=10)["Brute"]["hp"] == 14


VENOM = (
    "Saving Throw DC 20 Will; Maximum Duration 6 rounds; Stage 1 2 poison damage (1 round); "
    "Stage 2 5 poison damage and clumsy 1 (1 round)"
)


@pytest.mark.parametrize(("again", "hp", "stage"), [("f", 33, 2), ("cf", 33, 2), ("s", 38, None)])
def test_a_poison_is_saved_against_as_its_victims_turn_ends(brute, again, hp, stage):
    fight = brute(VENOM, "use deed pia f", cost="passive").until("Pia")
    fight.ask("next", again)
    assert (fight["Pia"]["hp"], fight["Pia"]["conditions"].get("Deed")) == (hp, stage)


def test_a_second_dose_raises_the_stage_and_resisting_one_does_nothing(brute):
    fight = brute(VENOM, "use deed pia f; use deed pia s; use deed pia f", cost="passive")
    assert (fight["Pia"]["hp"], fight["Pia"]["conditions"]["clumsy"]) == (33, 1)


@pytest.mark.parametrize(("reaction", "hull"), [("n15", 100), ("n14", 93)])
def test_a_reaction_makes_a_strike_miss(battle, reaction, hull):
    text = (
        "Trigger The Hulk is hit by a Strike; Effect It attempts a DC 15 flat check. On a success, "
        "the Strike misses."
    )
    actions = [{"name": "Chaff", "text": text}]
    fight = battle(
        "Gus", f"use strike hulk s 7 react hulk chaff {reaction}", hulk={"actions": actions}
    )
    assert fight.hulk["hp"] == hull


def test_a_reaction_resists_by_dice(battle):
    text = "Trigger The Hulk takes damage; Effect It reduces the damage by 1d4+9."
    actions = [{"name": "Brace", "text": text}]
    fight = battle("Gus", "use strike hulk s 20 react hulk brace", hulk={"actions": actions})
    assert 90 <= fight.hulk["hp"] <= 93


@pytest.mark.parametrize(("zone", "hull"), [(8, 69), (9, 77)])
def test_a_ram_has_to_reach_its_target(hulk, zone, hull):
    text = "The Hulk Boosts Thrusters, then deals 8 bludgeoning damage to a starship in its zone."
    assert hulk(text, "use deed us", zone=zone).us["hp"] == hull
