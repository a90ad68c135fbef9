"""Four players in browsers and a GM play a round. `Room.play` gives the GM one key for a move."""

import asyncio

from playwright.async_api import expect

from tests.web.browser.chromium import room


async def test_the_first_round_of_the_example():
    async with room("cinder-rock", "vdread⏎") as table:
        gm = table.gm
        vex, nima, tikk, oruk = await table.crew("Vex", "Nima", "Tikk", "Oruk")

        await gm.type("i")
        await asyncio.gather(
            oruk.tap("2", "Send 2"),
            tikk.tap("3", "Send 3"),
            nima.tap("Give a total", "1", "6", "Send 16"),
            vex.tap("9", "Send 9"),
        )
        await table.gm_sees("Dreadwing's initiative")
        await gm.type("21⏎")
        await asyncio.gather(vex.tap("No"), nima.tap("No", "No"), oruk.tap("Yes"))
        await table.gm_sees("Oruk: Lock On")
        await gm.type("n")
        initiatives = [gm[name]["initiative"] for name in ("Vex", "Nima", "Tikk", "Oruk")]
        assert initiatives == [9 + 13, 16, 3 + 11, 2 + 8]

        await expect(vex.header).to_contain_text("Your turn")
        await table.play(vex, "Juke", "17", "Send 17")
        await expect(vex.latest).to_contain_text("Vex: Juke (Contact 1) 30: success")
        await table.play(vex, "Evade", "2 actions", "Send")
        await table.end_turn(vex)

        await expect(nima.header).to_contain_text("You are next")
        await gm.type("130 25⏎")
        await expect(nima.dialog).to_contain_text("Hack Munition?")
        await nima.tap("No")
        await expect(vex.header.get_by_role("img", name="Hull 72 of 77")).to_be_visible()
        await gm.type("n")

        await table.play(nima, "Scan Target", "18", "Send 18")
        await nima.tap("Maps")
        await nima.tap_square("P6")
        await expect(nima.dialog).to_contain_text("Nima moves to the drones")
        await table.send(nima, "Send")
        await table.end_turn(nima)

        tikk.taps = 0
        await table.play(tikk, "Cosmic Cannon", "15", "Send 15", then=("9", "Send 9"))
        assert tikk.taps == 5, "three for the attack and two for its damage"
        assert gm["Dreadwing"]["sp"] == 32 - 9
        await table.end_turn(tikk)

        await oruk.open("Area Fire")
        await expect(oruk.dialog).to_contain_text("Catches Dreadwing")
        await table.send(oruk, "Send", then=("1", "0", "Send 10"))
        # The app rolls the enemy's basic save.
        assert 32 - 9 - gm["Dreadwing"]["sp"] in (5, 10, 20)
        await table.end_turn(oruk)
        await expect(vex.header).to_contain_text("Round 2")


async def test_a_round_in_the_void():
    async with room("ember-wake", "i20⏎18⏎16⏎14⏎12⏎11⏎9⏎5⏎t15⏎9⏎n") as table:
        odile, garrick, fenn, sabeth = await table.crew("Odile", "Garrick", "Fenn", "Sabeth")

        await odile.open("Move the ship")
        await odile.tap_square("U18")
        await expect(odile.dialog).to_contain_text("flies 300 ft to U18")
        await table.send(odile, "Send")
        await table.end_turn(odile)
        await table.gm.type("n")

        await table.play(odile, "Evade", "Send")
        await table.end_turn(odile)
        await table.play(garrick, "Fire Plasma 2", "15", "Send", then=("1", "8", "Send 18"))
        assert table.gm["Cinderjack"]["hp"] == 50 + 10 - 18
        await table.end_turn(garrick)
        await table.play(fenn, "Extinguish", "Send")
        await expect(fenn.latest).to_contain_text("the fire at J3 is out")
        await table.end_turn(fenn)
        await sabeth.open("Move")
        await sabeth.tap("Square up")
        await table.send(sabeth, "Send")
        await expect(sabeth.latest).to_contain_text("F4")
        await table.end_turn(sabeth)
        await expect(odile.header).to_contain_text("Hull Rat 1")


async def test_a_narrative_round():
    async with room("toll-at-vesper-gate", ":tactic ledger open-fire f⏎") as table:
        ilsa, dov, kett, yuna = await table.crew("Ilsa", "Dov", "Kett", "Yuna")

        await table.play(ilsa, "Provide Aid", "Dov", "Diplomacy", "15", "Send", then=["No"])
        await table.play(dov, "Outmaneuver", "Piloting", "2", "Send")
        await expect(dov.latest).to_contain_text(f"Piloting {2 + 10 + 1 + 3}")
        await table.play(kett, "Fire at Will", "Ranged", "1", "Send")
        await table.play(yuna, "Overpower Systems", "Engineering", "1", "Send")
        await expect(yuna.header).to_contain_text("You have acted")
        await table.gm.type("n")
        await expect(ilsa.header).to_contain_text("Round 2")


async def test_a_cinematic_round():
    async with room("ferry-in-the-fire", "i22⏎27⏎16⏎18⏎10⏎n") as table:
        crew = await table.crew("Isaude", "Bram", "Sprocket", "Corvo")
        isaude, bram, sprocket, corvo = crew

        await table.play(isaude, "Calm the Crowd", "10", "Send")
        await table.end_turn(isaude)
        await table.play(bram, "Haul Them Across", "Athletics", "4", "Send")
        await table.play(bram, "Hero Point", "10", "Send")
        await table.end_turn(bram)
        await table.play(sprocket, "Shore Up a Hull", "Ferry", "10", "Send", then=("9", "Send"))
        assert table.gm["Ferry"]["hp"] == 70 + 9
        await table.end_turn(sprocket)
        await table.play(corvo, "Hold the Tow", "12", "Send")
        await table.end_turn(corvo)

        await corvo.tap("Scene")
        for clock in ("Passengers 2 of 9", "Sinking 0 of 7"):
            await expect(corvo.page.get_by_role("img", name=clock)).to_be_visible()
