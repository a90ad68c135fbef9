"""The active player's actions on the players' screen."""

import pytest

from tacship.ui.screens.watch import paint
from tests.scenario import Scenario
from tests.ui.driver import running


def screen(fight, size):
    rows = paint(fight.session.broadcast(), *size)
    assert len(rows) == size[1]
    return "\n".join("".join(text for text, _ in row) for row in rows)


@pytest.mark.parametrize("size", [(80, 24), (140, 42)])
@pytest.mark.parametrize(
    ("encounter", "script", "title", "action"),
    [
        ("cinder-rock", "init vex 99; next", "Vex's actions", "Boost Thrusters"),
        ("lantern-duel", "ships us 99; next", "Isk's actions", "Fly"),
        ("toll-at-vesper-gate", "tactic red-ledger raise-shields", "Ilsa's actions", "Taunt Enemy"),
        ("the-singing-comet", "init kip 99; next", "Kip's actions", "Take Readings"),
    ],
)
def test_they_show_under_every_rule_set(encounter, script, title, action, size):
    fight = Scenario(encounter)
    fight.do(script)
    assert action in screen(fight, size).partition(title)[2]


def test_a_foes_turn_shows_none():
    fight = Scenario("cinder-rock")
    fight.do("reveal dreadwing; init dreadwing 99; next")
    assert "'s actions" not in screen(fight, (140, 42))


async def test_p_shows_them():
    async with running("cinder-rock") as gm:
        assert "Vex's actions" in await gm.type(":init vex 99<enter>np")
