"""Importing in the app: a file, or a stat block that is pasted, typed or mended."""

import pytest

from tests.ui.driver import running
from tests.ui.routes import STAT_BLOCK

HOUND = "Rust Hound Creature 2\nAC 17; Fort +9, Ref +6, Will +4\nHP 30"


async def added_hound(gm):
    await gm.type("⏎/cinder⏎arust hound⏎")
    return gm["Rust Hound"]["hp"], gm["Rust Hound"]["ac"]


async def test_a_stat_block_is_typed_and_corrected_before_it_is_read():
    async with running() as gm:
        await gm.type("i" + HOUND.replace("\n", "⏎") + "<left><backspace>4<ctrl+s>")
        assert await added_hound(gm) == (40, 17)


async def test_what_was_read_from_a_paste_can_be_corrected():
    async with running() as gm:
        await gm.type("i")
        assert "What was read" in await gm.paste(HOUND)
        await gm.type("e<down><down><end>0<ctrl+s>")
        assert await added_hound(gm) == (300, 17)


@pytest.mark.parametrize("keys", ["", "i"], ids=["home", "import"])
async def test_a_block_that_cannot_be_read_stays_to_be_mended(keys):
    async with running() as gm:
        await gm.type(keys)
        assert "nothing to import" in await gm.paste("Rust Hound\nis a [b]dog")
        assert "is a [b]dog" in await gm.type("<ctrl+s>")
        await gm.type("<end> Creature 2<down><end>⏎")
        await gm.paste("AC 17\nHP 30")
        await gm.type("<ctrl+s>")
        assert await added_hound(gm) == (30, 17)


@pytest.mark.parametrize("form", ["{}", "'{}' "], ids=["typed", "dropped"])
async def test_enter_reads_a_path(tmp_path, form):
    path = tmp_path / "rust hound.txt"
    path.write_text(HOUND)
    async with running() as gm:
        await gm.type("i")
        assert "enter read the file" in await gm.paste(form.format(path))
        await gm.type("⏎")
        assert await added_hound(gm) == (30, 17)


async def test_a_wrong_path_stays_with_the_reason():
    async with running() as gm:
        assert "No such file" in await gm.type("ino such.json⏎")
        assert "Choose a fight" in await gm.type("<escape>")


@pytest.mark.parametrize("key", ["<escape>", "<ctrl+c>", "<ctrl+q>"])
async def test_leaving_a_typed_block_asks(key):
    async with running() as gm:
        assert "y/N" in await gm.type("iHound⏎AC 17" + key)
        assert "AC 17" in await gm.type("⏎")


async def test_a_huge_paste_is_read_but_not_offered_for_editing():
    async with running() as gm:
        await gm.type("i")
        assert "nothing to import" in await gm.paste("junk\n" * 30_000)
        assert "junk" not in gm.text
        assert "What was read" in await gm.paste(STAT_BLOCK)
