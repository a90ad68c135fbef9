"""The guided first round, played from its own words."""

import pytest

from tacship.ui.screens.fight.guide import LESSONS
from tests.ui.driver import running

NAMED = {"enter": "⏎", "esc": "<escape>"}


def keys_in(lesson):
    return "".join(NAMED.get(part, part) for part in lesson.text.split("`")[1::2])


@pytest.mark.parametrize("size", [(80, 24), (140, 42)])
async def test_doing_as_it_says_plays_the_round(size):
    async with running(size=size) as gm:
        await gm.type("g")
        for number, lesson in enumerate(LESSONS, 1):
            assert f"{number}/{len(LESSONS)} " in gm.lines[-2]
            await gm.type(keys_in(lesson))
            while "At each question" in lesson.text and gm.screen.line.is_open:
                await gm.type("⏎")
        assert "G end" not in gm.text
        assert (gm.report["round"], gm.report["active"]) == (2, "Vex")
        assert (gm["Nima"]["at"], gm["Dreadwing"]["sp"]) == ("generator", 20)


async def test_undo_goes_back_a_lesson():
    async with running("cinder-rock") as gm:
        assert "Press G for a guided" in gm.text
        assert " 2/" in await gm.type("Gvdread⏎")
        assert " 1/" in await gm.type("u")


async def test_it_is_not_offered_in_any_other_fight():
    async with running("shard-run") as gm:
        assert "guided" not in gm.text
        assert "press o, and then g" in await gm.type("G")
