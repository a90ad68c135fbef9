"""What goes wrong around a fight, as the GM meets it in the app."""

import asyncio
import os
import re
from itertools import product
from pathlib import Path

import pytest
from rich.cells import cell_len

from tacship.files.text import FileProblem
from tacship.session import opening
from tests.ui.driver import keystrokes, running
from tests.ui.routes import ROUTES, on_screen

#: Those around the smallest that shows a screen, or with EVERY_SIZE=1 all from 80x24 down.
SIZES = [(79, 23), (60, 20), *product((41, 40, 39, 1, 0), (17, 16, 1, 0))]
if os.environ.get("EVERY_SIZE"):
    SIZES = list(product(range(80, -1, -1), range(24, -1, -1)))


def unwrapped(screen):
    return re.sub(r"\s+", "", screen)


def shields_in(path):
    session = opening.resume(path)
    session.close()
    return session.fight["wayfarer"].sp


@pytest.fixture
def save(tmp_path):
    return tmp_path / "fight.tacship"


@pytest.mark.parametrize("name", ROUTES)
async def test_a_screen_shrinks_to_nothing_and_comes_back(name):
    async with on_screen(name) as gm:
        await asyncio.sleep(0.2 if name == "forecast" else 0)
        await gm.resize(80, 24)
        before = gm.text
        for width, height in SIZES:
            await gm.resize(width, height)
            if width and height:
                assert [cell_len(line) for line in gm.lines] == [width] * height
        await gm.resize(80, 24)
        assert gm.text == before


@pytest.mark.parametrize("name", ROUTES)
async def test_ctrl_c_backs_out_of_every_screen_and_never_quits(name):
    async with on_screen(name) as gm:
        screen = gm.screen
        await gm.send(*keystrokes("<ctrl+c>"))
        assert gm.screen is not screen or "To quit, press q" in gm.text
        await gm.send(*keystrokes("<ctrl+c>" * 8))
        assert gm.app.is_running


async def test_the_log_opens_after_it_was_paged_past_its_end():
    async with running("cinder-rock") as gm:
        assert "│ Note: last" in await gm.type(":note last⏎<pagedown><pagedown><shift+tab>")


async def test_the_deck_key_is_refused_under_rules_with_no_decks():
    async with on_screen("builder-narrative") as gm:
        assert "There is no deck to draw" in await gm.type("d")


@pytest.mark.parametrize("quitting", ["q", "<ctrl+q>"])
async def test_ctrl_c_drops_a_half_typed_line_and_does_not_quit(save, quitting):
    async with running("cinder-rock", save=save) as gm:
        assert "? help" in await gm.type("dus 5⏎dus 7<ctrl+c>")
        assert "none of it happened" in await gm.type("i<ctrl+c>")
        assert "To quit, press q" in await gm.type("<ctrl+c>")
        await gm.type(quitting)
        assert not gm.app.is_running
    assert shields_in(save) == 15


@pytest.mark.parametrize(
    ("name", "edit", "question"),
    [("builder", "tMine⏎", "Leave without saving?"), ("deck", "<down><right>r", "Throw this")],
)
async def test_ctrl_c_however_often_loses_no_edits(name, edit, question):
    async with on_screen(name) as gm:
        edited = await gm.type(edit)
        assert question in await gm.type("<ctrl+c>")
        assert await gm.type("<ctrl+c>" * 5) == edited


async def test_a_full_disk_keeps_the_line_for_another_try(save):
    async with running("cinder-rock", save=save) as gm:
        database = gm.session.save._database
        database.execute("PRAGMA max_page_count = 1")
        await gm.paste(f"note {'船' * 1900}")
        screen = await gm.type("⏎")
        assert "NOT SAVED" in screen and "disk is full" in " ".join(screen.split())
        assert gm.report["log"] == []
        database.execute("PRAGMA max_page_count = 100000")
        await gm.type("⏎")
        assert len(gm.report["log"]) == 1


async def test_a_save_that_is_deleted_in_mid_fight_is_rescued_whole(save, tmp_path):
    async with running("cinder-rock", save=save) as gm:
        await gm.type("dus 5⏎")
        try:
            save.unlink()
        except PermissionError:
            pytest.skip("this system does not let an open file be deleted")
        assert "savePATH" in unwrapped(await gm.type("dus 1⏎"))
        await gm.type("<escape>")
        await gm.paste(f"save {tmp_path / 'rescued'}")
        await gm.type("⏎udus 2⏎")
    assert shields_in(tmp_path / "rescued.tacship") == 18


@pytest.mark.parametrize("kept", [0, 50, 9000])
async def test_a_save_that_is_cut_short_in_mid_fight_is_not_written_to(save, kept):
    async with running("cinder-rock", save=save) as gm:
        await gm.type("dus 5⏎")
        rest = save.read_bytes()[:kept]
        save.write_bytes(rest)
        screen = await gm.type("dus 1⏎")
        assert "NOT SAVED" in screen and "15/20" in screen
    assert save.read_bytes() == rest


@pytest.mark.parametrize(
    ("spoil", "told"),
    [(Path.unlink, "cannot be read"), (lambda path: path.write_bytes(b"SQLite"), "damaged")],
)
async def test_a_listed_fight_that_is_spoilt_before_it_is_opened(home, spoil, told):
    async with on_screen("home") as gm:
        spoil(home / "fights" / "cinder-rock-1.tacship")
        screen = await gm.type("⏎")
        assert "Choose a fight" in screen and unwrapped(told) in unwrapped(screen)
        assert "Sensors" in await gm.type("/cinder-rock<escape><down>n")


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_bytes(b"SQLite" * 99)])
async def test_the_players_keep_their_picture_when_the_save_is_spoilt(home, spoil):
    async with on_screen("watch") as tv:
        before = tv.text
        spoil(next(home.glob("fights/*.tacship")))
        tv.screen.look()
        assert await tv.type("x") == before and "Sensors" in before


async def test_a_second_copy_of_the_app_can_look_but_not_touch(home):
    async with running("cinder-rock") as first:
        await first.type("dus 5⏎")
        with pytest.raises(FileProblem, match="open in another tacship"):
            async with running("cinder-rock"):
                pass
        async with running() as second:
            assert "SP 20 → 15" in " ".join(second.text.replace("│", " ").split())
            for keys in ("⏎", "rMine⏎", "<escape>xy⏎"):
                assert "openinanothertacship" in unwrapped(await second.type(keys))
        await first.type("dus 1⏎")
    assert shields_in(home / "fights" / "cinder-rock-1.tacship") == 14


@pytest.mark.survives_bugs
@pytest.mark.parametrize("keys", ["dus 5⏎", "n"])
@pytest.mark.parametrize(
    "broken",
    ["session.session.apply", "files.saves.players_row.publish", "session.session.Session.view"],
)
async def test_a_bug_in_a_command_leaves_the_fight_and_names_a_report(home, broken, keys):
    async with running("cinder-rock") as gm:
        before = gm.report
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(f"tacship.{broken}", lambda *_: 1 / 0)
            screen = await gm.type(keys)
        (report,) = home.glob("reports/*")
        assert str(report) in unwrapped(screen)
        assert "ZeroDivisionError" in report.read_text(encoding="utf-8")
        assert gm.report == before
        await gm.type("<escape>dus 1⏎")
        assert gm["Wayfarer"]["sp"] == 19
