"""The GM's `roll`, which is the same under every rule set."""

import re

import pytest

from tacship import rules


@pytest.fixture(params=rules.NAMES)
def fight(play, request):
    return play(f'rules = "{request.param}"\n[ship]\nname = "Lark"\n')


@pytest.mark.parametrize(("word", "keep"), [("adv", max), ("dis", min)])
def test_advantage_keeps_the_higher_of_two_totals_and_disadvantage_the_lower(fight, word, keep):
    line = rf"Roll 2d6\+3, {word}: (\d+) \(not (\d+)\)"
    logs = [fight.do(f"roll 2d6 + 3 {word}") for _ in range(10)]
    pairs = [tuple(map(int, re.fullmatch(line, log).groups())) for log in logs]
    assert all(kept == keep(kept, dropped) for kept, dropped in pairs)
    assert any(kept != dropped for kept, dropped in pairs)


def test_the_players_are_not_told_of_a_roll(fight):
    assert [line.players for line in fight.ask("roll d20 adv").lines] == [""]


@pytest.mark.parametrize("line", ["roll adv", "roll d20 adv dis"])
def test_a_roll_needs_dice_and_takes_one_of_the_two_words(fight, line):
    assert fight.refusal(line)
