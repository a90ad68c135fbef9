"""A key that cannot go straight on asks for what it lacks, or says what to do."""

from tests.scenario import Scenario
from tests.ui.driver import running

TACTICS = "tactic gulper open-fire f; tactic hook ram f; tactic jackal cruel-taunt f"


async def test_an_action_asks_which_enemy_and_takes_a_digit():
    async with running("the-gulpers-wake") as gm:
        await gm.type("".join(f":{line}⏎" for line in TACTICS.split("; ")))
        assert "1 gulper  2 hook  3 jackal" in await gm.type("2⏎")
        assert "Taunt Enemy (Hook)" in await gm.type("2")


def test_the_roll_on_the_line_waits_for_the_enemy_to_be_named():
    asked, named = Scenario("the-gulpers-wake"), Scenario("the-gulpers-wake")
    asked.do(TACTICS)
    assert "Name the enemy" in asked.refusal("use taunt-enemy 35")
    assert asked.ask("use taunt-enemy 35", "hook").fight
    named.do(f"{TACTICS}; use taunt-enemy hook 35")
    assert asked.report == named.report


def test_enter_alone_takes_a_random_critical_effect():
    fight = Scenario("lantern-duel")
    assert "Enter alone" in fight.ask("critical reaver").question.hint
    result = fight.ask("critical reaver", "")
    assert not result.refusal
    assert result.fight or not result.question.prompt.startswith("Critical effect")


async def test_a_move_with_no_end_points_to_the_arrows():
    async with running("lantern-duel") as gm:
        shown = await gm.type("nn1⏎")
        assert "pick it with the arrows" in shown
        assert "WAYPOINT" not in shown


async def test_a_ship_that_has_flown_its_speed_is_not_told_to_fly():
    async with running("lantern-duel") as gm:
        assert "m flies the ship" in await gm.type("nn")
        assert "Marigold can fly no further" in await gm.type("2⏎")


def test_an_area_attack_explains_a_dc_that_is_not_the_sheets():
    fight = Scenario("cinder-rock")
    fight.do("reveal dreadwing")
    assert "DC 21 +1 tracking" in fight.ask("oruk: use area-fire !").question.hint
