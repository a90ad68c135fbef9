"""What the screen says when a reaction or an upgrade is offered."""

import pytest
from textual.events import Paste

from tests.ui.driver import running

ENCOUNTER = """
rules = "narrative"
ship = { name = "Lark", tier = 4, upgrades = ["quantum defender"] }
crew = [{ name = "Gus", role = "gunner" }]
enemies = [{ name = "Hulk", tier = 4 }]
"""


@pytest.mark.parametrize("pasted", ["", "\nnote after"])
async def test_escape_declines_an_offer_as_the_footer_says(tmp_path, pasted):
    path = tmp_path / "offer.toml"
    path.write_text(ENCOUNTER, encoding="utf-8")
    async with running(path) as gm:
        hp = gm["Lark"]["hp"]
        await gm.send(Paste(f"tactic hulk open-fire 40{pasted}"))
        screen = await gm.type("⏎")
        assert "Quantum Defender? y/N" in screen and "app offers" not in screen
        assert "n esc no" in gm.lines[-1] and "ctrl+c cancel" in gm.lines[-1]
        await gm.type("<escape>")
        assert gm["Lark"]["hp"] == hp - 1
