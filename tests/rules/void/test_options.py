"""Every word of a line counts, or the line is refused."""

import pytest


def test_a_ship_named_with_feet_is_rammed(phase):
    fight = phase("set reaver square p10")
    assert "after 300 ft straight: 6d6" in fight.do("move reaver feet 300 12")
    assert (fight["Lark"]["hp"], fight["Reaver"]["hp"]) == (58, 58)


@pytest.mark.parametrize(
    "line", ["move reaver feet 300", "move east 2 feet 300", "move e 2 hinder"]
)
def test_the_terms_of_a_crash_need_a_crash(phase, line):
    phase().refusal(line)


@pytest.mark.parametrize("line", ["use fly adv", "use fly hinder", "damage bo 5 hinder"])
def test_an_option_that_would_do_nothing_is_refused(turn, line):
    assert line.split()[-1] in turn().refusal(line)


@pytest.mark.parametrize("target", ["", "bo", "reaver"])
def test_a_spells_chance_is_always_rolled(turn, target):
    assert "it fails" in turn().do(f"cast {target} chance 50 51")


@pytest.mark.parametrize(
    "line",
    [
        "critical us fire 1",
        "critical us fire 5",
        "critical us breach 0",
        "critical us disrupt 4",
        "critical us impact f3 20 19",
        "cast reaver chance 50 101",
        "move p3 7",
    ],
)
def test_an_amount_that_its_dice_cannot_give(turn, line):
    fight = turn("ignite p3; set us hp 30")
    assert "cannot be" in fight.refusal(line)
    fight.do(f"{line}!")


@pytest.mark.parametrize("reply", ["5!", "5 !"])
def test_a_reply_can_insist_too(turn, reply):
    fight = turn()
    assert "1d3+1 cannot be 5" in fight.ask("critical us fire", "5").refusal
    fight.ask("critical us fire", reply)
    assert len(fight["Lark"]["fires"]) == 5


def test_an_attacks_damage_is_taken_as_typed(turn):
    assert turn("next; use fire 18 22")["Reaver"]["hp"] == 58


@pytest.mark.parametrize("effect", ["impact", "fire 2", "breach 2"])
def test_an_effect_that_an_untracked_crew_will_not_feel_says_so(turn, effect):
    fight = turn()
    assert "only disrupt and hinder" in fight.ask("critical reaver").question.hint
    assert "No crew" not in fight.ask("critical us").question.hint
    assert "does nothing to Reaver" in fight.do(f"critical reaver {effect}")
    assert "does nothing" not in fight.do(f"critical us {effect}")


@pytest.mark.parametrize(
    ("script", "ship", "broken"),
    [
        ("break torpedo", "Lark", ["missile-bay"]),
        ("break plasma-1 rounds 2; break torp; fix torpedo", "Lark", ["energy-bay"]),
        ('break reaver "Plasma 1"', "Reaver", ["energy-bay"]),
        ("critical reaver disrupt 1 torpedo", "Reaver", ["missile-bay"]),
    ],
)
def test_a_bay_goes_by_its_weapons_name(turn, script, ship, broken):
    assert turn(script)[ship]["broken"] == broken


def test_a_weapons_name_in_a_file_and_in_set(before):
    fight = before("set us charge torpedo 1; set ana at torpedo", more='broken = ["torpedo"]')
    assert fight["Reaver"]["broken"] == ["missile-bay"]
    assert fight["Lark"]["weapons"]["missile-bay"] == "loaded 1/2"


def test_damage_in_the_starship_phase_goes_to_the_moving_ships_foe(phase):
    fight = phase("damage 5 piercing; next; damage 7 piercing")
    assert (fight["Reaver"]["hp"], fight["Lark"]["hp"]) == (65, 63)
