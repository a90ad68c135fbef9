"""A campaign played by keys alone, as a new GM would: no file is ever opened."""

from tests.ui.driver import running
from tests.ui.routes import on_screen


async def test_three_fights_under_two_rule_sets():
    async with running() as gm:
        # A tactical fight, built with a new party. A level 3 explorer has 21 SP and 48 Hull.
        await gm.type("btactical⏎First Blood⏎Kite⏎Vex, Nima⏎3⏎explorer⏎araider⏎p")
        await gm.type(":set vex max_hp 40⏎:damage us 41⏎:damage vex 12⏎:set raider hp 8⏎")
        await gm.type(":nima: use scan-target raider s !⏎:set raider name Red Talon⏎")
        assert "B goes between fights" in await gm.type(":end fled⏎⏎")
        screen = await gm.type("B")
        assert all(each in screen for each in ("Hull 28/48", "HP 28/40", "40 XP", "Keep Red Talon"))
        assert "Red Talon goes into your library" in await gm.type("j" * 9 + "⏎")
        assert "Hull 37/48" in await gm.type("1⏎22⏎9⏎")
        # Constitution +2 at level 3.
        assert "HP 34/40" in await gm.type("42⏎")

        # A cinematic scene, made from a level. Its ship is its own, and its crew the party's.
        await gm.type("ncinematic⏎The Narrows⏎3⏎p")
        assert gm["Vex"]["hp"] == 34
        await gm.type(":damage us 30⏎:damage vex 4⏎:set nima hero_points 0⏎")
        await gm.type(":check vex piloting dc 15 n10⏎9⏎:end fled⏎⏎")
        screen = await gm.type("B")
        assert all(each in screen for each in ("Hull 37/48", "HP 30/40", "Hero Points 0"))
        # The scene's goal gave 80 XP, on top of the first fight's 40.
        assert "1,000 XP" in await gm.type("6880⏎")
        screen = await gm.type("7+10⏎")
        assert all(each in screen for each in ("level 4", "Hull 49/60", "HP 40/50", " 0 XP"))

        # Tactical again, with the foe who fled.
        assert "survivor" in await gm.type("nnew tactical⏎Old Scores⏎ared talon")
        await gm.type("⏎p")
        assert (gm["Red Talon"]["hp"], gm["Kite"]["hp"]) == (8, 49)
        assert "Red Talon" in gm.session.report(players=True)["combatants"]
        assert gm.session.fight["vex"].sheet.skills == {"piloting": 9}
        assert "Retire Red Talon" in await gm.type(":damage red talon 99⏎<escape>:end destroyed⏎⏎B")
        assert "no longer a survivor" in await gm.type("j" * 9 + "⏎")
        assert "survived" not in gm.session.library.entries["red-talon"].fields
        await gm.type("<escape>o")
        screen = await gm.type("p⏎")
        # A foe one level below the party is worth 30 XP.
        assert all(each in screen for each in ("30 XP", "Old Scores", "The Narrows", "First Blood"))
        assert "Red Talon has fled" in await gm.type("j" * 11 + "⏎")


async def test_a_sheet_is_edited_and_that_is_undone():
    async with on_screen("between-sheet") as gm:
        assert "Hero Points 3" in await gm.type("hero⏎3⏎<escape>")
        assert "Hero Points 3" not in await gm.type("u")


async def test_the_party_is_brought_into_a_bundled_encounter():
    async with on_screen("between-next") as gm:
        await gm.type("mite storm⏎p")
        assert gm.session.fight.title == "Mite Storm" and gm["Wayfarer"]["hp"] == 57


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
        screen = await gm.type("jj")
        assert "Hull 57/77" in screen and "Hull 57 → 77 of 77" in screen
        assert "Hull 77/77" in await gm.type("⏎")
        assert "Hull 57/77" in await gm.type("u")
        assert "Hull 77/77" in await gm.type("U")


async def test_a_bad_answer_is_asked_again_and_escape_keeps_nothing():
    async with on_screen("between") as gm:
        assert "is not a roll" in await gm.type("⏎⏎lots⏎")
        assert "Hull 57/77" in await gm.type("<ctrl+u>25⏎<escape>")
        assert "nothing to undo" in await gm.type("u")


async def test_a_fight_whose_save_is_gone_says_so(home):
    async with on_screen("between") as gm:
        party = home / "parties" / "wayfarer.toml"
        party.write_text(party.read_text().replace("cinder-rock-1", "gone"))
        assert "no longer at" in await gm.type("3" + "j" * 8 + "⏎")


async def test_the_dead_are_shown_and_can_be_replaced():
    async with running("cinder-rock") as gm:
        screen = await gm.type(":out vex dead⏎:end fled⏎⏎B")
        assert "Dead" in screen and "9 Revive" in screen
        screen = await gm.type("x⏎")
        assert "Vex has left the party" in screen and "Revive" not in screen
        assert "New to the party: Ivo" in await gm.type("cIvo⏎")
        assert "Vex: HP 54 → 1 of 54; no longer dead" in await gm.type("uu9")


async def test_a_digit_starts_its_job():
    async with on_screen("between") as gm:
        assert "Hull 77/77" in await gm.type("3")
        assert "Who repairs, and how ›" in await gm.type("u1")
