"""The twelve tactics, and the GM's own."""

import pytest

ENGULF = """
[[enemies.abilities]]
name = "Engulf"
check = "hard"
success = [{ hits = 1 }, { mark = "held", versus = "self", rounds = 0 }]
"""


@pytest.mark.parametrize(("answer", "hp"), [("16", 4), ("15", 5), ("n2", 4), ("n1", 5), ("s", 4)])
def test_open_fire_hits_at_the_average_dc(skirmish, answer, hp):
    assert skirmish(f"tactic hulk open-fire {answer}")["Lark"]["hp"] == hp


@pytest.mark.parametrize(("rolls", "hp"), [("21 21", 3), ("21 20", 5), ("20 30", 5), ("20", 5)])
def test_all_out_attack_needs_two_hard_checks(skirmish, rolls, hp):
    assert skirmish(f"tactic hulk all-out-attack {rolls}")["Lark"]["hp"] == hp


def test_all_out_attack_locks_every_enemy_out_for_a_round_after_a_success(skirmish):
    fight = skirmish("add Wasp tier 1; tactic hulk all-out f; next; tactic hulk all-out s s; next")
    assert "until round 4" in fight.refusal("tactic wasp all-out s s")
    fight.do("next; tactic wasp all-out s s")
    assert fight["Lark"]["hp"] == 1


@pytest.mark.parametrize(
    ("answer", "total"), [("16", 19), ("30", 19), ("15", 20), ("hard 21", 18), ("hard 20", 20)]
)
def test_cruel_taunt(skirmish, answer, total):
    fight = skirmish(f"tactic hulk cruel-taunt {answer}")
    assert f"Piloting {total} vs" in fight.do("pia: use outmaneuver piloting n10")
    assert "Piloting 20 vs" in fight.do("next; gus: use fire-at-will piloting n10")


@pytest.mark.parametrize(
    ("tactic", "line", "dc"),
    [
        ("evasive-maneuvers", "pia: use outmaneuver piloting", "Hard DC 24"),
        ("evasive-maneuvers", "gus: use fire-at-will ranged", "Hard DC 24"),
        ("evasive-maneuvers", "pia: use outmaneuver acrobatics", "Average DC 19"),
        ("evasive-maneuvers", "pia: use provide-aid gus piloting", "Average DC 16"),
        ("flyby-stunt", "pia: use outmaneuver acrobatics", "Hard DC 24"),
        ("flyby-stunt", "eng: use patch-hull athletics", "Hard DC 21"),
        ("flyby-stunt", "pia: use outmaneuver piloting", "Average DC 19"),
        ("signal-jam", "sci: use scan-enemy computers", "Hard DC 24"),
        ("signal-jam", "mag: use scry mysticism", "Hard DC 24"),
        ("signal-jam", "sci: use scan-enemy perception", "Average DC 19"),
    ],
)
def test_tactics_that_make_skills_hard_for_a_round(skirmish, tactic, line, dc):
    fight = skirmish(f"tactic hulk {tactic}")
    assert dc in fight.do(f"{line} 1")
    assert "Average DC" in fight.do(f"undo; next; {line} 1")


def test_flee_waits_for_the_end_of_the_round(skirmish):
    fight = skirmish("tactic hulk flee")
    assert not fight["Hulk"]["out"]
    fight.do("next")
    assert (fight["Hulk"]["reason"], fight.report["outcome"]) == ("fled", "fled")


def test_a_ship_shot_down_does_not_flee(skirmish):
    fight = skirmish("tactic hulk flee; damage hulk 5; next")
    assert fight["Hulk"]["reason"] == "disabled"


def test_make_repairs_heals_and_lowers_the_threshold(skirmish):
    fight = skirmish("tactic hulk make-repairs", hulk="hp_now = 3")
    assert (fight["Hulk"]["hp"], fight["Hulk"]["threshold"]) == (4, 2)
    fight.do("next")
    assert fight["Hulk"]["threshold"] == 3


def test_make_repairs_stops_at_full_hp_and_at_threshold_1(skirmish):
    hulk = skirmish("tactic hulk make-repairs", hulk="threshold = 1")["Hulk"]
    assert (hulk["hp"], hulk["threshold"]) == (5, 1)


def test_raise_shields_holds_off_a_hit_for_a_round(skirmish):
    fight = skirmish("tactic hulk raise-shields; pia: use outmaneuver 24; gus: use fire-at-will 19")
    assert (fight["Hulk"]["hp"], fight["Hulk"]["successes"]) == (5, 3)
    fight.do("next; tactic hulk open-fire f")
    assert (fight["Hulk"]["hp"], fight["Hulk"]["successes"]) == (4, 0)


def test_ram_hits_both_ships_and_shakes_the_crew(skirmish):
    fight = skirmish("tactic hulk ram 15; next; tactic hulk ram 16")
    assert (fight["Lark"]["hp"], fight["Hulk"]["hp"]) == (4, 4)
    assert "Piloting 19 vs" in fight.do("pia: use outmaneuver piloting n10")


def test_ram_can_take_out_both_sides(skirmish):
    fight = skirmish("tactic hulk ram s; next", ship="hp = 1", hulk="hp = 1")
    assert fight.report["outcome"] == "draw"


def test_take_cover_lasts_until_the_pilot_cancels_it(skirmish):
    fight = skirmish("pia: use outmaneuver piloting 1; next; tactic hulk take-cover")
    assert "in cover" in fight.refusal("gus: use fire-at-will 30")
    fight.do("pia: use cancel-take-cover 23")
    assert "in cover" in fight.refusal("gus: use fire-at-will 30")
    fight.do("undo; pia: use cancel-take-cover 24")
    assert fight["Hulk"]["successes"] == 0
    fight.do("gus: use fire-at-will 19")
    assert fight["Hulk"]["successes"] == 1


def test_a_special_ability_holds_the_ship_until_its_pilot_escapes(skirmish):
    fight = skirmish("tactic hulk special 21; pia: use escape 23; next", hulk=ENGULF)
    assert fight["Lark"]["hp"] == 3
    fight.do("pia: use escape 24 resolve; next")
    assert (fight["Lark"]["hp"], fight["Hulk"]["successes"]) == (3, 1)


def test_a_dead_enemy_holds_nothing(skirmish):
    fight = skirmish("add Wasp; tactic hulk engulf s; out hulk; next", hulk=ENGULF)
    assert fight["Lark"]["hp"] == 4


def test_no_two_enemies_share_a_tactic_or_both_use_an_ability(skirmish):
    fight = skirmish("add mirror-wasp; tactic hulk open-fire f", hulk=ENGULF)
    assert "Hulk has taken it" in fight.refusal("tactic wasp open-fire f")
    assert "has had its tactic" in fight.refusal("tactic hulk flee")
    fight.do("next; tactic hulk engulf f")
    assert "special ability" in fight.refusal("tactic wasp false-echoes")
    assert "Override" in fight.do("tactic wasp false-echoes!")


def test_the_gms_own_tactic(skirmish):
    bomb = 'name = "Bomb"\ncheck = "average"\nper_fight = 1\nsuccess = { hits = 3, note = "Boom" }'
    fight = skirmish(more=f"[[tactics]]\n{bomb}")
    assert "Boom" in fight.do("tactic bomb 16; next")
    assert fight["Lark"]["hp"] == 2
    assert "used up" in fight.refusal("tactic bomb 16")


def test_a_tactic_touches_only_the_ship_that_it_is_aimed_at(skirmish):
    fight = skirmish(more='[[ships]]\nname = "Wren"\ntier = 1')
    assert "lark or wren" in fight.refusal("tactic hulk ram 11")
    fight.do("tactic hulk ram wren 11")
    assert (fight["Lark"]["hp"], fight["Wren"]["hp"]) == (5, 4)
    assert "Piloting 20 vs" in fight.do("pia: use outmaneuver piloting n10")
