"""The keys + * and / step through an action's choices."""

import pytest

from tests.scenario import Scenario

BEGUN = "reveal dread; init Vex 22 Dreadwing 21 Nima 16 Tikk 14 Oruk 10; next"


def offered(fight, line):
    return {edit.key: edit.label for edit in fight.session.preview(line).edits}


def typed(fight, line, keys):
    """The line after these keys. Each edits it if it can, and otherwise is typed."""
    for key in keys:
        edits = {edit.key: edit.line for edit in fight.session.preview(line).edits}
        line = edits.get(key, line + key)
    return line


@pytest.fixture
def fight():
    fight = Scenario("cinder-rock")
    fight.do(BEGUN)
    return fight


@pytest.fixture
def caster(fight):
    fight.do("next; next; next")
    return fight


def test_plus_spends_a_second_action_and_then_goes_back(fight):
    line = fight.actions()["Evade"].line
    assert offered(fight, line) == {"+": "2 actions"}
    assert offered(fight, typed(fight, line, "+")) == {"+": "1 action"}
    assert typed(fight, line, "++") == line
    fight.do(typed(fight, line, "+"))
    assert fight["Vex"]["actions"] == 1


def test_ranks_go_down_from_the_highest(caster):
    line = "use cosmic-fortification "
    labels = [offered(caster, typed(caster, line, "*" * n)) for n in range(3)]
    assert labels == [{"*": "rank 3"}, {"*": "rank 2"}, {"*": "rank 1"}]


@pytest.mark.parametrize("keys", ["+*", "*+", "dread+*", "dread *+", "+*dread ", "++++*"])
def test_the_steps_go_before_or_after_the_target_and_show_in_the_preview(caster, keys):
    line = typed(caster, "use cosmic-bombardment ", keys)
    # Two actions of two missiles each.
    assert caster.session.preview(line).question.hint == "4d4+4"


def test_a_step_replaces_what_was_typed_and_keeps_the_answers_last(caster):
    assert typed(caster, "use cosmic-bombardment rank3 1", "*6") == (
        "use cosmic-bombardment rank 2 16"
    )
    assert typed(caster, "use cosmic-bombardment 16", "*") == "use cosmic-bombardment rank 3 16"


@pytest.mark.parametrize(
    "keys", ["2d6+4", "2d6 + 4", "2d6 +4", "dread 9 + 3", "actions 2 9+3", '"A+B*C/D']
)
def test_a_sum_or_a_quoted_name_is_typed_as_it_is(caster, keys):
    line = "use cosmic-bombardment "
    assert typed(caster, line, keys) == line + keys


def test_a_name_with_one_of_the_keys_in_it_can_be_typed(caster):
    caster.do("set dread name Mk+2*")
    line = "use cosmic-bombardment "
    assert typed(caster, line, "mk+2*") == f"{line}mk+2*"
    assert offered(caster, line).keys() == {"+", "*"}


def test_an_action_with_no_choices_offers_no_keys(fight):
    assert offered(fight, "use change-heading ") == {}


def test_an_improvised_action_steps_up_from_one_action(fight):
    assert offered(fight, 'use "Get Them" ') == {"+": "2 actions"}


def test_a_void_repair_steps_through_its_times():
    fight, line = Scenario("ember-wake"), "odile: use repair "
    labels = [offered(fight, typed(fight, line, "*" * n))["*"] for n in range(4)]
    assert labels == ["1 minute", "10 minutes", "60 minutes", "1 action"]
    assert typed(fight, line, "**15") == f"{line}minutes 10 15"


@pytest.mark.parametrize("keys", ["*hook ", "hook *"])
def test_a_narrative_skill_is_stepped_before_or_after_the_enemy(keys):
    fight = Scenario("the-gulpers-wake")
    line = typed(fight, "brask: use fire-at-will ", keys)
    prompt = fight.session.preview(line).question.prompt
    usual = fight.session.preview("brask: use fire-at-will hook ").question.prompt
    assert "Ranged Attack" in usual and "Ranged Attack" not in prompt
    assert "Hook" in fight.do(f"{line}40")


def test_a_tactic_steps_to_the_hard_dc():
    fight, line = Scenario("toll-at-vesper-gate"), "tactic red-ledger cruel-taunt "
    assert offered(fight, line) == {"*": "hard DC"}
    assert typed(fight, line, "*") == f"{line}hard "
    assert typed(fight, line, "**") == line
