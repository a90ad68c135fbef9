import pytest

from tacship.kits.grid.views import LitBlock
from tests.rules.void.rounds import next_round, until


def test_ships_move_highest_first_and_then_creatures_act(before):
    fight = before("init ana 20 bo 15 cy 10 reaver 5; ships lark 8 reaver 12; next")
    assert (fight.report["phase"], fight.report["active"]) == ("starship", "Reaver")
    fight.do("next")
    assert fight.report["active"] == "Lark"
    fight.do("next")
    assert (fight.report["phase"], fight.report["active"]) == ("creatures", "Ana")


def test_shields_regenerate_up_to_their_maximum(turn):
    fight = turn("set us sp 2; set reaver sp 9")
    next_round(fight)
    assert (fight["Lark"]["sp"], fight["Reaver"]["sp"]) == (5, 10)


def test_ship_initiative_takes_the_better_dexterity_and_is_0_with_no_pilot(before):
    fight = before("ships lark n10 reaver n10; next")
    assert (fight["Lark"]["ship_initiative"], fight["Reaver"]["ship_initiative"]) == (14, 11)
    fight.do("cond ana stunned; break reaver helm")
    next_round(fight)
    assert (fight["Lark"]["ship_initiative"], fight["Reaver"]["ship_initiative"]) == (0, 0)


def test_the_gm_breaks_ties_and_may_type_rolls_during_the_phase(phase):
    assert phase("ships reaver 9 lark 9").report["active"] == "Reaver"
    assert phase("ships lark 9 reaver 9").report["active"] == "Lark"


def test_only_ships_that_took_a_helm_action_take_a_keystroke(turn):
    fight = turn("use fly")
    next_round(fight)
    assert fight.report["active"] == "Lark"
    fight.do("next")
    assert fight.report["active"] == "Ana"
    next_round(fight)
    assert fight.report["active"] == "Ana"


def test_a_surprised_ship_misses_its_opening_move(phase):
    assert phase("next", more="surprised = true").report["active"] == "Ana"


def test_flight_is_by_waypoints_and_a_diagonal_is_one_square(phase):
    fight = phase("move lark m13 east 2")
    assert fight["Lark"]["square"] == "O13"
    assert "100 left" in fight.refusal("move q13")


@pytest.mark.parametrize(
    ("orders", "squares"),
    [
        ("use evade", 3),
        ("use fly; critical us hinder", 3),
        ("use fly; set bo at engines; bo: use boost!", 9),
    ],
)
def test_speed_in_the_next_phase(turn, orders, squares):
    fight = turn(orders)
    next_round(fight)
    fight.refusal(f"move south {squares + 1}")
    fight.do(f"move south {squares}; next")
    assert fight["Lark"]["speed"] == 600


def test_the_preview_lights_reach_and_range(phase):
    lit = phase(missile="heat-seeker").session.preview("move ").lit
    edges = {(glow.kind, glow.block.right - 9) for glow in lit if isinstance(glow, LitBlock)}
    assert edges == {("reach", 6), ("range", 12), ("range", 10), ("long", 18)}


def test_a_ram_counts_only_the_last_straight_run(phase):
    fight = phase("set reaver square o11")
    assert "500 ft straight: 10d6" in fight.do("move j11 o11 12")
    assert (fight["Lark"]["hp"], fight["Reaver"]["hp"], fight["Reaver"]["sp"]) == (58, 58, 10)
    assert "has crashed" in fight.refusal("move east 1")


def test_the_players_know_that_they_hit_something_hidden_but_not_what(phase):
    fight = phase("set reaver square o10; hide reaver; crash us reaver feet 200 5")
    assert "Lark crashes into something" in " ".join(fight.players["log"])


def test_a_crash_is_at_most_20d6_and_can_be_adjusted(phase):
    assert "20d6" in phase().do("crash us reaver feet 1500 5")
    assert "4d6" in phase("set reaver square o10").do("move o10 feet 200 5")


def test_stopping_in_a_ship_takes_the_ram_action(turn):
    fight = turn("use fly; set reaver square m10")
    next_round(fight)
    assert "took Ram" in fight.refusal("move m10")
    fight.do("move n10; next; use ram")
    next_round(fight)
    assert "2d6" in fight.do("move reaver 4")


def test_a_large_object_stops_a_ship_at_its_nearest_square(phase):
    fight = phase(more='[[objects]]\nname = "Rock"\nsquare = "M9"\nspan = 2')
    assert "6d6" in fight.do("move p10 9")
    assert fight["Lark"]["square"] == "M10"


@pytest.mark.parametrize(
    ("crew", "rollers"),
    [("each", {"Gog"}), ("ship", {"Reaver"}), ("weapon", {"Plasma 1 Gunner", "Torpedo Gunner"})],
)
def test_the_three_ways_to_roll_for_an_enemy_crew(before, crew, rollers):
    more = f'crew = "{crew}"\n[[creatures]]\nname = "Gog"\naboard = "reaver"\nat = "helm"'
    assert set(before("next", more=more).report["order"]) == {"Ana", "Bo", "Cy", *rollers}


def test_a_crew_that_rolls_as_one_uses_each_station_once(turn):
    fight = turn()
    until(fight, "Reaver")
    fight.do("use fly; use fire plasma 3; use fire torpedo 3")
    assert "has acted this round" in fight.refusal("use evade")


def test_damage_with_no_target_goes_to_the_foe_of_the_ship_that_is_moving(phase):
    fight = phase("damage 5 cold; next; damage 7 cold")
    assert (fight["Reaver"]["hp"], fight["Lark"]["hp"]) == (70 - 5, 70 - 7)
