import pytest

from tests.rules.void.rounds import until


def test_a_diagonal_is_5_feet_and_movement_may_be_split(turn):
    fight = turn("move n4; move j4")
    assert fight["Ana"]["movement"] == 0
    fight.refusal("move i4")
    fight.do("use dash; move d4")


@pytest.mark.parametrize("cost", ["action", "bonus", "reaction"])
def test_one_of_each_kind_of_action(turn, cost):
    fight = turn(f'use "Trick" {cost}')
    assert "is spent" in fight.refusal(f'use "Trick" {cost}')
    until(fight, "Ana")
    assert fight["Ana"][cost]


def test_weightless_speeds(turn):
    fight = turn("break life-support; set bo climb 30; set cy fly 40")
    assert [fight[name]["speed"] for name in ("Ana", "Bo", "Cy")] == [0, 15, 40]
    assert "weightless" in fight.refusal("move p3")


def test_pushing_off_and_drifting_until_a_wall(turn):
    fight = turn("break life-support; set bo at p3; next; push west")
    assert (fight["Bo"]["square"], fight["Bo"]["bonus"]) == ("H3", False)
    until(fight, "Bo")
    assert fight["Bo"]["square"] == "B3"
    assert "drifting" not in fight["Bo"]["conditions"]


def test_a_creature_or_gravity_stops_a_drift(turn):
    assert turn("break life-support; push west")["Ana"]["square"] == "O2"
    fight = turn("break life-support; set ana at p4; push west 10; fix life-support")
    assert (fight["Ana"]["square"], fight["Ana"]["conditions"]) == ("N4", {})


def test_outside_the_hull(turn):
    fight = turn("set ana at h5; push south")
    assert fight["Ana"]["conditions"] == {"weightless": True, "drifting": 30}
    until(fight, "Ana")
    assert fight["Ana"]["square"] == "60 ft off the hull"
    assert "nothing to push" in fight.refusal("push north")


def test_a_save_halves_and_rounds_down(turn):
    fight = turn("damage ana bo 11 fire save dex 15 15 14")
    assert (fight["Ana"]["hp"], fight["Bo"]["hp"]) == (15, 9)


@pytest.mark.parametrize(
    ("rolls", "hp", "state"),
    [((10, 10, 10), 0, "stable"), ((9, 1), 0, "dead"), ((9, 20), 1, "prone")],
)
def test_death_saves(turn, rolls, hp, state):
    fight = turn("damage bo 20")
    for index, roll in enumerate(rolls):
        if index:
            until(fight, "Ana")
        fight.do(f"next {roll}")
    assert fight["Bo"]["hp"] == hp
    assert state in (*fight["Bo"]["conditions"], fight["Bo"].get("reason"))


def test_damage_at_0_and_massive_damage(turn):
    fight = turn("damage bo 39; damage bo 1 crit; damage cy 40")
    assert (fight["Bo"]["death_saves"]["failures"], fight["Bo"]["out"]) == (2, False)
    assert fight["Cy"]["out"]
    fight.do("move bo; use stabilize 10")
    assert "stable" in fight["Bo"]["conditions"]


def test_a_creature_called_gunner_can_be_walked_to(turn):
    fight = turn('set cy name "Chief Gunner"; move chief-gunner')
    # Cy is at L2 and Bo at N2, so the nearest square beside Cy is in column M.
    assert fight["Ana"]["square"] in ("M2", "M3")


def test_a_crew_that_left_with_its_ship_comes_back_with_it_but_the_dead_do_not(before):
    hands = '[[creatures]]\nname = "Imp"\naboard = "reaver"\ncount = 2'
    fight = before("out imp-2; out reaver fled", more=hands)
    assert fight["Imp 1"]["reason"] == "fled"
    fight.do("set reaver out off")
    assert (fight["Imp 1"]["out"], fight["Imp 2"]["out"]) == (False, True)
