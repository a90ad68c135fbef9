"""What must stay readable at 80x24."""

import pytest

from tacship.ui.board.names import shortened
from tests.ui.driver import running

OPENING = ":init ansa 30 teal 29 gudrun 28 kip 27 comet 2 storm 1⏎n"


async def test_what_was_read_aloud_goes_as_the_turn_ends():
    async with running("the-singing-comet") as gm:
        assert "Read aloud" in await gm.type(f"{OPENING}:use take-readings f⏎")
        assert "Read aloud" not in await gm.type("n")


async def test_a_taken_seat_is_in_view_and_a_refusal_keeps_its_sense():
    async with running("the-singing-comet") as gm:
        screen = await gm.type(f"{OPENING}:role ansa science officer⏎")
        assert "science   Ansa" in screen
        rows = [row.detail for row in gm.session.view().sheet.actions]
        assert any(row.startswith("Ansa has another seat,") for row in rows)
        assert "officer this round" not in screen


async def test_the_strip_tells_hit_points_from_other_numbers():
    async with running("wasps-over-kettle") as gm:
        assert "Wasp 1 ♥18" in await gm.type(":init wasp-1 40⏎n")


@pytest.mark.parametrize(
    ("name", "short"),
    [("Captain Vashti", "Vashti"), ("Dr. Oren Pell", "Oren"), ("Captain of the Guard", "Captain")],
)
def test_a_title_goes_before_a_name_does(name, short):
    assert shortened(name, 8) == short


async def test_a_repair_is_no_weapon_on_the_sensor_map():
    async with running("cinder-rock") as gm:
        await gm.type(":damage us 40⏎")
        for who in gm.session.fight.combatants:
            weapon = gm.session.view(who).stage[1].weapon
            assert weapon is None or weapon.name != "Emergency Repairs"
        assert "█ Emergency" not in await gm.type(":vex: use emergency-repairs ")


async def test_the_builders_threat_counts_reinforcements_apart():
    async with running() as gm:
        await gm.type("btactical⏎Ambush⏎Kite⏎A, B, C, D⏎3⏎explorer⏎araider⏎")
        # A foe of the party's level is worth 40 XP.
        screen = await gm.type("vround 2⏎add 2 raider<escape>")
        assert "trivial, 40 XP; with events severe, 120 XP" in screen


def test_a_bonus_to_an_unknown_modifier_is_put_in_words(play):
    fight = play(
        """rules = "cinematic"
        ship = { name = "Kite", skills = { piloting = 1 } }
        crew = [{ name = "Vex" }]"""
    )
    hint = fight.session.run("check vex piloting dc 15").question.hint
    assert "Piloting with +1 Kite" in hint and "(?" not in hint
