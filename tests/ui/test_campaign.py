"""A campaign played by keys alone, as a new GM would: no file is ever opened."""

from tests.ui.driver import running
from tests.ui.routes import on_screen


async def test_a_party_is_made_from_an_encounter_on_the_home_screen(home):
    async with running() as gm:
        assert "A new party" in await gm.type("p")
        screen = await gm.type("⏎")
        assert "Wayfarer" in screen and "Hull 77/77" in screen and "0 XP" in screen
        assert "wayfarer.toml" in await gm.type("<escape>p")


async def test_b_offers_the_carry_that_was_skipped_and_then_goes_on():
    async with running("cinder-rock") as gm:
        assert "› carry" in await gm.type(":damage vex 4⏎:end fled⏎<escape>B")
        assert "HP 50/54" in await gm.type("⏎")
        assert type(gm.screen).__name__ == "BetweenFightsScreen"


async def test_a_job_is_previewed_done_and_undone():
    async with on_screen("between") as gm:
        screen = await gm.type("3")
        assert "Hull 57/77" in screen and "Hull 57 → 77 of 77" in screen
        assert "Hull 77/77" in await gm.type("⏎")
        assert "Hull 57/77" in await gm.type("u")
        assert "Hull 77/77" in await gm.type("U")


async def test_a_bad_answer_is_asked_again_and_escape_keeps_nothing():
    async with on_screen("between") as gm:
        assert "is not a roll" in await gm.type("⏎⏎⏎⏎⏎lots⏎")
        assert "Hull 57/77" in await gm.type("<ctrl+u>25⏎<escape>")
        assert "nothing to undo" in await gm.type("u")


async def test_a_fight_whose_save_is_gone_says_so(home):
    async with on_screen("between") as gm:
        party = home / "parties" / "wayfarer.toml"
        party.write_text(party.read_text().replace("cinder-rock-1", "gone"))
        assert "no longer at" in await gm.type("3⏎6jjj⏎")
