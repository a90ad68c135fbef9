"""What the narrative rules ask the GM: rolls, and whether to end an unplayed round."""

import pytest


def test_the_app_rolls_a_tactic_and_asks_for_the_crews_checks(skirmish):
    fight = skirmish("set table rolls app")
    assert len(fight.ask("tactic open-fire").throws) == 1
    assert fight.ask("gus: use fire-at-will").question


@pytest.mark.parametrize(("reply", "kept"), [("adv", "better"), ("dis", "worse")])
def test_a_roll_takes_adv_and_dis(skirmish, reply, kept):
    result = skirmish().ask("tactic open-fire", reply)
    assert len(result.throws) == 2
    assert f"({kept} of two)" in result.lines[0].gm


@pytest.mark.parametrize("script", ["", "tactic open-fire f"])
@pytest.mark.parametrize(("reply", "after"), [("", 2), ("y", 2), ("n", 1)])
def test_next_asks_before_it_ends_a_round_that_no_pc_has_played(skirmish, script, reply, after):
    fight = skirmish(script)
    assert fight.ask("next").question.prompt == "No PC has acted in round 1. End it? Y/n"
    assert fight.ask("next", reply).fight.round == after


def test_next_names_those_left_out_of_a_played_round_and_asks_nothing(skirmish):
    result = skirmish("gus: use fire-at-will f").ask("next")
    assert result.fight.round == 2
    assert "did not act" in result.lines[0].gm
