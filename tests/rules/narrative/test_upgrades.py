"""The ten upgrades."""

import pytest

from tacship.files.text import FileProblem


def test_ablative_plating_ignores_only_the_first_hit(skirmish):
    fight = skirmish("tactic hulk all-out s s", upgrade="ablative plating")
    assert fight["Lark"]["hp"] == 4
    fight.do("next; tactic hulk open-fire s")
    assert fight["Lark"]["hp"] == 3


def test_displacement_mantle_covers_the_rest_of_one_round(skirmish):
    fight = skirmish("add Wasp; add Gnat", upgrade="displacement mantle")
    fight.do("tactic hulk open-fire s react us displacement-mantle 20; tactic wasp signal-jam 1")
    assert (fight["Lark"]["hp"], list(fight["Lark"]["conditions"])) == (5, ["Displacement Mantle"])
    fight.do("tactic gnat ram s 21")
    assert fight["Lark"]["hp"] == 4
    assert "Nothing triggered" in fight.do("next; tactic hulk open-fire s react us displacement 1")
    assert fight["Lark"]["hp"] == 3


@pytest.mark.parametrize(("upgrade", "copies"), [("drift engine upgrade", 4), ("expansion bay", 6)])
def test_upgrades_that_come_in_copies_and_do_nothing_in_a_fight(skirmish, upgrade, copies):
    fight = skirmish(
        "tactic hulk open-fire s", ship=f"homebrew = true\nupgrades = {[upgrade] * copies}"
    )
    assert (len(fight["Lark"]["upgrades"]), fight["Lark"]["hp"]) == (copies, 4)


@pytest.mark.parametrize(
    ("ship", "message"),
    [
        ('upgrades = ["mine layer", "tractor beam"]', "at tier 4 there is room for 1"),
        (f"homebrew = true\nupgrades = {['drift engine upgrade'] * 5}", "at most 4"),
        ('upgrades = ["mine lair"]', "did you mean 'mine-layer'"),
    ],
)
def test_the_limits_on_upgrades(skirmish, ship, message):
    with pytest.raises(FileProblem, match=message):
        skirmish(ship=ship)


@pytest.mark.parametrize(("total", "hp"), [(15, 4), (16, 5)])
def test_mine_layer_works_even_after_a_failed_action(skirmish, total, hp):
    fight = skirmish(f"pia: use outmaneuver 1 with mine-layer; next {total}", upgrade="mine layer")
    assert fight["Hulk"]["hp"] == hp
    assert "no unused Mine Layer" in fight.refusal("gus: use fire-at-will 1 with mine-layer")


def test_nav_scram_module_lasts_its_rounds_from_the_next(skirmish):
    fight = skirmish("pia: use outmaneuver 1 with nav-scram 2", upgrade="nav-scram module")
    bonuses = []
    for _ in range(4):
        bonuses.append(fight["Hulk"]["skill_bonus"])
        fight.do("next")
    assert bonuses == [14, 12, 12, 14]


@pytest.mark.parametrize("rounds", ["2", ""])
def test_an_upgrade_and_a_resolve_point_go_on_one_action(skirmish, rounds):
    script = f"gus: use draw-fire with nav-scram 19 {rounds} resolve; next"
    fight = skirmish(script, upgrade="nav-scram module")
    assert (fight["Hulk"]["skill_bonus"], fight["Gus"]["resolve"]) == (12, 2)


def test_quantum_defender_forces_one_reroll(skirmish):
    fight = skirmish(upgrade="quantum defender")
    assert "Quantum Defender" in fight.ask("tactic hulk open-fire 30").question.prompt
    fight.ask("tactic hulk open-fire 30", "y", "15")
    assert fight["Lark"]["hp"] == 5
    fight.do("next")
    assert not fight.ask("tactic hulk open-fire 30").question
    assert fight["Lark"]["hp"] == 4


def test_tracking_weapons_rerolls_one_gunners_miss(skirmish):
    fight = skirmish("pia: use outmaneuver 1 react tracking 30", upgrade="tracking weapons")
    assert fight["Hulk"]["successes"] == 0
    fight.do("gus: use fire-at-will 1 react us tracking-weapons 19")
    fight.do("gwen: use fire-at-will 1 react tracking 19")
    assert fight["Hulk"]["successes"] == 1


@pytest.mark.parametrize(("total", "out"), [(20, False), (21, True)])
def test_tractor_beam(skirmish, total, out):
    assert skirmish(f"tactic hulk flee; next {total}", upgrade="tractor beam")["Hulk"]["out"] is out


def test_virtual_intelligence_aids_once_a_round_at_tier_plus_3(skirmish):
    fight = skirmish(upgrade="virtual intelligence")
    assert "16 vs Average DC 16: success" in fight.do("us: use provide-aid pia n9")
    assert "Piloting 22 vs" in fight.do("pia: use outmaneuver piloting n10")
    assert "has acted" in fight.refusal("us: use provide-aid gus n9")
    fight.do("next; us: use provide-aid gus n9")
    assert "Virtual Intelligence" in skirmish().refusal("us: use provide-aid pia 20")
