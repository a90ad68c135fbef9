"""What the screen looks like, at any size and with any names."""

import os
from pathlib import Path

import pytest
from rich.cells import cell_len

from tests.ui.driver import running
from tests.ui.routes import on_screen
from tests.ui.test_playing import BEGUN

AWKWARD = """
title = "[/] [bold]x"
[ship]
name = "船の名前 🚀"
[[crew]]
name = "Vex [/] x"
at = "pilot"
[[crew]]
name = "李雷"
at = "gunnery"
[[enemies]]
name = "[prone] ⚔️"
"""


def assert_fills_the_screen(gm):
    assert {cell_len(line) for line in gm.lines} == {gm.app.size.width}


def assert_snapshot(screen, name, size):
    """After a wanted change, remake these with UPDATE_SNAPSHOTS=1 and look at them."""
    path = Path(__file__).with_name("snapshots") / f"{name}-{size[0]}x{size[1]}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(screen + "\n", encoding="utf-8")
    assert screen + "\n" == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("size", [(80, 24), (140, 42)])
async def test_snapshot(size):
    async with running("cinder-rock", size) as gm:
        screen = await gm.type(BEGUN + "t428⏎3⏎nm2⏎2n9⏎134 35")
    assert_snapshot(screen, "fight", size)


async def test_everything_is_in_view_at_80x24():
    async with running("cinder-rock") as gm:
        screen = await gm.type(BEGUN)
        wanted = ("22 Vex", "Deck", "Sensors", "20/20", "77/77", "Compromised", "Stations")
        assert [
            text for text in (*wanted, "AC 24 = 23", "Juke", "Vex's turn") if text not in screen
        ] == []


async def test_it_survives_any_resize():
    async with running("cinder-rock") as gm:
        await gm.type(BEGUN + "dus 5")
        for size in [
            (1, 1),
            (39, 15),
            (40, 16),
            (60, 20),
            (115, 60),
            (116, 30),
            (400, 120),
            (80, 24),
        ]:
            await gm.pilot.resize_terminal(*size)
            assert_fills_the_screen(gm)
        assert "SP 20 → 15" in gm.text


@pytest.mark.parametrize("size", [(80, 24), (140, 42)])
async def test_names_stay_text_and_keep_the_maps_aligned(tmp_path, size):
    path = tmp_path / "awkward.toml"
    path.write_text(AWKWARD, encoding="utf-8")
    async with running(path, size) as gm:
        screen = await gm.type("n:note [red]hi[/red]⏎")
        assert all(text in screen for text in ("[/] [bold]x", "Vex [/] x", "[prone]", "[red]hi"))
        assert_fills_the_screen(gm)


async def test_a_banner_keeps_its_text_colours_off_its_background():
    async with on_screen("forecast") as gm:
        assert len({segment.style.bgcolor for segment in gm.strips[0]}) == 1
