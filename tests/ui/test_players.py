"""The players' screen, in the GM's window and in a second process."""

import sys

import pytest

from tests.ui.driver import running
from tests.ui.test_playing import BEGUN

TACSHIP = [sys.executable, "-m", "tacship"]


async def test_a_key_shows_what_the_players_see():
    async with running("cinder-rock", (140, 42)) as gm:
        screen = await gm.type(BEGUN + ":note a trap⏎ddread 80⏎p")
        assert "Contact 1" in screen and "damaged" in screen
        assert not any(secret in screen for secret in ("Dreadwing", "Tachyon", "trap", "122"))
        assert "Dreadwing" in await gm.type("x")


async def test_a_hidden_turn_leaves_no_trace():
    async with running("cinder-rock", (140, 42)) as gm:
        before = await gm.type(":init vex 22 dread 21 nima 16 tikk 14 oruk 10⏎np")
        assert await gm.type("xnm1⏎ddread 9⏎p") == before


async def test_an_earlier_line_is_amended_after_a_look_at_what_changes():
    async with running("cinder-rock") as gm:
        screen = await gm.type(BEGUN + "dus 17⏎nnAtakes 17⏎<backspace>9⏎")
        assert "sp 3 → 1" in screen and gm["Wayfarer"]["sp"] == 3
        await gm.type("⏎")
        assert (gm["Wayfarer"]["sp"], gm.report["active"]) == (1, "Nima")


def test_the_watcher_follows_the_gm_through_undo_and_into_the_next_fight(home):
    pytest.importorskip("pty")
    from tests.terminal import Terminal

    with Terminal([*TACSHIP, "watch"], columns=100, rows=24) as tv:
        tv.wait_for("Waiting for a fight")
        assert not home.exists()
        with Terminal([*TACSHIP, "cinder-rock"]) as gm:
            gm.wait_for("? help")
            tv.wait_for("Wayfarer", "77/77")
            gm.send("vdread\rdus 25\r")
            tv.wait_for("Contact 1", "72/77")
            gm.send("uu")
            tv.wait_for("77/77")
            gm.settle()
            tv.settle()
            assert "Contact" not in tv.text and "Dreadwing" not in tv.text
            gm.send("o/mite\r")
            tv.wait_for("Tin Heron")
