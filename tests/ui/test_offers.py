"""What the screen says when a reaction, an upgrade or a whole line is offered."""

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


TAKE_OR_SKIP = "Enter takes this line and Escape skips it"


async def test_a_letter_does_not_spoil_the_offer_to_end_or_to_carry(tmp_path):
    path = tmp_path / "offer.toml"
    path.write_text(ENCOUNTER, encoding="utf-8")
    async with running(path) as gm:
        assert "› end\n" in await gm.type(":next⏎⏎:damage hulk 999⏎")
        screen = await gm.type("nn")
        assert "› end\n" in screen and TAKE_OR_SKIP in screen
        assert TAKE_OR_SKIP not in await gm.type("⏎")
        screen = await gm.type("n")
        assert "› carry\n" in screen and TAKE_OR_SKIP in screen
        assert "? help" in await gm.type("<escape>")
        assert "› note\n" in await gm.type(":note")


@pytest.mark.parametrize(
    ("keys", "line"), [("n now", "carry now"), ("<backspace>n", "carrn"), ("<home>n", "ncarry")]
)
async def test_an_offered_line_can_still_be_edited(keys, line):
    async with running("cinder-rock") as gm:
        screen = await gm.type(f":end⏎{keys}")
        assert f"› {line}" in screen and TAKE_OR_SKIP not in screen
