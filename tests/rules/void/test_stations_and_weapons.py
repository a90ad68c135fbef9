import pytest

from tests.rules.void.rounds import next_round, until


def test_the_limit_of_one_action_is_on_the_station(turn):
    fight = turn("use fly; move p3; next; move helm")
    assert "has acted this round" in fight.refusal("use evade")


def test_a_station_needs_someone_at_it(turn):
    assert "not at the" in turn().refusal("use boost")


def test_reactivating_is_dc_15_and_leaves_the_station_its_action(turn):
    fight = turn("break helm")
    assert "disabled" in fight.refusal("use fly")
    assert "failure" in fight.do("use reactivate 14")
    fight.do("set ana action on; use reactivate 15; set ana action on; use fly")


def test_disabled_engines_and_shields(turn):
    fight = turn("break reaver engines; break reaver shields; next")
    assert fight["Reaver"]["conditions"] == {"immobile": True}
    assert ", adv" in fight.ask("use fire").question.prompt
    next_round(fight)
    assert (fight["Reaver"]["sp"], fight["Reaver"]["speed"]) == (0, 0)


@pytest.mark.parametrize(
    ("kind", "left"), [("radiant", (0, 68)), ("piercing", (10, 58)), ("", (0, 68))]
)
def test_a_shield_stops_only_its_own_type(turn, kind, left):
    reaver = turn(f"damage reaver 12 {kind}")["Reaver"]
    assert (reaver["sp"], reaver["hp"]) == left


def test_recharge_2_misses_a_round(turn):
    fight = turn("next; use fire 3", gun="plasma-3")
    until(fight, "Bo")
    assert "charged 1/2" in fight.refusal("use fire")
    until(fight, "Bo")
    fight.do("use fire 3")


@pytest.mark.parametrize(("total", "state"), [(9, "loaded 0/2"), (19, "loaded 1/2"), (20, "ready")])
def test_loading(turn, total, state):
    fight = turn("next; next; use fire 3")
    until(fight, "Cy")
    fight.do(f"use load {total}")
    assert fight["Lark"]["weapons"]["missile-bay"] == state


def test_range(turn):
    fight = turn("next; set reaver square v10")
    assert "dis" not in fight.ask("use fire").question.prompt
    fight.do("set reaver square w10")
    assert ", dis" in fight.ask("use fire").question.prompt
    assert "dis" not in fight.ask("use fire adv").question.prompt
    fight.do("set reaver square ac10")
    assert "range is 1,800" in fight.refusal("use fire")


def test_focusing_needs_no_roll_and_spares_the_shield(turn):
    reaver = turn("next; set reaver square l10; set reaver sp 2; use fire", gun="laser-ray-1")[
        "Reaver"
    ]
    assert (reaver["sp"], reaver["hp"]) == (2, 62)


@pytest.mark.parametrize(("answers", "hp"), [("17", 70), ("16 11", 59)])
def test_targeting_is_a_save(turn, answers, hp):
    assert turn(f"next; next; use fire {answers}", missile="heat-seeker")["Reaver"]["hp"] == hp


def test_a_swarm_is_separate_attacks(turn):
    assert turn("next; next; use fire 14 9 13 20 8", missile="triple-swarm")["Reaver"]["hp"] == 53


def test_a_spark_that_reaches_hp_starts_two_fires(turn):
    assert len(turn("next; use fire 15 11", gun="spark")["Reaver"]["fires"]) == 2
    assert not turn("next; use fire 15 10", gun="spark")["Reaver"]["fires"]


def test_a_pulsar_lasts_through_the_next_phase(turn):
    fight = turn("next; set reaver sp 1; use fire 15 1 engines", gun="pulsar")
    assert fight["Reaver"]["broken"] == ["engines"]
    until(fight, "Ana")
    assert (fight["Reaver"]["broken"], fight["Reaver"]["sp"]) == ([], 1)


def test_natural_20_doubles_the_dice_and_natural_1_misses(turn):
    fight = turn("next; set reaver ac 40")
    assert fight.ask("use fire n20").question.hint == "4d10"
    assert "miss" in fight.do("set reaver ac 2; use fire n1")


def test_advantage_keeps_the_higher_of_two_dice(turn):
    result = turn("next").ask("use fire adv", "")
    first, second = (throw.faces[0] for throw in result.throws[:2])
    best = max(first, second)
    assert any(
        f" {best + 5} (adv)" in line.gm or f"natural {best}" in line.gm for line in result.lines
    )


def test_evade_direct_and_reinforce(turn):
    fight = turn("use evade; next; set bo at command; use direct cy; next")
    assert ", adv" in fight.ask("use fire").question.prompt
    fight.do("next; set reaver sp 1; use reinforce")
    assert fight["Reaver"]["sp"] == 4
    assert ", dis" in fight.ask("use fire plasma").question.prompt


def test_the_gm_replaces_our_actions(turn):
    more = '[[actions]]\nfrom = "evade"\nfly = 100\n[[actions]]\nname = "Ram"\nremoved = true'
    actions = turn(more=more).actions()
    assert "Ram" not in actions
    assert actions["Evade"].detail.startswith("600 ft")


def test_spells_at_other_ships(turn):
    assert "cannot target" in turn().refusal("cast reaver")
    assert "casts a spell at Bo" in turn().do("cast bo")
    assert "it works" in turn().do("cast reaver chance 50 50")
    assert "it fails" in turn("set table spells 50").do('cast "Fireball" reaver 51')
    assert "%" not in turn("set table spells on").do("cast reaver")


def test_an_enemys_roll_is_left_out_of_the_players_log(turn):
    fight = turn("next; next; next; use fire-torpedo lark 20 3")
    assert "Torpedo on Lark: hit" in fight.players["log"]


def test_a_bay_goes_by_its_weapons_name_too(before):
    fight = before(more='[[creatures]]\nname = "Imp"\naboard = "reaver"\nat = "Torpedo"')
    assert fight["Imp"]["at"] == "missile-bay"
    fight.do("set bo at engines; move ana plasma")
    assert fight["Ana"]["at"] == "energy-bay"
    fight.do("set cy at helm; set bo at torpedo")
    assert fight["Bo"]["at"] == "missile-bay"
