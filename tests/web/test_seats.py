"""Joining the table, and keeping a seat."""

from tests.web.table import open_table


async def test_a_player_picks_a_character_and_the_gm_admits_them_with_one_key():
    async with open_table() as table:
        phone = await table.device().connect()
        assert (phone.shown["status"], phone.shown["snapshot"]) == ("choosing", None)
        assert "Vex" in [each["name"] for each in phone.shown["characters"]]
        phone = await table.asking("Vex")
        assert "^y admit Vex" in table.gm.lines[-1]
        await table.gm.type("<ctrl+y>")
        shown = await phone.sees(status="seated", seat="Vex")
        assert shown["snapshot"]["me"]["name"] == "Vex"
        assert table.gm.lines[-1].endswith("P table V ")
