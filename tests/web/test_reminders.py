"""What the fight's screen says of the table, and when it stops saying it."""

from tests.ui.driver import running
from tests.web.table import open_table, until

VEX_TO_ACT = "vdread⏎:init vex 22 nima 16 tikk 14 oruk 10 dread 5⏎<escape>n"
REMINDER = "P opens it again"


async def test_a_table_that_was_open_at_quitting_is_mentioned_once_and_stays_closed():
    async with open_table():
        pass
    async with running("ember-wake") as gm:
        assert REMINDER in gm.text and gm.app.table is None
    async with running("ember-wake") as gm:
        assert REMINDER not in gm.text


async def test_a_table_that_the_gm_closed_is_not_mentioned():
    async with open_table() as opened:
        await opened.gm.type("PC")
    async with running("ember-wake") as gm:
        assert REMINDER not in gm.text


async def test_the_corner_has_only_this_fights_seats():
    async with open_table("lantern-duel") as opened:
        await opened.seated("Bruna")
        assert "P table B" in await opened.gm.send()
    async with open_table("cinder-rock") as opened:
        assert "P table open" in opened.gm.text


async def test_a_direct_move_clears_a_notice():
    async with open_table("cinder-rock", VEX_TO_ACT) as opened:
        vex, gm = await opened.seated("Vex"), opened.gm
        assert "Undone" in await gm.type(":set table players direct⏎dus 5⏎u")
        await vex.sees(lambda shown: shown["snapshot"]["step"] == gm.session.broadcast().step)
        (await vex.propose("pilot/evade")).raise_for_status()
        await until(lambda: gm["Vex"]["actions"] == 2)
        assert "Undone" not in await gm.send()
