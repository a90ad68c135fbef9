"""Leaving a command between two questions does not lose what the table has called out."""

import pytest

from tests.ui.driver import running


@pytest.mark.parametrize("leaving", ["<escape>", "<ctrl+c>"])
@pytest.mark.parametrize(
    ("encounter", "first", "second", "third"),
    [("cinder-rock", "Vex", "Nima", "Tikk"), ("ember-wake", "Odile", "Garrick", "Fenn")],
)
async def test_initiatives_already_given_are_kept(encounter, first, second, third, leaving):
    async with running(encounter) as gm:
        assert "esc keep these" in await gm.type("i22⏎16⏎1")
        assert "? help" in await gm.type(leaving)
        assert gm.report["log"] == [f"{first}: initiative 22", f"{second}: initiative 16"]
        assert f"{third}'s initiative" in await gm.type("i")
        await gm.type("<escape>u")
        assert gm.report["log"] == []


async def test_ship_initiatives_already_given_are_kept():
    async with running("ember-wake") as gm:
        await gm.type("t40⏎<escape>n")
        assert "Patient Heron: ship initiative 40" in gm.report["log"]


async def test_kept_initiatives_are_replayed_by_an_amendment():
    async with running("cinder-rock") as gm:
        await gm.type(":note one⏎i22⏎<escape>:amend 2 note two⏎")
        assert gm.report["log"] == ["Note: two", "Vex: initiative 22"]


ATTACK = "dreadwing: use polarizing-beam us !"


async def test_a_cancelled_command_comes_back_from_the_history_with_its_answers():
    async with running("cinder-rock") as gm:
        screen = await gm.type(f"vdread⏎:{ATTACK}⏎29⏎n<escape>")
        assert "none of it happened" in screen and "press : and ↑" in " ".join(screen.split())
        assert "› 29" in await gm.type(":note between⏎:<up><up>⏎")
        await gm.type("⏎n3⏎")
        assert any("29" in line for line in gm.report["log"][-4:])
        assert "› 29" not in await gm.type(":<up>⏎")


async def test_the_same_command_typed_afresh_starts_with_no_answers():
    async with running("cinder-rock") as gm:
        assert "› 29" not in await gm.type(f"vdread⏎:{ATTACK}⏎29⏎n<escape>:{ATTACK}⏎")
