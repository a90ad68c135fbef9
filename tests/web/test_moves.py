"""A move and its roll, from a device through the real server to the GM's screen and back."""

import math

from tests.web.table import open_table, until

NIMAS_TURN = ":reveal dreadwing⏎:init nima 30 oruk 25 vex 20 tikk 15 dreadwing 10⏎n"


async def test_one_key_plays_a_move_whose_die_comes_from_the_phone():
    async with open_table(keys=NIMAS_TURN) as table:
        gm, phone = table.gm, await table.seated("Nima")
        actions = phone.shown["snapshot"]["actions"]
        key = next(each["key"] for each in actions if each["name"] == "Scan Target")
        (await phone.propose(key, target="contact-1")).raise_for_status()
        await until(lambda: "Nima proposes" in gm.text)
        # The GM has had time to read it.
        gm.screen._phones.clock = lambda: math.inf
        await gm.type("⏎")
        (question,) = (await phone.sees(lambda shown: shown["questions"]))["questions"]
        assert (question["dice"], question["modifier"]) == ("1d20", 10)
        (await phone.post("answer", question=question["id"], reply="n17")).raise_for_status()
        shown = await phone.sees(lambda shown: shown["proposal"]["status"] == "done")
        assert "Dreadwing" in str(shown["snapshot"]["order"])
