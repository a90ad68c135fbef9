"""The bundled encounters played to their end, and the screen."""

import re

import pytest

from tests.scenario import Scenario
from tests.ui.driver import keystrokes, running

DUEL = "toll-at-vesper-gate"
#: Open Fire hits, and each PC names a skill and beats DC 14 by 5: 8 successes a round.
ODD_ROUND = "120⏎" + "2bluff 19⏎" + "1piloting 19⏎" + "1ranged 19⏎" + "1engineering 19⏎" + "n"
EVEN_ROUND = "120⏎" + "2int 19⏎" + "1acr 19⏎" + "1piloting 19⏎" + "1computers 19⏎" + "n"
#: 30 successes are six hits, which leave it at 1 HP, and it flees.
LAST_ROUND = "120⏎" + "2int 19⏎" + "1acr 19⏎" + "1piloting 19⏎"


async def test_the_duel_is_played_to_its_end_by_keys():
    assert len(keystrokes(ODD_ROUND)) <= 60
    async with running(DUEL) as gm:
        assert "next: Red Ledger's tactic" in gm.text
        screen = await gm.type(ODD_ROUND)
        assert (gm["Red Ledger"]["hp"], gm["Red Ledger"]["successes"]) == (6, 3)
        assert "✕ Bluff" in screen
        assert "Victory › end" in await gm.type(EVEN_ROUND + ODD_ROUND + LAST_ROUND)
        screen = await gm.type("⏎")
        # The Ablative Plating stops one of four hits.
        assert (gm.report["outcome"], gm["Marigold"]["hp"]) == ("fled", 2)
        assert "1,600 XP (400 each)" in screen


async def test_picking_an_action_shows_each_skill_with_its_dc_and_chance():
    async with running(DUEL) as gm:
        screen = await gm.type("traise⏎j1")
        assert re.search(r"▶Piloting +\+11 DC 14 Avg +90%", screen)
        assert re.search(r"Perception +\+6 DC 19 Hard +40%", screen)


async def test_the_selection_moves_on_to_the_next_pc_who_has_not_acted():
    async with running(DUEL) as gm:
        screen = await gm.type("6⏎jjefire-at-will 1⏎")
        assert "✓ Kett" in screen
        assert "Yuna, engineer" in screen
        assert "Ilsa, captain" in await gm.type("11⏎")


@pytest.mark.parametrize("size", [(80, 24), (140, 42)])
async def test_five_ships_each_have_a_card_with_pips(size):
    async with running("the-gulpers-wake", size) as gm:
        screen = await gm.type("acorsair⏎:set gulper threshold 3⏎")
        assert len(re.findall("HP ●●●", screen)) == 5
        assert len(re.findall(r"Succ\w* ○○", screen)) == 4


async def test_the_help_finds_a_rule():
    async with running(DUEL) as gm:
        assert "chief mate" in (await gm.type("?deride")).lower()


def test_the_fight_against_three_is_played_to_its_end():
    fight = Scenario("the-gulpers-wake")
    fight.do("""
        tactic gulper engulf 28; tactic hook open-fire 23 react us quantum-defender 22
        tactic jackal chaff 23
        finch: use escape 25 resolve
        oda: use taunt gulper bluff 25
        brask: use fire-at-will ranged 24 react us tracking-weapons 30
        teo: use overpower engineering 25 with mine-layer
        zuri: use scry mysticism 25
        next 22
    """)
    # 1 + 2 + 2 + 2 + 2 successes are a hit and a half, and the mines deal another.
    assert (fight["Gulper"]["hp"], fight["Long Odds"]["hp"]) == (3, 4)
    fight.do("""
        damage gulper 2
        tactic gulper make-repairs; tactic hook ram 23; tactic jackal flee
        score gulper 3
        finch: use stunt gulper acrobatics 25
        oda: use taunt intimidate 25
        next
    """)
    # The wreckers give up as the Gulper is disabled, before the Jackal can get away.
    assert [fight[name]["reason"] for name in ("Gulper", "Jackal")] == ["disabled", "surrendered"]
    # Tiers 7, 5 and 5 count as 9, which for a tier 9 party is hard, at CR 11.
    assert (fight.report["xp"], fight.report["xp_each"]) == (12_800, 2_560)
