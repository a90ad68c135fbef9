"""Calling for a check by keys."""

from tests.ui.driver import running


async def test_enter_takes_the_dc_for_the_level_and_then_the_total():
    async with running("cinder-rock") as gm:
        assert "Enter takes 20" in await gm.type("/vex pil⏎")
        assert "70% success, 20% crit" in await gm.type("⏎")
        assert "PASS! Vex: Piloting 30 vs DC 20" in await gm.type("30⏎")
