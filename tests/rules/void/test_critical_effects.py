import pytest

from tests.rules.void.rounds import next_round, until


@pytest.mark.parametrize(
    ("damage", "hindered"),
    [("15 piercing", False), ("16 piercing", True), ("25 radiant", False), ("1 crit", True)],
)
def test_what_brings_an_effect(turn, damage, hindered):
    assert (
        "hindered" in turn(f"damage reaver {damage} hinder")["Reaver"]["conditions"]
    ) == hindered


def test_the_attacker_chooses_once_a_turn(turn):
    fight = turn()
    assert "choose breach" in fight.refusal("damage reaver 16 piercing")
    fight.do("damage reaver 16 piercing hinder; damage reaver 16 piercing breach")
    assert not fight["Reaver"]["breaches"]
    fight.do("next; damage reaver 16 piercing breach")
    assert 1 <= sum(fight["Reaver"]["breaches"].values()) <= 3


def test_disrupt_picks_different_working_stations(turn):
    assert len(turn("break helm; critical us disrupt 3")["Lark"]["broken"]) == 4


def test_fires_keep_clear_of_equipment(turn):
    fires = turn("critical us fire 60!")["Lark"]["fires"]
    assert len(fires) == 15 * 3 - 7
    assert not {"B2", "D2", "F2", "H2", "L2", "N2", "P2", "H5"}.intersection(fires)


def test_fire_burns_on_first_entering_and_on_starting_a_turn(turn):
    fight = turn("ignite p3; move p3 4; move p4; move p3")
    assert fight["Ana"]["hp"] == 16
    until(fight, "Reaver")
    fight.do("next 5")
    assert fight["Ana"]["hp"] == 11


def test_fire_lasts_a_minute(turn):
    fight = turn("ignite c4")
    for _ in range(9):
        until(fight, "Ana")
    assert fight["Lark"]["fires"] == ["C4"]
    until(fight, "Ana")
    assert not fight["Lark"]["fires"]


def test_putting_fires_out(turn):
    fight = turn("ignite c4 o3 d4; douse d4")
    assert "ft away" in fight.refusal("use extinguish c4")
    fight.do("use extinguish")
    assert (fight["Lark"]["fires"], fight["Ana"]["action"]) == (["C4"], False)


def test_impact(turn):
    fight = turn("critical us impact n3 15 6 5 11")
    assert [fight[name]["hp"] for name in ("Ana", "Bo", "Cy")] == [15, 9, 9]
    assert [set(fight[name]["conditions"]) for name in ("Ana", "Bo", "Cy")] == [
        set(),
        {"prone"},
        {"prone", "stunned"},
    ]
    until(fight, "Cy")
    assert "stunned" in fight.refusal("use fire")
    fight.do("next")
    assert "stunned" not in fight["Cy"]["conditions"]


def test_impact_reaches_30_feet(turn):
    fight = turn("critical us impact f3 20 10")
    assert (fight["Bo"]["hp"], fight["Cy"]["hp"]) == (20, 15)


def test_a_breached_room_has_a_round_of_air_for_each_square(turn):
    fight = turn()
    assert "45 rounds of air" in fight.do("critical us breach 2 p3")
    fight.do("use patch 19; set ana action on; use patch 20")
    assert fight["Lark"]["breaches"] == {"P3": 1}


def test_no_patching_above_half_speed(phase):
    assert "half its speed" in phase("move south 4; next; next; breach p3").refusal("use patch")


def test_repair(turn):
    fight = turn("set us hp 30")
    assert fight.ask("use repair 20", "").lines
    assert 33 <= fight["Lark"]["hp"] <= 42
    fight.do("next; use repair 19; next")
    assert "for an hour" in fight.refusal("use repair 25")
    assert "for an hour" in fight.refusal("heal 5")


@pytest.mark.parametrize(("minutes", "dc"), [(1, 15), (10, 10), (60, 5)])
def test_time_makes_a_repair_easier(before, minutes, dc):
    assert before(f"set us hp 30; ana: use repair minutes {minutes} {dc} 6")["Lark"]["hp"] == 36


def test_a_wreck_stays_one_until_half_its_hp(turn):
    fight = turn("use fly; damage us 99 piercing; heal 34")
    assert set(fight["Lark"]["conditions"]) == {"wrecked", "immobile"}
    assert len(fight["Lark"]["broken"]) == 7
    assert "weightless" in fight["Ana"]["conditions"]
    assert "Lark is immobile" in next_round(fight)
    fight.do("heal 1")
    assert not fight["Lark"]["conditions"]
